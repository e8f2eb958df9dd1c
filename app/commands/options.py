"""The options of the commands that fit models, and the settings that they add up to."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from models.errors import PeermapError

if TYPE_CHECKING:
    from training.settings import TrainSettings

Folders = Annotated[list[Path], typer.Argument(metavar="DATA...", help="Data folders.")]
AsOf = Annotated[
    datetime | None,
    typer.Option(formats=["%Y-%m-%d"], metavar="DATE", help="Use nothing dated later."),
]
Undated = Annotated[
    list[str] | None,
    typer.Option(metavar="TABLE", help="Vouch that a table's undated rows were known by --as-of."),
]
Encoder = Annotated[
    str | None, typer.Option(help="A BERT-family checkpoint: a Hugging Face name or a folder.")
]
Device = Annotated[
    Literal["cpu", "cuda", "auto"] | None, typer.Option(help="Where to fit. [default: auto]")
]
Seed = Annotated[int | None, typer.Option(help="One seed gives one result on a CPU. [default: 0]")]
Preset = Annotated[
    Literal["default", "paper"], typer.Option(help="`paper` has the papers' exact settings.")
]
Overrides = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="Change one setting, as in setn.gnn=gat."),
]


def train_settings(preset: str, overrides: list[str] | None, **options: object) -> "TrainSettings":
    """The preset, then each `--set`, then the `options` that were given."""
    from pydantic import ValidationError

    from training.settings import PRESETS, TrainSettings

    fields = PRESETS[preset].model_dump()
    for override in overrides or ():
        name, _, value = override.partition("=")
        group, _, leaf = name.rpartition(".")
        target = fields.get(group) if group else fields
        if not isinstance(target, dict) or leaf not in target:
            raise PeermapError(f"There is no setting {name!r}. The settings are: {_names(fields)}.")
        target[leaf] = value.split(",") if leaf == "edge_kinds" else value
    try:
        return TrainSettings(**fields | {k: v for k, v in options.items() if v is not None})
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        raise PeermapError("; ".join(faults)) from error


def _names(fields: dict[str, object]) -> str:
    return ", ".join(
        ", ".join(f"{name}.{leaf}" for leaf in value) if isinstance(value, dict) else name
        for name, value in fields.items()
    )
