"""``foretype-model evaluate --sweep``: its options, and what it prints."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any

import typer

from foretype.base.errors import ForetypeError
from foretype_builder.commands.common import console, errors, print_json, print_table, progress_bar
from foretype_builder.recipe import Recipe, read_recipe
from foretype_builder.report.pages import write_sweep
from foretype_builder.report.sweep import sweep, sweep_table

SHARES = (0.1, 0.25, 0.5, 1.0)
ORDERS = (2, 3, 4, 5)

SweepOption = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="CORPUS",
        help="Build a model of this corpus or .toml recipe for each share and order, and score "
        "each on FILE or, with no FILE, on held-out lines. Repeatable.",
    ),
]
ShareOption = Annotated[
    list[float] | None,
    typer.Option(help="For --sweep: a share of the lines. Default: 0.1, 0.25, 0.5 and 1."),
]
OrderOption = Annotated[
    list[int] | None, typer.Option(help="For --sweep: an order. Default: 2 to 5.")
]
MembersOption = Annotated[str | None, typer.Option(help="What to read in a zip, as for build.")]


def run(
    recipe: Recipe,
    lines: Sequence[str],
    shares: Sequence[float] | None,
    orders: Sequence[int] | None,
    meaningful: bool,
    chips: int,
    html: Path | None,
    as_json: bool,
) -> None:
    """Tabulate accuracy, size and latency against training share and order; plot them too."""

    if not all(0 < share <= 1 for share in shares or ()):
        raise ForetypeError("--share must be above 0 and at most 1, such as 0.25.")
    with progress_bar() as show:
        points = sweep(recipe, lines, shares or SHARES, orders or ORDERS, show, meaningful, chips)
    table = sweep_table(points)
    if html:
        write_sweep(points, table, html)
    if as_json:
        print_json([asdict(point) for point in points])
    else:
        names = ", ".join(path.name for path in recipe.sources)
        console.print(f"Models of {names}, scored on {points[0].test_words:,} words:")
        print_table(table.headers, table.rows, table.text)
    errors.print(f"Wrote {html}." if html else "Add --html FILE.html for plots.")


def recipe_for(corpora: Sequence[Path], given: dict[str, Any]) -> Recipe:
    """The recipe among ``corpora``, or the default one, with the rest as further sources.

    Those of the ``given`` options that have a value override the recipe's.
    """
    recipes = [path for path in corpora if path.suffix.lower() == ".toml"]
    if len(recipes) > 1:
        raise ForetypeError("A sweep takes one recipe at most.")
    recipe = read_recipe(recipes[0]) if recipes else Recipe()
    sources = [*recipe.sources, *(path for path in corpora if path not in recipes)]
    return replace(
        recipe, sources=sources, **{name: value for name, value in given.items() if value}
    )
