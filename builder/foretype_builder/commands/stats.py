"""``foretype-model stats``: what a model was built from, and what it holds."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from foretype.base.errors import ForetypeError
from foretype_builder.commands.common import (
    JsonOption,
    ModelOption,
    console,
    errors,
    print_json,
    print_table,
    printable,
)
from foretype_builder.commands.models import convert_old, resolve_model
from foretype_builder.report.pages import write_statistics
from foretype_builder.report.statistics import Statistics, gather


def _check_report(path: Path | None) -> Path | None:
    """Refuses before the work is done, and keeps a typo from overwriting a model or a corpus."""
    if path and path.suffix.lower() not in (".html", ".htm"):
        raise ForetypeError(f"--html takes a name that ends in .html, not {path}.")
    if path and not path.parent.is_dir():
        raise ForetypeError(f"Cannot write {path}: there is no folder {path.parent}.")
    return path


HtmlOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE.html", callback=_check_report, help="Write a report with plots."),
]


def stats(
    model: ModelOption = None,
    top: Annotated[int, typer.Option(min=1, max=1000, help="N-grams to list, by order.")] = 10,
    html: HtmlOption = None,
    as_json: JsonOption = False,
) -> None:
    """Describe a model: its sources, its n-grams, and how many words cover its text."""

    path = resolve_model(model, unambiguous=True)
    convert_old(path)
    with errors.status("Reading the model"):
        statistics = gather(path, top)
    if html:  # first, as printing ends the command when a pipe is closed
        write_statistics(statistics, html)
    if as_json:
        print_json(asdict(statistics))
    else:
        _print(statistics)
    if html:
        errors.print(f"Wrote {html}.")


def _print(statistics: Statistics) -> None:
    console.print(
        f"Model: {statistics.model} ({statistics.language}, {statistics.bytes / 1e6:.1f} MB)"
    )
    tables = [statistics.source_table(), statistics.ngram_table(), statistics.coverage_table()]
    tables += [
        statistics.ranking_table(order, stop_words)
        for order in statistics.commonest
        for stop_words in (True, False)
    ]
    for title, table in [*(("", table) for table in tables), *statistics.source_rankings()]:
        if title:
            console.print(f"Commonest in {printable(title)}")
        if table.rows:
            print_table(table.headers, table.rows, table.text)
