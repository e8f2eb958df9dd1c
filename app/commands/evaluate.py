"""`peermap evaluate`."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from app.commands.options import Device, Encoder, Overrides, Preset, Seed, train_settings
from models.errors import PeermapError


def evaluate(
    data: Annotated[Path, typer.Argument(help="A data folder.")],
    on: Annotated[
        Literal["test", "validation"],
        typer.Option(
            help="`validation` is for tuning: it shows no test label and half the themes."
        ),
    ] = "test",
    splits: Annotated[
        int, typer.Option(min=1, max=100, help="Pool this many splits. Each takes a fit.")
    ] = 1,
    thorough: Annotated[
        bool,
        typer.Option("--thorough", help="Fit again for cold start, languages and no labels."),
    ] = False,
    ablation: Annotated[
        bool, typer.Option("--ablation", help="Add the SETN paper's tables of variants.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not tables.")] = False,
    report: Annotated[
        Path | None,
        typer.Option(
            dir_okay=False, writable=True, help="Also write one self-contained HTML page."
        ),
    ] = None,
    encoder: Encoder = None,
    device: Device = None,
    seed: Seed = None,
    preset: Preset = "default",
    overrides: Overrides = None,
) -> None:
    """Fit with some labels hidden, and score every lens beside baselines. No release changes."""
    from app.settings import Settings
    from training.data.folder import read_dataset
    from training.progress import console

    if report and not report.parent.is_dir():
        raise PeermapError(f"There is no folder {report.parent} to write the report in.")
    settings = train_settings(preset, overrides, encoder=encoder, device=device, seed=seed)
    dataset = read_dataset([data])

    from training.evaluation.report import page, print_tables
    from training.evaluation.results import Results
    from training.evaluation.run import Evaluation, read_truth

    truth = read_truth(data, dataset, on)
    for note in dataset.notes:
        console.print(note)
    evaluation = Evaluation(truth, settings, Settings.load().cache, on, splits, thorough, ablation)
    results, summary = Results(evaluation.observe()), f"{data}: {evaluation.summary()}"
    if as_json:
        asked = {"on": on, "splits": splits, "settings": settings.model_dump(mode="json")}
        typer.echo(
            json.dumps({**asked, "markets": results.as_json()}, ensure_ascii=False, indent=1)
        )
    else:
        print_tables(results, summary)
    if report:
        report.write_text(page(results, summary, evaluation.first), encoding="utf-8")
        console.print(f"Wrote {report}.")
