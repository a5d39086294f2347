"""Markdown tables, and their places in a page."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from foretype.base.errors import ForetypeError
from foretype.base.files import replacing

MEGABYTE = 1_000_000


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table whose first column is text and whose others are figures."""
    rule = ["---", *["---:"] * (len(header) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))


def megabytes(size: float) -> str:
    """A number of bytes, for a cell."""
    return f"{size / MEGABYTE:,.0f} MB"


def fill(page: Path, part: str, text: str) -> None:
    """Put ``text`` between the page's ``<!-- part -->`` and ``<!-- /part -->``."""
    start, end = f"<!-- {part} -->", f"<!-- /{part} -->"
    filled, found = re.subn(
        f"{start}.*?{end}",
        lambda _: f"{start}\n{text}\n{end}",
        page.read_text("utf-8"),
        flags=re.DOTALL,
    )
    if not found:
        raise ForetypeError(f"{page} has no {start} and {end} to write between.")
    with replacing(page) as temporary:
        temporary.write_text(filled, "utf-8")
