"""`peermap check`."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

Folders = Annotated[list[Path], typer.Argument(metavar="DATA...", help="Data folders.")]
AsOf = Annotated[
    datetime | None,
    typer.Option(formats=["%Y-%m-%d"], metavar="DATE", help="Use nothing dated later."),
]
Undated = Annotated[
    list[str] | None,
    typer.Option(metavar="TABLE", help="Vouch that a table's undated rows were known by --as-of."),
]


def check(folders: Folders, as_of: AsOf = None, undated: Undated = None) -> None:
    """Show what data folders hold, what is wrong with them and which lenses they allow."""
    from training.data.coverage import require_evidence
    from training.data.folder import read_dataset
    from training.data.report import report

    dataset = read_dataset(folders, as_of=as_of.date() if as_of else None, undated=undated or ())
    typer.echo(report(folders, dataset))
    require_evidence(dataset)
    typer.echo("\nReady to train.")
