"""The review's sentences."""

from collections import Counter
from collections.abc import Iterable, Sequence

from foretype.base.plurals import counted
from foretype_desktop.review.keys import NEXT
from foretype_desktop.review.panel import Option

LISTED = 500  # different changes; the text highlights them all the same


def spoken(options: Iterable[Option | None]) -> str:
    """For a voice, to which sound-alikes differ only in their examples."""
    return " ".join(f"{_with_example(option)}." for option in options if option)


def announced(options: Iterable[Option | None]) -> str:
    """For a screen reader, which must name the keys too."""
    parts = (", ".join([_with_example(o), *o.keys.split("  ·  ")]) for o in options if o)
    return " ".join(f"{part.removesuffix(', ')}." for part in parts)


def summary(outcomes: Counter[str]) -> tuple[str, str | None]:
    """The heading and the details at the end of a review."""
    if not outcomes:
        return "Nothing was found to review.", None
    parts = ", ".join(f"{count} {outcome}" for outcome, count in outcomes.items())
    again = f" {NEXT} goes through what you skipped." if outcomes["skipped"] else ""
    return "The review is finished.", f"{parts}.{again}"


def sure_fixes(changes: Sequence[tuple[str, str]]) -> tuple[str, str | None]:
    """The heading and the details after the sure fixes, given the old and new text of each."""
    if not changes:
        return "There are no safe fixes to make.", None
    listed = [
        f"{old} → {new}{f' ({count} times)' if count > 1 else ''}".replace(" ", "\u00a0")
        for (old, new), count in list(Counter(changes).items())[:LISTED]
    ]
    return f"Made {counted(len(changes), 'safe change')}.", ",    ".join(listed)


def _with_example(option: Option) -> str:
    return f"{option.word}, as in: {option.example}" if option.example else option.word
