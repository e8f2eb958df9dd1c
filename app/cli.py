"""The `peermap` command."""

import sys

import typer

from app.commands.check import check
from app.commands.check_gpu import check_gpu
from app.commands.demo import demo
from app.commands.evaluate import evaluate
from app.commands.fetch import fetch
from app.commands.keys import keys
from app.commands.pretrain import pretrain
from app.commands.releases import backup, releases, restore
from app.commands.serve import serve
from app.commands.train import train
from models.errors import PeermapError

cli = typer.Typer(
    help="Which companies are alike: peers, thematic fund candidates and sector predictions.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for command in (demo, check, train, serve, evaluate, pretrain, fetch, backup, restore, check_gpu):
    cli.command()(command)
cli.add_typer(releases, name="releases")
cli.add_typer(keys, name="keys")


def main() -> None:
    try:
        cli(prog_name="peermap")
    except PeermapError as error:
        sys.exit(f"Error: {error}")
    except ModuleNotFoundError as error:
        sys.exit(
            f"Error: {error}. The plain install only serves; this command needs Peermap with its "
            'training libraries: pip install ".[train]"'
        )
