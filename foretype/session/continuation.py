"""Grey text: the next few words, for as long as they are likelier right than wrong."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from foretype.base.suggestion import Kind
from foretype.predict.document_index import DocumentIndex
from foretype.text.tokens import typed_part

if TYPE_CHECKING:
    from foretype.boost.distribution import NextWordDistribution
    from foretype.predictor import Predictor

# The least probability that all of a continuation is right: the lowest, in steps of 0.05, at which
# half of them were right in every genre of the tuning lines.
SURE = 0.55
FEWEST, MOST = 2, 6  # words, with the one at the caret; a chip already offers that one alone

_ADDITIONS = Kind.NEXT, Kind.COMPLETION  # grey text can add letters, but change none


def continuation(
    predictor: Predictor,
    before: str,
    read: Callable[[str], NextWordDistribution | None],
    document: DocumentIndex | None = None,
) -> str:
    """The text to show after ``before``, or "". It stops short where ``read`` has no answer yet.

    Each word is the best chip where it stands, so it has passed every rule that chips obey.
    """
    words: list[str] = []
    sure, text = 1.0, before
    while len(words) < MOST and (boosted := read(predictor.context_text(text))):
        typed = typed_part(text)
        chips = predictor.suggest(text, 1, document=document, boosted=boosted)
        if not chips or chips[0].kind not in _ADDITIONS or not chips[0].text.startswith(typed):
            break
        # A chip's score supposes that a word comes next. Only at the caret is that known.
        sure *= chips[0].score * (boosted.goes_on if words else 1)
        if sure < SURE:
            break
        words.append(chips[0].text[len(typed) :])
        text += f"{words[-1]} "
    return " ".join(words) if len(words) >= FEWEST else ""
