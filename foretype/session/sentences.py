"""Where sentences end, and the capitals that they start with."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import regex

from foretype.base.suggestion import Correction
from foretype.session.spacing import line_of
from foretype.text.language import Language
from foretype.text.tokens import START

if TYPE_CHECKING:
    from foretype.predictor import Predictor

# A word in small letters, alone or in punctuation: not "iPhone", "mp3" or "www.example.org".
_SMALL = r"\p{Ll}[\p{Ll}\p{M}]*(?:['’-]\p{L}+)*"
_LAST_WORD = regex.compile(rf"""(?r)(?<!\S)[\p{{Ps}}\p{{Pi}}"'¿¡]*({_SMALL})\p{{P}}*\Z""")
_FIRST_WORD = regex.compile(rf"{_SMALL}\p{{P}}*(?!\S)")
# After these marks a sentence may go on, as in '"Hello!" she said', but it is more often over.
_LIKELY_END = regex.compile(r"(?r)(?:[!?…]|\.\.)[^\p{L}\p{N}]*\Z")


def capitalised(text: str) -> str:
    """The text with a capital, if it starts with a word in small letters."""
    return text[0].title() + text[1:] if _FIRST_WORD.match(text) else text


def missing_capital(predictor: Predictor, before: str) -> Correction | None:
    """The capital that the last word lacks, if it is the first of a sentence."""
    match = _LAST_WORD.search(before)
    if not match or not predictor.starts_sentence(before[: match.start(1)]):
        return None
    return Correction(*match.span(1), capitalised(match[1]))


def may_have_ended(predictor: Predictor, before: str) -> bool:
    """Whether the text's last sentence is over, or is likely to be."""
    return bool(_LIKELY_END.search(before)) or predictor.starts_sentence(before)


def sentences(language: Language, text: str) -> Iterator[str]:
    """The text, cut after each sentence."""
    start = 0
    for token in language.tokeniser.scan(text):
        if token.key == START and text[token.end : token.end + 1].isspace():
            yield text[start : token.end]
            start = token.end
    yield text[start:]


def finished_sentence(predictor: Predictor, before: str) -> str:
    """The sentence that the white space at the end of ``before`` has just closed, if any."""
    line = line_of(before[:-1])
    if not line.strip() or not predictor.starts_sentence(before):
        return ""
    if line[-1].isspace() and predictor.starts_sentence(before[:-1]):
        return ""
    return list(sentences(predictor.language, line.rstrip()))[-1].strip()
