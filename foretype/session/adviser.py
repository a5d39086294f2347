"""A session's questions to the predictor. No error in an answer ever stops typing."""

import logging
import traceback
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

import regex

from foretype.document import Document
from foretype.predictor import Predictor
from foretype.session.place import Place
from foretype.session.spacing import line_of
from foretype.suggestion import Doubt, Fix, Suggestion
from foretype.tokens import START, key_of

if TYPE_CHECKING:
    from foretype.boost.reading import Reading

T = TypeVar("T")

_log = logging.getLogger(__name__)

# A word in small letters, alone or in punctuation: not "iPhone", "mp3" or "www.example.org".
_SMALL_WORD = regex.compile(
    r"""(?r)(?<!\S)[\p{Ps}\p{Pi}"'¿¡]*(\p{Ll}[\p{Ll}\p{M}]*(?:['’-]\p{L}+)*)\p{P}*\Z"""
)


def capitalised(text: str) -> str:
    """The text with a capital first letter, and the rest as it is."""
    return text[:1].title() + text[1:]


class Adviser:
    """A predictor as one document sees it."""

    def __init__(self, predictor: Predictor) -> None:
        self.predictor = predictor
        self.document = Document()
        self.reading: Reading | None = None  # the boost's latest; ignored when stale
        self.failures = 0
        self._logged: set[str] = set()

    def use(self, predictor: Predictor) -> None:
        """Ask another predictor from now on. The document must be indexed again."""
        refused = self.document.refused
        self.predictor, self.document, self.reading = predictor, Document(), None
        self.document.refused |= refused

    def warm_up(self) -> None:
        """Load what the first typed letter would otherwise have to wait for."""
        self._ask(self.predictor.lexicon.warm_up, None)

    def suggest(self, place: Place, limit: int) -> list[Suggestion]:
        """The likeliest words at the caret."""
        return self._ask(
            lambda: self.predictor.suggest(
                place.before + place.gap,
                limit,
                after=place.behind,
                document=self.document,
                reading=self.reading,
            ),
            [],
        )

    def fix(self, place: Place) -> Fix | None:
        """The sure correction of the last word, if it has one."""
        return self._ask(
            lambda: self.predictor.fix(place.before, after=place.behind, document=self.document),
            None,
        )

    def capital(self, before: str) -> Fix | None:
        """The capital that the last word lacks, if it is the first of a sentence."""
        match = _SMALL_WORD.search(before)
        if not match or not self.starts_sentence(before[: match.start(1)]):
            return None
        return Fix(*match.span(1), capitalised(match[1]))

    def alternatives(self, before: str, word: str, after: str) -> list[Suggestion]:
        """What may have been meant by a word, judged by both sides."""
        return self._ask(
            lambda: self.predictor.alternatives(before, word, after, document=self.document), []
        )

    def doubts(self, text: str) -> Iterator[Doubt | None]:
        """An item for each word of the text: its doubt, or None if it is fine."""
        return self._follow(lambda: self.predictor.doubts(text, document=self.document))

    def index(self, paragraphs: Iterable[str]) -> Iterator[None]:
        """Take in the document's own words, a short step for each item."""
        tokeniser = self.predictor.language.tokeniser
        return self._follow(lambda: self.document.read(paragraphs, tokeniser))

    def refuse(self, typed: str) -> None:
        """Never correct or doubt this word again in this document."""
        self.document.refused.add(key_of(typed))

    def relent(self, typed: str) -> None:
        """Take back a refusal."""
        self.document.refused.discard(key_of(typed))

    def sentences(self, text: str) -> Iterator[str]:
        """The text, cut after each sentence. Nothing in one bears on the doubts of another."""
        start = 0
        for token in self.predictor.language.tokeniser.scan(text):
            if token.key == START and text[token.end : token.end + 1].isspace():
                yield text[start : token.end]
                start = token.end
        yield text[start:]

    def finished_sentence(self, before: str) -> str:
        """The sentence that the white space at the end of ``before`` has just closed, if any."""
        line = line_of(before[:-1])
        if not line.strip() or not self.starts_sentence(before):
            return ""
        if line[-1].isspace() and self.starts_sentence(before[:-1]):
            return ""
        return list(self.sentences(line.rstrip()))[-1].strip()

    def starts_sentence(self, before: str) -> bool:
        """Whether a word after this text would be the first of a sentence."""
        return self._ask(lambda: self.predictor.starts_sentence(before), False)

    def _ask(self, question: Callable[[], T], otherwise: T) -> T:
        try:
            return question()
        except Exception as error:
            self._note(error)
            return otherwise

    def _follow(self, question: Callable[[], Iterator[T]]) -> Iterator[T]:
        try:
            yield from question()
        except Exception as error:
            self._note(error)

    def _note(self, error: Exception) -> None:
        """Log where an error arose, once. Its message may quote the text, so it is left out."""
        self.failures += 1
        where = "".join(traceback.format_tb(error.__traceback__))
        if where not in self._logged:
            self._logged.add(where)
            _log.error("Prediction failed with %s at:\n%s", type(error).__name__, where)
