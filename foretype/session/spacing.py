"""Where a session puts a space of its own, and which typed characters remove that space."""

import regex

from foretype.text.tokens import APOSTROPHES

_QUOTES = '"“”„«»'  # which of these open and which close differs by language, so they are counted
_EMPHASIS = "*_~`"  # Markdown's marks, which open before a word and close after one

_CLOSES = regex.compile(r"[.,;:!?…%’'/\p{Pd}\p{Pe}\n\t]")
_CLOSES_IN_TEXT = regex.compile(r"[.,;:!?…’'/\p{Pd}\p{Pe}]")
# A word follows these with no space: an opening mark, or a dash that is joined to a word.
_OPENS = regex.compile(r"(?r)(?:[\s\p{Ps}¿¡‘/@#]|\S\p{Pd}|(?<![^\s\p{Ps}])')\Z")
_OPENS_EMPHASIS = regex.compile(rf"(?r)(?<![^\s\p{{Ps}}\p{{Pd}}{_QUOTES}])[{_EMPHASIS}]+\Z")
_SINGLE_QUOTE = regex.compile(r"(?r)(?P<opens>(?<![^\s\p{Ps}])['‘])|['’](?!\w)")
# The last run of a mark that opens or closes. One between spaces or letters does neither.
_EMPHASES = {
    mark: (
        rf"(?r)(?P<opens>(?<![^\W_]|[.,;:!?{mark}])[{mark}]+(?=[^\s{mark}]))"
        rf"|(?<=[^\s{mark}])[{mark}]+(?![^\W_]|[{mark}])"
    )
    for mark in _EMPHASIS
}


def line_of(before: str) -> str:
    """The part of the caret's line that lies before it."""
    return before[before.rfind("\n") + 1 :]


def gives_way(before: str, typed: str) -> bool:
    """Whether the session's space, at the end of ``before``, is removed when this is typed."""
    return bool(_CLOSES.match(typed)) or _closes_pair(before, typed[:1])


def wants_space_before(before: str) -> bool:
    """Whether a new word needs a space between it and ``before``."""
    if before and before[-1] in _QUOTES:
        return not _in_quote(before)
    if _OPENS_EMPHASIS.search(before):
        return line_of(before).strip() == "*"  # a bullet
    return bool(before) and not _OPENS.search(before)


def wants_space_after(before: str, after: str) -> bool:
    """Whether a new word should get a space between it and ``after``."""
    return not (_CLOSES_IN_TEXT.match(after) or _closes_pair(before + "x", after[:1]))


def closes_single_quote(before: str, mark: str) -> bool:
    """Whether ``mark``, which could be an apostrophe, closes a quotation or a piece of code."""
    if not mark or mark not in APOSTROPHES:
        return False
    return _closes_pair(before + "x", mark) or _is_open(_SINGLE_QUOTE, before)


def _closes_pair(before: str, mark: str) -> bool:
    if mark in _EMPHASES:
        return _is_open(regex.compile(_EMPHASES[mark]), before)  # compiled once, on first use
    return bool(mark) and mark in _QUOTES and _in_quote(before)


def _is_open(marks: regex.Pattern[str], before: str) -> bool:
    last = marks.search(line_of(before))
    return bool(last and last["opens"])


def _in_quote(before: str) -> bool:
    return sum(map(line_of(before).count, _QUOTES)) % 2 == 1
