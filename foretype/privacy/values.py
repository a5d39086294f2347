"""Finds what is plainly the secret in a hidden paragraph. Only underlining depends on this."""

import re
from collections.abc import Iterator

from foretype.base.spans import Span
from foretype.privacy.regions import Paragraph, ends_sentence

_NEAR = 200  # characters between a label and its secret, at most
_LONGEST_ITEM = 4  # words, in a line below a label that is taken for a secret as a whole

# A secret is none of these: small words, and what prose says about a password.
_PROSE_WORDS = frozenset(
    """
    a about after again ago all already also an and any are as at be because been before being but
    by can could did do does even for from had has have he her here his how i if in into is it its
    just may me might must my never no not now of on once only or our please she should since so
    some still than that the their them then there they this to today too until very was we were
    what when where which while who why will with without would yet you your
    manager reset policy rules field box prompt page hint wrong incorrect invalid weak strong
    """.split()  # noqa: SIM905
)

_WORD = re.compile(r"\S+")
# "Password for the bank: X". The secret is the rest of the line.
_SIGN = re.compile(r"(?: (?:[^\s,.:=]|\.\w)+){0,5}?[ *_`\"'”’]*(?:[:=：→|\t]|(?<= )[-–—] )[\s*_]*")
# "The password for the bank is X", and "I changed my password to X".
_VERB = re.compile(
    r"(?:[^.!?]*? (?:is|was|will be|ist|lautet|est|es)| to|['’]s)(?: now| still)? +", re.IGNORECASE
)
# "X is my password".
_VALUE_FIRST = re.compile(r"(\S+) (?:is|was|as) (?:my|your|our|the) (?:\w+ )?\Z")
# "I forgot my password" and "a good password" do not go on to give it.
_ONLY_MENTIONED = re.compile(
    r"\b(?:an?|any|no|of|about|forg[eo]t\w*|los[et]|remember\w*|kn[oe]w|need\w*|reset) "
    r"(?:\S+ ){0,2}\Z",
    re.IGNORECASE,
)
_ITEM_VALUE = re.compile(r"(?:\S+ ){0,3}?\S*(?:[:=|\t]| [-–—] )\s*")


def plain_secrets(paragraph: Paragraph) -> Iterator[Span]:
    """The places in a paragraph that are plainly secrets. They may overlap."""
    text = paragraph.text
    for label in paragraph.labels:
        yield from _beside_label(text, label)
    if paragraph.labels or not paragraph.is_below_label or not text.strip():
        return
    if value := _ITEM_VALUE.match(text):
        yield Span(value.end(), len(text))
    elif _is_bare_item(text):
        yield Span(0, len(text))


def _beside_label(text: str, label: Span) -> Iterator[Span]:
    before = text[max(0, label.start - _NEAR) : label.start]
    if first := _VALUE_FIRST.search(before):
        start = label.start - len(before) + first.start()
        yield Span(start, start + len(first[1]))
    if sign := _SIGN.match(text, label.end, label.end + _NEAR):
        yield Span(sign.end(), len(text))
    elif not _ONLY_MENTIONED.search(before):
        yield from _unusual_words(text, label.end)
        if verb := _VERB.match(text, label.end, label.end + _NEAR):
            yield from _unusual_words(text, verb.end())


def _unusual_words(text: str, start: int) -> Iterator[Span]:
    """The words from ``start`` on, as far as a word of ordinary prose or a punctuation mark."""
    for word in _WORD.finditer(text, start, start + _NEAR):
        bare = word[0].rstrip(".,;!?").lower()
        if not bare or bare in _PROSE_WORDS:
            return
        yield Span(*word.span())
        if len(bare) < len(word[0]):
            return


def _is_bare_item(line: str) -> bool:
    """Whether a line is a few words that make no sentence, such as "bank anna drgon"."""
    words = line.lower().split()
    if len(words) == 1:
        return True
    is_prose = ends_sentence(line) or not _PROSE_WORDS.isdisjoint(words)
    return len(words) <= _LONGEST_ITEM and not is_prose
