"""The one tokeniser, for building, typing, learning and evaluation.

A token's *key* is what the model counts: a word in its plain form, a tag such as ``<num>``, or a
punctuation mark. No token spans white space and none depends on text beyond it, so the tokens of
a run of non-spaces can be cached.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

import regex

START = "<s>"  # a sentence ends or a line breaks; no n-gram reaches back past it
UNKNOWN = "<unk>"
OPENING_KEYS = ("(", "<question>", "<exclamation>")  # a sentence's first word may follow these
LONGEST_WORD = 48  # characters; a longer run of letters is not prose
LINE_BREAKS = "\n\r\v\f\x85\u2028\u2029"
APOSTROPHES = "'’‘‛ʼ`´′＇"
HYPHENS = "-\u2010\u2011"

_PLAIN = str.maketrans(
    dict.fromkeys(APOSTROPHES, "'") | dict.fromkeys(HYPHENS, "-") | {"\u00ad": None}
)
_LETTER = r"[\p{L}\p{M}\u00ad]"
_JOINER = rf"[{APOSTROPHES}\-\u2010\u2011]"
_WORD = rf"\p{{L}}{_LETTER}*+(?:{_JOINER}\p{{L}}{_LETTER}*+)*+"
_ENDS = r"(?![\w\ufffd@]|[.\\-]\w|:\S{0,99}/)"  # what follows makes no address or code of it
_CLOSERS = r"""["”“’'»«)\]*_]*+"""

# The first pattern that matches names the token. Most text takes the second.
_PATTERNS = {
    "dotted": r"(?:\p{L}\.){2,4}(?!\w)",
    "word": rf"(?P<letters>{_WORD}){_ENDS}(?P<stop>\.(?!\.))?",
    "url": r"(?i:[a-z]{2,8}://|www\.)(?:[.,;:!?)\]\"”’']{0,8}[^\s.,;:!?)\]\"”’'])*+",
    "email": r"\w[\w.+-]{0,63}@[\w-]++(?:\.[\w-]++)*+",
    "handle": r"@\w++",
    "hashtag": r"\#\p{L}\w*+",
    "price": r"\p{Sc}\d++(?:[.,]\d++)*+\p{L}*+|\d++(?:[.,]\d++){0,6}\p{Sc}",
    "time": rf"\d\d?(?:(?::\d\d){{1,2}}(?i:[ap]m)?|(?i:[ap]m)){_ENDS}",
    "date": rf"\d{{1,4}}(?P<gap>[-/.])\d\d?(?P=gap)\d{{2,4}}{_ENDS}",
    "year": rf"(?:1[5-9]|20)\d\d{_ENDS}",
    "nth": rf"\d++(?:st|nd|rd|th){_ENDS}",
    "num": r"\d++(?:[.,:/]\d++)*+(?:%|(?![\w\ufffd]))",
    "code": r"[\w\ufffd]++(?:[.\\@'’-][\w\ufffd]++)*+",
    "ellipsis": r"\.{2,}+|…",
    "start": rf"[.!?]++{_CLOSERS}|[{LINE_BREAKS}]",
    "unquote": r",[\"”“’'»«](?!\w)",
    "dash": r"-{2,}+|[–—]|(?<!\S)-(?!\S)",
    "mark": r"[,;:()&/]",
    "question": "¿",
    "exclamation": "¡",
}
_KEYS = {"ellipsis": "...", "start": START, "unquote": ',"', "dash": "—"}
_SIMPLE_RUN = re.compile(r"""["“]?([A-Za-z]{2,20}(?:['’-][A-Za-z]{1,12}){0,2})([,.!?:;)"”]*)""")
_TYPED = regex.compile(rf"(?r)\p{{L}}(?:{_LETTER}|[{APOSTROPHES}])*\Z")
_WITH_STRAY_KEY = r"""(?<![^\s"“'‘(*])\p{L}{1,24}[\d;\[,]\p{L}{1,24}"""
_STRAY_KEY_WORD = regex.compile(rf"""{_WITH_STRAY_KEY}(?=[.,;:!?)"”'’*]{{0,4}}(?!\S))""")
_LAST_STRAY_KEY_WORD = regex.compile(rf"(?r){_WITH_STRAY_KEY}\Z")
_UNTYPED = regex.compile(rf"(?:{_LETTER}|[{APOSTROPHES}](?=\p{{L}}))*")


class Token(NamedTuple):
    """A token at ``[start:end]`` of the text that was scanned."""

    start: int
    end: int
    text: str
    key: str


def plain(word: str) -> str:
    """``word`` composed (NFC), with straight apostrophes and hyphens; its case is kept."""
    if word.isascii() and "`" not in word:
        return word
    return unicodedata.normalize("NFC", word.translate(_PLAIN))


def key_of(word: str) -> str:
    """The form in which ``word`` is counted and looked up."""
    return plain(word).lower()


def is_word(key: str) -> bool:
    """Whether ``key`` is a word, rather than a tag or punctuation."""
    return key[:1].isalpha()


def typed_part(before: str) -> str:
    """The end of ``before`` that a chip replaces: "" between words, "u" in "follow-u"."""
    match = _TYPED.search(before[-2 * LONGEST_WORD :])
    return match[0] if match else ""


def stray_key_words(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each word with one digit or mark among its letters: "rep9rt", "don;t".

    Most are no slips, such as "h2o" and "yes,and": the speller tells.
    """
    return (match.span() for match in _STRAY_KEY_WORD.finditer(text))


def stray_key_word(before: str) -> str:
    """Such a word, if ``before`` ends with one."""
    match = _LAST_STRAY_KEY_WORD.search(before[-2 * LONGEST_WORD :])
    return match[0] if match else ""


def untyped_part(after: str) -> str:
    """The rest of the word that the caret is in."""
    match = _UNTYPED.match(after[:LONGEST_WORD])
    return match[0] if match else ""


@cache
def _token_pattern(ordinals: str) -> regex.Pattern[str]:
    patterns = _PATTERNS | {"nth": rf"(?:{ordinals}){_ENDS}"} if ordinals else _PATTERNS
    return regex.compile("|".join(f"(?P<{name}>{source})" for name, source in patterns.items()))


class Tokeniser:
    """Splits text in any alphabet.

    ``abbreviations`` are keys whose full stop ends no sentence. ``ordinals`` is a pattern for
    numbers such as the German "3.", where they are not written as in English.
    """

    def __init__(self, abbreviations: Iterable[str] = (), ordinals: str = "") -> None:
        self._token = _token_pattern(ordinals)
        self._abbreviations = frozenset(abbreviations)
        self._cached_forms = lru_cache(maxsize=1 << 13)(self.forms)

    def scan(self, text: str) -> Iterator[Token]:
        """Every token of ``text``. Quotation marks, emoji and control characters give none."""
        for match in self._token.finditer(text):
            start, end = match.span()
            kind = match.lastgroup or ""
            if kind == "word":
                word = match["letters"]
                key = key_of(word) if len(word) <= LONGEST_WORD else "<code>"
                yield Token(start, start + len(word), word, key)
                if match["stop"] and not self._is_abbreviation(word, key):
                    yield Token(end - 1, end, ".", START)
            elif kind in ("dotted", "mark"):
                yield Token(start, end, match[0], key_of(match[0]))
            elif "\ufffd" in match[0]:  # a byte that could not be decoded
                yield Token(start, end, match[0], UNKNOWN)
            else:
                yield Token(start, end, match[0], _KEYS.get(kind) or f"<{kind}>")

    def forms(self, run: str) -> tuple[str, ...]:
        """The tokens of a run of non-spaces: words as they are spelt, the rest by their keys."""
        if run.isascii() and run.isalpha() and len(run) <= LONGEST_WORD:
            return (run,)
        if simple := _SIMPLE_RUN.fullmatch(run):  # saves a scan of each word with each ending
            word, ending = simple.groups()
            if word != "word" and word.lower() not in self._abbreviations:
                return (word.replace("’", "'"), *self._cached_forms(f"word{ending}")[1:])
        return tuple([plain(t.text) if is_word(t.key) else t.key for t in self.scan(run)])

    def spellings(self, text: str) -> list[str]:
        """The tokens of ``text``: words as they are spelt, the rest by their keys."""
        return list(chain.from_iterable(map(self._cached_forms, with_stops(text).split())))

    def keys(self, text: str) -> list[str]:
        """The keys of the tokens of ``text``."""
        return [form.lower() for form in self.spellings(text)]

    def _is_abbreviation(self, word: str, key: str) -> bool:
        is_initial = len(word) == 1 and word.isupper() and word != "I"
        return is_initial or key in self._abbreviations


def with_stops(text: str) -> str:
    """``text`` with a full stop for each line break, so that it can be split at white space."""
    for line_break in LINE_BREAKS:
        text = text.replace(line_break, " . ")
    return text
