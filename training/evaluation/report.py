"""The results for people: tables in the terminal, or one HTML page that needs no other file."""

from collections.abc import Sequence

import jinja2
import pandas as pd
from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from training.evaluation import pictures
from training.evaluation.results import Results
from training.evaluation.trial import Trial

_GOLDEN_ANGLE = 137.5  # degrees of hue, which keeps any number of sectors apart


def print_tables(results: Results, summary: str) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = 120
    console.print(summary)
    for market in results.figures:
        for title, headings, rows, basis in results.tables(market):
            columns = (Column(heading, overflow="fold") for heading in ["", *headings])
            table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False)
            for method, cells in rows.items():
                table.add_row(method, *(Text.assemble(v, " ", (span, "dim")) for v, span in cells))
            console.print(Text.assemble(f"\n{market}: ", (title, "bold"), basis and f" ({basis})"))
            console.print(table)


def page(results: Results, summary: str, trials: Sequence[Trial]) -> str:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    companies = trials[0].truth.dataset.companies
    sectors = companies["sector" if companies["sector"].notna().any() else "industry"].fillna("")
    markets = [
        {
            "name": trial.market,
            "tables": list(results.tables(trial.market)),
            "colours": _colours(sectors[trial.listed]),
            "pictures": [pictures.sector_map(trial), pictures.company_graph(trial)],
            "examples": pictures.examples(trial),
        }
        for trial in trials
        if trial.market in results.figures
    ]
    shown = companies[["ticker", "name", "industry"]].fillna("").assign(sector=sectors)
    return templates.get_template("report.html").render(
        summary=summary, markets=markets, companies=shown.to_dict("records")
    )


def _colours(sectors: pd.Series) -> dict[str, str]:
    return {
        name: f"hsl({at * _GOLDEN_ANGLE % 360:.0f} 70% {(46, 32, 62)[at % 3]}%)" if name else "#999"
        for at, name in enumerate(sectors.value_counts().index)
    }
