"""A session's questions to the predictor. No error in an answer ever stops typing."""

import logging
import traceback
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

import regex

from foretype.predict.document_index import DocumentIndex
from foretype.predictor import Predictor
from foretype.session.spacing import line_of
from foretype.session.surrounding import SurroundingText
from foretype.suggestion import Correction, Finding, Suggestion
from foretype.text.tokens import START, key_of

if TYPE_CHECKING:
    from foretype.boost.distribution import NextWordDistribution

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
        self.document = DocumentIndex()
        self.boosted: NextWordDistribution | None = None  # the boost's latest; ignored when stale
        self.failures = 0
        self._logged: set[str] = set()

    def use(self, predictor: Predictor) -> None:
        """Ask another predictor from now on. The document must be indexed again."""
        ignored = self.document.ignored
        self.predictor, self.document, self.boosted = predictor, DocumentIndex(), None
        self.document.ignored |= ignored

    def warm_up(self) -> None:
        """Load what the first typed letter would otherwise have to wait for."""
        self._ask(self.predictor.speller.warm_up, None)

    def suggest(self, surrounding: SurroundingText, limit: int) -> list[Suggestion]:
        """The likeliest words at the caret."""
        return self._ask(
            lambda: self.predictor.suggest(
                surrounding.before + surrounding.gap,
                limit,
                after=surrounding.behind,
                document=self.document,
                boosted=self.boosted,
            ),
            [],
        )

    def fix(self, surrounding: SurroundingText) -> Correction | None:
        """The sure correction of the last word, if it has one."""
        return self._ask(
            lambda: self.predictor.fix(
                surrounding.before, after=surrounding.behind, document=self.document
            ),
            None,
        )

    def capital(self, before: str) -> Correction | None:
        """The capital that the last word lacks, if it is the first of a sentence."""
        match = _SMALL_WORD.search(before)
        if not match or not self.starts_sentence(before[: match.start(1)]):
            return None
        return Correction(*match.span(1), capitalised(match[1]))

    def alternatives(self, before: str, word: str, after: str) -> list[Suggestion]:
        """What may have been meant by a word, judged by both sides."""
        return self._ask(
            lambda: self.predictor.alternatives(before, word, after, document=self.document), []
        )

    def findings(self, text: str) -> Iterator[Finding | None]:
        """An item for each word of the text: its doubt, or None if it is fine."""
        return self._follow(lambda: self.predictor.findings(text, document=self.document))

    def index(self, paragraphs: Iterable[str]) -> Iterator[None]:
        """Take in the document's own words, a short step for each item."""
        tokeniser = self.predictor.language.tokeniser
        return self._follow(lambda: self.document.read(paragraphs, tokeniser))

    def ignore(self, typed: str) -> None:
        """Never correct or doubt this word again in this document."""
        self.document.ignored.add(key_of(typed))

    def unignore(self, typed: str) -> None:
        """Take back a refusal."""
        self.document.ignored.discard(key_of(typed))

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
