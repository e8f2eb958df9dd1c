"""`peermap pretrain`."""

from pathlib import Path
from typing import Annotated

import typer

from app.commands.options import Device, Encoder


def pretrain(
    data: Annotated[Path, typer.Argument(help="A data folder with `reports`.")],
    out: Annotated[Path, typer.Option(help="A new folder, or that of a run to resume.")],
    encoder: Encoder = None,
    device: Device = None,
    steps: Annotated[int | None, typer.Option(min=1, help="[default: three passes]")] = None,
    batch_size: Annotated[int, typer.Option(min=1, help="Examples a step and process.")] = 8,
    rate: Annotated[float, typer.Option(min=1e-9, help="The peak learning rate.")] = 5e-5,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1)] = 0,
) -> None:
    """Adapt an encoder to the language of your reports; the result works as --encoder."""
    from training.data.folder import read_dataset
    from training.devices import choose_device, process_rank
    from training.pretraining import run
    from training.pretraining.output import PretrainSettings
    from training.setn.settings import DEFAULT_ENCODER

    settings = PretrainSettings(
        encoder=encoder or DEFAULT_ENCODER, steps=steps, batch_size=batch_size, rate=rate, seed=seed
    )
    losses = run.pretrain(read_dataset([data]), out, settings, choose_device(device or "auto"))
    if process_rank().rank == 0:
        typer.echo(f"Held-out loss went from {losses.before:.3f} to {losses.after:.3f}.")
        typer.echo(f"Use it with: peermap train {data} --encoder {out}")
