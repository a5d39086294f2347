"""Takes out of a text all that must not be learned: secrets, and what the user did not type."""

from collections.abc import Iterable, Iterator

import regex

from foretype.privacy.secrets import Span, merged, secret_spans
from foretype.privacy.shapes import shaped_spans
from foretype.text.tokens import LINE_BREAKS

MASK = "\ufffd"  # the tokeniser makes it the unknown word, which breaks a phrase

_ENDS_SENTENCE = regex.compile(rf"""(?r)(?:[.!?]["”’')]*\s|[{LINE_BREAKS}])\s*""")
_WORD_BEFORE = regex.compile(r"(?r)\w\S{0,100}")
_WORD_AFTER = regex.compile(r"\S{0,100}\w")
_RUN_BEFORE = regex.compile(r"(?r)\S*")
_RUN_AFTER = regex.compile(r"\S*")


def masked(text: str, typed: Iterable[Span] | None = None) -> str:
    """``text`` with a mask for each secret, and for all that lies outside the ``typed`` spans."""
    untyped = () if typed is None else _untyped(text, typed)
    parts: list[str] = []
    kept_from = 0
    for start, end in merged((*secret_spans(text), *shaped_spans(text), *untyped)):
        # The word after a mask still begins its sentence, where a capital does not make a name.
        stop = "\n" if _ENDS_SENTENCE.match(text, start, end) else ""
        parts += text[kept_from:start], f" {MASK} {stop}"
        kept_from = end
    return "".join((*parts, text[kept_from:]))


def _untyped(text: str, typed: Iterable[Span]) -> Iterator[Span]:
    """The spans between the typed ones, and each word or address that was typed only in part."""
    edges = [0, *(edge for span in merged(typed) for edge in span), len(text)]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        if start < end:
            head = _WORD_AFTER.match(text, start, end) and _RUN_BEFORE.match(text, 0, start)
            tail = _WORD_BEFORE.match(text, start, end) and _RUN_AFTER.match(text, end)
            yield head.start() if head else start, tail.end() if tail else end
