"""Takes out of a text all that must not be learned: secrets, and what the user did not type."""

from collections.abc import Iterable, Iterator

import regex

from foretype.base.spans import Span, merged
from foretype.privacy.secrets import hidden_spans
from foretype.privacy.shapes import shaped_spans
from foretype.text.tokens import LINE_BREAKS

MASK = "\ufffd"  # the tokeniser reads it as the unknown word, which breaks a phrase

_SHAPE_REACH = 1000  # characters; no key, address or seed phrase is longer

_ENDS_SENTENCE = regex.compile(rf"""(?r)(?:[.!?]["”’')]*\s|[{LINE_BREAKS}])\s*""")
_WORD_BEFORE = regex.compile(r"(?r)\w\S{0,100}")
_WORD_AFTER = regex.compile(r"\S{0,100}\w")
_RUN_BEFORE = regex.compile(r"(?r)\S*")
_RUN_AFTER = regex.compile(r"\S*")


def masked(text: str, typed: Iterable[tuple[int, int]] | None = None) -> str:
    """``text`` with a mask for each secret, and for all that lies outside the ``typed`` ranges."""
    return with_masks(text, masked_spans(text, typed))


def masked_spans(text: str, typed: Iterable[tuple[int, int]] | None = None) -> list[Span]:
    """The parts of ``text`` that ``masked`` takes out, in order."""
    ranges = [(0, len(text))] if typed is None else typed
    own = merged(Span(start, end) for start, end in ranges)
    surroundings = merged(Span(max(0, s.start - _SHAPE_REACH), s.end + _SHAPE_REACH) for s in own)
    shaped = [span for each in surroundings for span in shaped_spans(text, each.start, each.end)]
    return merged([*hidden_spans(text), *shaped, *_untyped(text, own)])


def with_masks(text: str, spans: Iterable[Span]) -> str:
    """``text`` with a mask in the place of each of the ``spans``, which are in order."""
    parts: list[str] = []
    position = 0
    for span in spans:
        # The word after a mask still begins its sentence, where a capital does not make a name.
        stop = "\n" if _ENDS_SENTENCE.match(text, span.start, span.end) else ""
        parts += [text[position : span.start], f" {MASK} {stop}"]
        position = span.end
    return "".join([*parts, text[position:]])


def _untyped(text: str, typed: list[Span]) -> Iterator[Span]:
    """The spans between the typed ones, widened over any word that was typed only in part."""
    starts = [0, *(span.end for span in typed)]
    ends = [*(span.start for span in typed), len(text)]
    for start, end in zip(starts, ends, strict=True):
        if start < end:
            head = _WORD_AFTER.match(text, start, end) and _RUN_BEFORE.match(text, 0, start)
            tail = _WORD_BEFORE.match(text, start, end) and _RUN_AFTER.match(text, end)
            yield Span(head.start() if head else start, tail.end() if tail else end)
