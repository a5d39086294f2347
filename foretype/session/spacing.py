"""Where the editor puts a space of its own, and what that space gives way to."""

import regex

_QUOTES = '"“”„«»'  # which of these open and which close differs by language, so they are counted
_CLOSES = regex.compile(r"[.,;:!?…%’'/\-\p{Pe}\n\t]")
_CLOSES_IN_TEXT = regex.compile(r"[.,;:!?…’'/\-\p{Pe}]")
# A word follows these with no space: an opening mark, or a dash that is joined to a word.
_OPENS = regex.compile(r"(?r)(?:[\s\p{Ps}¿¡‘/@#]|\S\p{Pd}|(?<![^\s\p{Ps}])')\Z")
_SINGLE_QUOTE = regex.compile(r"(?r)(?P<opens>(?<![^\s\p{Ps}])['‘])|['’](?!\w)")


def line_of(before: str) -> str:
    """The part of the caret's line that lies before it."""
    return before[before.rfind("\n") + 1 :]


def gives_way(before: str, typed: str) -> bool:
    """Whether the editor's space, at the end of ``before``, should go when this is typed."""
    return bool(_CLOSES.match(typed)) or _closes_quote(before, typed)


def wants_space_before(before: str) -> bool:
    """Whether a new word must be parted from what precedes it."""
    if before and before[-1] in _QUOTES:
        return not _in_quote(before)
    return bool(before) and not _OPENS.search(before)


def wants_space_after(before: str, after: str) -> bool:
    """Whether a new word should get a space between it and ``after``."""
    return not (_CLOSES_IN_TEXT.match(after) or _closes_quote(before, after))


def in_single_quote(before: str) -> bool:
    """Whether a single quotation mark on this line has opened and not closed."""
    marks = _SINGLE_QUOTE.search(line_of(before))
    return bool(marks and marks["opens"])


def _closes_quote(before: str, after: str) -> bool:
    return bool(after) and after[0] in _QUOTES and _in_quote(before)


def _in_quote(before: str) -> bool:
    return sum(map(line_of(before).count, _QUOTES)) % 2 == 1
