"""The HTML reports. Each is one file that loads nothing and runs no script.

A report quotes the model's text, so only its owner may read it.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import jinja2

import foretype_resources
from foretype.base.errors import ForetypeError
from foretype.base.files import replacing
from foretype_builder.report import plots
from foretype_builder.report.statistics import Rank, Statistics
from foretype_builder.report.tables import Table

if TYPE_CHECKING:
    from foretype_builder.report.sweep import Point

SWEEP_PLOTS = {
    "top1": ("Top-1, %", 1),
    "top3": ("Top-3, %", 1),
    "savings": ("Keys saved, %", 1),
    "bytes": ("Model size, MB", 1e6),
    "median_ms": ("Median latency, ms", 1),
    "p99_ms": ("99th percentile, ms", 1),
}


def write_statistics(statistics: Statistics, path: Path) -> None:
    """The report on one model. It names the model's file, but not its folder."""
    _write(
        path,
        "statistics.html",
        title=Path(statistics.model).name,
        statistics=statistics,
        cloud=plots.word_cloud(statistics.cloud),
        cloud_area=plots.CLOUD_AREA,
        plots=_rank_plots(statistics.ranks) if statistics.ranks else [],
    )


def write_sweep(points: Sequence["Point"], results: Table, path: Path) -> None:
    """The report on a sweep: each measure against the training share, a line for each order."""
    orders = sorted({point.order for point in points})
    drawn = [
        plots.line_plot(
            {
                f"order {order}": [
                    (100 * point.share, getattr(point, measure) / unit)
                    for point in points
                    if point.order == order
                ]
                for order in orders
            },
            sorted({100 * point.share for point in points}),
            "Share of the training text, %",
            name,
        )
        for measure, (name, unit) in SWEEP_PLOTS.items()
    ]
    _write(
        path,
        "sweep.html",
        title="Sweep",
        test_words=points[0].test_words,
        results=results,
        plots=drawn,
    )


def _rank_plots(ranks: Sequence[Rank]) -> list[str]:
    counts = [(each.rank, each.count) for each in ranks]
    covered = [(each.rank, each.covered) for each in ranks]
    ticks = plots.powers_of_ten(ranks[-1].rank)
    return [
        plots.log_log_plot(counts, "Rank of the word", "Count"),
        plots.line_plot({"": covered}, ticks, "Commonest words", "Text covered, %"),
    ]


def _write(path: Path, template: str, **values: object) -> None:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(foretype_resources.FOLDER / "report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["figure"] = lambda cell: f"{cell:,}" if isinstance(cell, int) else cell
    page = templates.get_template(template).render(values)
    try:
        with replacing(path, private=True) as temporary:
            temporary.write_text(page, "utf-8", errors="replace")
    except OSError as error:
        raise ForetypeError(f"Cannot write {path}: {error.strerror}.") from None
