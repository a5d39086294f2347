"""Tables that the terminal and the HTML reports both show."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Table:
    """Headers and rows. The columns numbered in ``text`` are text, and the rest figures."""

    headers: Sequence[str]
    rows: Sequence[Sequence[str | int]]
    text: range = range(1)


def ngram_name(order: int) -> str:
    """What the n-grams of an order are called."""
    return f"{order}-grams" if order > 1 else "Words"
