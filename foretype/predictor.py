"""The engine's public face: text in, suggestions and corrections out."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Self

from foretype.base.errors import ForetypeError, ModelError
from foretype.base.suggestion import CHIPS, MOST_SUGGESTIONS, Correction, Finding, Kind, Suggestion
from foretype.boost import Boost, NextWordDistribution, knows
from foretype.correct import Corrector
from foretype.model import Model, model_path
from foretype.model.ngrams import top
from foretype.predict.context import Mixer, PredictionContext
from foretype.predict.continuation import Read, likely_words, remembered
from foretype.predict.document_index import DocumentIndex
from foretype.predict.ranking import CUT_SHORT, Ranker, Ranking
from foretype.predict.selector import Selector
from foretype.predict.tracker import ContextTracker
from foretype.privacy.labels import find_labels
from foretype.profile import Profile
from foretype.spelling.lexicon import Lexicon
from foretype.spelling.shapes import without_shift_slip
from foretype.spelling.speller import Speller
from foretype.text.history import WINDOW, split_typed
from foretype.text.language import SPELLINGS
from foretype.text.prose import is_in_code
from foretype.text.tokens import key_of, stray_key_word, untyped_part

if TYPE_CHECKING:
    from foretype.correct.proofreader import Proofreader

SPARE_CANDIDATES = 3  # proposed beyond the limit, as mixing reorders them and some are hidden
MOST_CANDIDATES = 1000
WARM_CONTEXTS = 30  # the commonest words have the most followers, which take milliseconds to read


class Predictor:
    """Suggests and corrects words. Use it from one thread at a time.

    ``model`` is a model file, or the code of a shipped language: "en", which is the default, "es",
    "fr" or "de". A file of that name wins. ``profile`` is the file that
    holds what is learned; without one it is held in memory. ``boost`` is "small", "large", "xl"
    or a folder. ``topics`` are smaller models to mix over the main one. ``meaningful`` leaves
    function words out of the suggestions, ``blocklist`` hides profanity, and ``spelling`` says
    whether "american" or "british" forms are offered. With ``sentences``, ``learn`` also stores
    whole sentences as plain text, for ``continuation`` and for the boost to read.
    """

    def __init__(
        self,
        model: Path | str | None = None,
        profile: Path | str | None = None,
        boost: Path | str | None = None,
        *,
        topics: Iterable[Path | str] = (),
        meaningful: bool = False,
        blocklist: bool = True,
        spelling: str = "american",
        sentences: bool = False,
    ) -> None:
        self.meaningful, self.blocklist, self.spelling = meaningful, blocklist, spelling
        self.model = Model(model_path(model))
        self.language = self.model.language
        self.speller = Speller(self.model)
        self.lexicon = Lexicon(self.model, self.speller)
        self.profile = Profile(None if profile is None else Path(profile), self.lexicon)
        self.profile.keeps_sentences = sentences
        self.lexicon.user = self.profile
        self._selector = Selector(self.model, self.speller, self.lexicon, self.profile, self)
        tracker = ContextTracker(self.model, self.speller, self.lexicon)
        self._mixer = Mixer(self.model, tracker, self.profile)
        self._ranker = Ranker(self.model, self.speller, self.lexicon, self.profile)
        # A keystroke asks for a fix and for suggestions, and perhaps again with the boost.
        self._rankings = lru_cache(maxsize=2)(self._make_ranking)
        self.corrector = Corrector(self._mixer, tracker, self._selector, self._rank)
        self._boost: Boost | None = None
        try:
            self.set_topics(topics)
            if boost is not None and knows(self.language.code):
                self._boost = Boost(boost, self.model)
        except BaseException:
            self.close()
            raise

    def suggest(
        self,
        before: str,
        limit: int = CHIPS,
        *,
        after: str = "",
        document: DocumentIndex | None = None,
        boosted: NextWordDistribution | None = None,
    ) -> list[Suggestion]:
        """The likeliest words for the caret, best first; each replaces the word that it is in.

        ``boosted`` is the boost's answer for this context, from a caller that does not wait.
        """
        if (limit := min(limit, MOST_SUGGESTIONS)) < 1:
            return []
        text, typed = split_typed(before)
        rest = untyped_part(after) if typed else ""
        word, after = typed + rest, after[len(rest) :]
        if (unshifted := without_shift_slip(word)) and self.lexicon.sure_fix(word) == key_of(word):
            word = unshifted
        context = self._boosted(self._mixer.at(text, after, document), boosted)
        found = self._chosen(context, word, limit)
        if typed and not text[-1:].isspace():
            found = self._without_stray_key(text, word, after, document, limit) + found
        shortcuts = self.profile.shortcuts
        if own := shortcuts.rule_at_end(before + rest) or shortcuts.begun_at_end(before + rest):
            reach = len(before) - len(typed) - own.start
            place = 0 if own.is_likely else max(limit - 1, 1)
            found = _distinct(found)
            found.insert(place, Suggestion(own.text, Kind.RULE, 1.0, "rule", reach=reach))
        if typed and len(found := _distinct(found)) < limit:  # back off to a shorter start
            start = text + typed[: len(typed) // 2]
            shorter = self.suggest(
                start, limit + len(found), after=after, document=document, boosted=boosted
            )
            found += [replace(s, kind=Kind.CORRECTION, score=0.0) for s in shorter if not s.reach]
        fix = self.fix(before, after=after, document=document) if typed and not rest else None
        if fix and fix.end == len(before):
            return _with_fix(found, fix, before, typed, limit)
        return _distinct(found)[:limit]

    def continuation(
        self, before: str, *, document: DocumentIndex | None = None, read: Read | None = None
    ) -> str:
        """The grey text that the editor would show after ``before``, or "".

        It is the rest of a remembered sentence or an added phrase, or else a few words that the
        boost is sure of. ``read`` gives the boost's answers, for a caller that does not wait.
        """
        text = remembered(self._selector, before)
        if not text and read is None and self._boost:
            passages = self.profile.passages(self.context_text(before))
            read = partial(self._boost.read, passages=passages)
        if not text and read:
            text = likely_words(
                lambda text, boosted: self.suggest(text, 1, document=document, boosted=boosted),
                before,
                read,
            )
        return "" if text and self.fix(before, document=document) else text

    def correct(self, before: str) -> str | None:
        """What Space would put in place of the last word; None leaves it alone."""
        fix = self.fix(before)
        return fix.text if fix and not any(map(str.isalpha, before[fix.end :])) else None

    def fix(
        self, before: str, *, after: str = "", document: DocumentIndex | None = None
    ) -> Correction | None:
        """What white space would change, if it were typed now."""
        return self.corrector.autocorrect.fix(before, after, document)

    def proofread(self, text: str) -> list[Finding]:
        """What the editor would underline in ``text``, in its order. It waits for the boost."""
        return list(self.findings(text))

    def findings(self, text: str, *, document: DocumentIndex | None = None) -> Iterator[Finding]:
        """``proofread`` a sentence at a time. ``document`` is the whole that ``text`` is from."""
        return self.proofreader.findings(text, document, self._boost.score if self._boost else None)

    def alternatives(
        self,
        before: str,
        word: str,
        after: str,
        limit: int = 5,
        *,
        document: DocumentIndex | None = None,
    ) -> list[Suggestion]:
        """What ``word`` may have been meant to be, judged by the words on both sides."""
        if (limit := min(limit, MOST_SUGGESTIONS)) < 1:
            return []
        return self.corrector.alternatives(before, word, after, limit, document)

    def next_word(self, before: str) -> PredictionContext:
        """What every source expects of a word that would begin after ``before``."""
        return self._mixer.at(before[-WINDOW:], "", None)

    def learn(self, text: str) -> None:
        """Add text that the user wrote to their profile."""
        self.profile.learn(text)

    def context_text(self, before: str) -> str:
        """The text that the boost should read for the word at the end of ``before``."""
        return split_typed(before)[0]

    def starts_sentence(self, before: str) -> bool:
        """Whether a word typed after ``before`` is sure to begin a sentence of prose."""
        return self.language.starts_sentence(before) and not is_in_code(before)

    def warm_up(self) -> Iterator[object]:
        """Load what some later keystroke would wait for, a short step for each item."""
        yield find_labels("words")
        yield from self.speller.warm_up()
        yield self.lexicon.verdict("wrds")
        vocabulary = self.model.vocabulary
        for word in top(vocabulary.unigram, WARM_CONTEXTS):
            yield self.model.next_word([vocabulary.keys[word]])

    @property
    def proofreader(self) -> "Proofreader":
        """The corrector's part that reads finished text."""
        return self.corrector.proofreader

    @property
    def spelling(self) -> str:
        """Whether "american" or "british" forms are offered."""
        return self._spelling

    @spelling.setter
    def spelling(self, spelling: str) -> None:
        if spelling not in SPELLINGS:
            choices = " or ".join(f'"{choice}"' for choice in SPELLINGS)
            raise ForetypeError(f"The spelling must be {choices}, not {spelling!r}.")
        self._spelling = spelling

    @property
    def topics(self) -> list[Path]:
        """The topic models in use."""
        return [topic.path for topic in self._mixer.topics]

    def set_topics(self, paths: Iterable[Path | str]) -> None:
        """Mix these models over the main one, in place of any that were."""
        topics = [Model(path) for path in paths]
        for topic in topics:
            if topic.language.code != self.language.code:
                raise ModelError(
                    f"The topic {topic.path.name} is in {topic.language.name}, "
                    f"but the model is in {self.language.name}."
                )
        for topic in self._mixer.topics:
            topic.close()
        self._mixer.topics = self.lexicon.topics = tuple(topics)

    def close(self) -> None:
        """Finish writing the profile, and release the files."""
        self.profile.close()
        self.set_topics(())
        self.model.close()
        if self._boost:
            self._boost.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        self.close()

    def _boosted(
        self, context: PredictionContext, boosted: NextWordDistribution | None
    ) -> PredictionContext:
        text = context.history.text
        if boosted is None or boosted.text != text:
            boosted = self._boost.read(text, self.profile.passages(text)) if self._boost else None
        return self._mixer.boosted(context, boosted) if boosted else context

    def _make_ranking(
        self, context: PredictionContext, typed: str, width: int, _spelling: str
    ) -> Ranking:
        ranking = self._ranker.rank(context, typed, width)
        return Ranking(self._selector.respelt(ranking.candidates, typed), ranking.total)

    def _rank(self, context: PredictionContext, typed: str, limit: int = CHIPS) -> Ranking:
        return self._rankings(context, typed, limit + SPARE_CANDIDATES, self.spelling)

    def _chosen(self, context: PredictionContext, word: str, limit: int) -> list[Suggestion]:
        """The best candidates that may be shown. More are ranked where too many are hidden."""
        width = max(limit, CHIPS)
        while True:
            ranking = self._rank(context, word, width)
            chosen = self._selector.chosen(ranking.candidates, word, context, limit)
            if len(chosen) == limit or len(ranking.candidates) < width or width > MOST_CANDIDATES:
                return [self._selector.suggestion(c, word, context, ranking.total) for c in chosen]
            width *= 6

    def _without_stray_key(
        self, text: str, word: str, after: str, document: DocumentIndex | None, limit: int
    ) -> list[Suggestion]:
        """Words for one that a digit or a mark has cut in two: "rep9rt", where ``word`` is "rt"."""
        whole = stray_key_word(text + word)
        reach = len(whole) - len(word)
        if not (beginnings := self.lexicon.with_keys_mended(whole)):
            return []
        keys = self.lexicon.without_stray_key(whole)
        context = self._mixer.at(text[:-reach], after, document)
        if text[-1].isdigit() or not self.lexicon.is_plainly_right(whole[: reach - 1]):
            longer = (key for start in beginnings for key in context.main.propose(start, limit))
            keys += [key for key in longer if key not in keys and self.speller.is_everyday(key)]
        scores = context.mixture.probabilities(keys)
        scores *= [1.0 if key in beginnings else CUT_SHORT for key in keys]
        return [
            Suggestion(self._selector.cased(key, whole), Kind.CORRECTION, score, "model", 0, reach)
            for score, key in sorted(
                zip((scores / (scores.sum() or 1)).tolist(), keys, strict=True), reverse=True
            )
            if self._selector.is_offerable(key) and key == self._selector.preferred(key)
        ]


def _with_fix(
    found: list[Suggestion], fix: Correction, before: str, typed: str, limit: int
) -> list[Suggestion]:
    """The first ``limit`` suggestions, among which is the fix that Space would make."""
    key, reach = key_of(fix.text), len(before) - len(typed) - fix.start
    is_same = [key_of(each.text) == key and each.reach == reach for each in found]
    place = is_same.index(True) if any(is_same) else len(found)
    own = found[place] if any(is_same) else Suggestion("", Kind.CORRECTION, 0.0, "model", 0, reach)
    if key == key_of(typed) and len(typed) > 2 and not typed.islower():  # "THe" is not unfinished
        place = 0
    others = [each for each in _distinct(found) if key_of(each.text) != key][: limit - 1]
    return [*others[:place], replace(own, text=fix.text), *others[place:]]


def _distinct(suggestions: list[Suggestion]) -> list[Suggestion]:
    """The first suggestion of each word."""
    first: dict[str, Suggestion] = {}
    for suggestion in suggestions:
        first.setdefault(key_of(suggestion.text), suggestion)
    return list(first.values())
