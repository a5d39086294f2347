"""A passage as a row of words, each with the lexicon's verdict, and the context around each."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import regex

from foretype.correct.choices import Rival
from foretype.correct.passages import Passage
from foretype.model.schema import MAX_ORDER
from foretype.spelling.lexicon import DocumentWords, Lexicon, Verdict
from foretype.text.prose import is_prose
from foretype.text.tokens import (
    APOSTROPHES,
    HYPHENS,
    START,
    Token,
    is_word,
    key_of,
    plain,
    stray_key_words,
)

NGRAMS_AFTER = 2  # tokens after a word that the n-grams score
BOOST_AFTER = 3  # and that the boost does

_EMPHASIS = regex.compile(r"(?<![^\W_]_*)_|_(?!_*[^\W_])")  # "_very wierd_" is not snake_case
_PART = regex.compile(r"[^-\u2010\u2011]+")


@dataclass(slots=True)
class Word:
    """A token of a passage. Punctuation, numbers and whatever is not judged have no verdict."""

    start: int
    end: int
    text: str
    key: str
    verdict: Verdict | None = None
    mended: Rival | None = None  # what a slip is read as, in the context of other words

    @property
    def is_slip(self) -> bool:
        return self.verdict is not None and not self.verdict.is_real

    @property
    def forms(self) -> list[str]:
        """Its tokens for the n-grams, which tell an unknown word's class by its letter case."""
        if self.mended:
            return self.mended.key.split()
        return [plain(self.text) if is_word(self.key) else self.key]


class WordCounts:
    """What the lexicon asks of a document, for a text that is not being edited."""

    def __init__(self, keys: Iterable[str]) -> None:
        self.ignored: set[str] = set()
        self._counts = Counter(keys)

    def count(self, key: str) -> int:
        return self._counts[key]


class Words:
    """The words of one passage. ``read`` fills the row."""

    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self.row: list[Word] = []
        self.apostrophe = "’" if "’" in passage.text else "'"  # for the fixes to match

    def read(self, lexicon: Lexicon, document: DocumentWords) -> Iterator[None]:
        """Judge each word on its own, one for each item."""
        for token in self._tokens(lexicon):
            word = Word(*token)
            if is_word(word.key) and self._is_judged(word, lexicon, document):
                opens = self.opens_sentence(len(self.row))
                word.verdict = lexicon.verdict(plain(word.text), document, opens_sentence=opens)
                if lexicon.without_stray_key(word.text):
                    word.verdict = Verdict.MISSPELT
                elif word.verdict is Verdict.UNKNOWN and not _would_be_known(word.key, lexicon):
                    word.verdict = None
            self.row.append(word)
            yield

    @property
    def unripe(self) -> int:
        """How many of the last words wait for more text, before they are judged by both sides."""
        is_open = self.passage.is_growing and self.row and self.row[-1].key != START
        return NGRAMS_AFTER if is_open else 0

    def opens_sentence(self, index: int) -> bool:
        """Whether a capital on the word at ``index`` may be there only because it comes first."""
        return index == 0 or self.row[index - 1].key in (START, "(", ":", ',"')

    def is_in_compound(self, word: Word) -> bool:
        """Whether a hyphen joins it to another. The n-grams cannot tell how well such parts fit."""
        sides = self.passage.text[max(0, word.start - 1) : word.end + 1]
        return sides.startswith((*HYPHENS,)) or sides.endswith((*HYPHENS,))

    def history(self, index: int) -> tuple[str, ...]:
        """The n-grams' context for the word at ``index``, with its slips mended."""
        before = [
            form for word in self.row[max(0, index - MAX_ORDER) : index] for form in word.forms
        ]
        return (START, *before)[not self.passage.opens_sentence :][1 - MAX_ORDER :]

    def following(self, index: int) -> list[str]:
        """The keys from ``index`` on that the n-grams score, with their slips mended."""
        words = self.row[index : index + NGRAMS_AFTER]
        return [form.lower() for word in words for form in word.forms]

    def sides(self, start: int, end: int) -> tuple[str, str]:
        """The text that the boost reads before and after a stretch, with its slips mended."""
        later = [word for word in self.row if word.start >= end][:BOOST_AFTER]
        return self._mended(0, start), self._mended(end, later[-1].end if later else end)

    def _mended(self, start: int, end: int) -> str:
        pieces = []
        for word in self.row:
            if word.mended and start <= word.start and word.end <= end:
                pieces += [self.passage.text[start : word.start], word.mended.text]
                start = word.end
        return "".join([*pieces, self.passage.text[start:end]])

    def _tokens(self, lexicon: Lexicon) -> Iterator[Token]:
        """The tokens; but a stray key splits no word, and a new compound is taken apart."""
        text, position = self.passage.text, 0
        strays = {
            start: text[start:end]
            for start, end in stray_key_words(text)
            if lexicon.without_stray_key(text[start:end])
        }
        for token in lexicon.language.tokeniser.scan(_EMPHASIS.sub(" ", text)):
            if stray := strays.get(token.start):
                position = token.start + len(stray)
                yield Token(token.start, position, stray, key_of(stray))
            elif token.start < position:
                continue
            elif is_word(token.key) and "-" in token.key and not _is_compound(token, lexicon):
                for part in _PART.finditer(text, token.start, token.end):
                    yield Token(*part.span(), part[0], key_of(part[0]))
            else:
                yield token

    def _is_judged(self, word: Word, lexicon: Lexicon, document: DocumentWords) -> bool:
        text = self.passage.text
        if "." in word.key or word.key in document.ignored:
            return False
        is_clipped = text[word.end : word.end + 1] in (*APOSTROPHES,) and word.key.endswith("in")
        if is_clipped and lexicon.general_verdict(f"{word.key}g").is_real:  # goin'
            return False
        return is_prose(text, word.start, word.end)


def _would_be_known(key: str, lexicon: Lexicon) -> bool:
    """Whether being unknown tells against a word: there is a dictionary, and in its alphabet."""
    letters = "".join(lexicon.language.keyboard)
    return lexicon.has_dictionary and any(letter in letters for letter in key)


def _is_compound(token: Token, lexicon: Lexicon) -> bool:
    """Whether a hyphenated word is judged whole: if it is right, no part needs a line."""
    return lexicon.general_verdict(plain(token.text)).is_real and lexicon.is_in_model(token.key)
