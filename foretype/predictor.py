"""The engine's public face: text in, suggestions and corrections out."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Self

from foretype.errors import ModelError
from foretype.model import Model, shipped_model
from foretype.predict import autocorrect
from foretype.predict.context import AFTER_WINDOW, Mixer, PredictionContext
from foretype.predict.document_index import DocumentIndex
from foretype.predict.proofreading import NGRAMS_AFTER, Proofreader
from foretype.predict.ranking import Candidate, Ranker, Ranking
from foretype.predict.selector import Selector, respelt
from foretype.predict.tracker import ContextTracker
from foretype.profile import Profile
from foretype.spelling.lexicon import Lexicon
from foretype.spelling.speller import Speller
from foretype.suggestion import Correction, Finding, Kind, Suggestion
from foretype.text.history import WINDOW, split_typed
from foretype.text.prose import is_in_code
from foretype.text.tokens import HYPHENS, key_of, untyped_part

if TYPE_CHECKING:
    from foretype.boost import Boost, NextWordDistribution

CHIPS = 3
SPARE_CANDIDATES = 3  # proposed beyond the limit, as mixing reorders them and some are hidden
MOST_CANDIDATES = 1000


class Predictor:
    """Suggests and corrects words. Use it from one thread at a time.

    ``model`` is a model file, by default the shipped English one. ``profile`` is the file that
    holds what is learned; without one it is held in memory. ``boost`` is "small", "large" or a
    folder. ``topics`` are smaller models to mix over the main one. ``meaningful`` leaves function
    words out of the suggestions, ``blocklist`` hides profanity, and ``spelling`` says whether
    "american" or "british" forms are offered.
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
    ) -> None:
        self.model = Model(shipped_model() if model is None else model)
        self.language = self.model.language
        self.speller = Speller(self.model)
        self.lexicon = Lexicon(self.model, self.speller)
        self.profile = Profile(None if profile is None else Path(profile), self.lexicon)
        self.lexicon.user = self.profile
        self.meaningful, self.blocklist, self.spelling = meaningful, blocklist, spelling
        self._selector = Selector(self.model, self.speller, self.profile, self)
        tracker = ContextTracker(self.model, self.speller)
        self._mixer = Mixer(self.model, tracker, self.profile)
        self._ranker = Ranker(self.model, self.speller, self.profile)
        # A keystroke asks for a fix and for suggestions, and perhaps again with the boost.
        self._rankings = lru_cache(maxsize=2)(self._make_ranking)
        self.proofreader = Proofreader(self._mixer, self._selector, self.lexicon)
        self._boost: Boost | None = None
        try:
            self.set_topics(topics)
            if boost is not None:
                from foretype import boost as neural

                if neural.knows(self.language.code):
                    self._boost = neural.Boost(boost, self.model)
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
        boosted: "NextWordDistribution | None" = None,
    ) -> list[Suggestion]:
        """The likeliest words for the caret, best first; each replaces the word that it is in.

        ``boosted`` is the boost's answer for this context, from a caller that does not wait.
        """
        if limit < 1:
            return []
        text, typed = split_typed(before)
        rest = untyped_part(after) if typed else ""
        word, after = typed + rest, after[len(rest) :]
        plain = self._mixer.at(text, after, document)
        context = self._boosted(plain, boosted)
        width = limit
        while True:  # more are ranked where too many are hidden
            ranking = self._rank(context, word, width)
            chosen = self._selector.chosen(ranking.candidates, word, context, limit)
            if len(chosen) == limit or len(ranking.candidates) < width or width > MOST_CANDIDATES:
                break
            width *= 6
        if typed and not rest and not self._is_ignored(typed, document):
            fix = self._pending(plain, typed)
            if fix and all(fix.key != candidate.key for candidate in chosen):
                chosen[limit - 1 :] = [fix]
        rule = self.profile.replacement(word) if word else None
        suggestions = [Suggestion(rule, Kind.RULE, 1.0, "rule")] if rule else []
        suggestions += [self._selector.suggestion(c, word, context, ranking.total) for c in chosen]
        if typed and len(suggestions) < limit:  # back off to the word's start, or to any word
            shorter = self.suggest(
                text + typed[: len(typed) // 2],
                limit + len(suggestions),
                after=after,
                document=document,
                boosted=boosted,
            )
            shown = {key_of(suggestion.text) for suggestion in suggestions}
            suggestions += [
                replace(other, kind=Kind.CORRECTION, score=0.0)
                for other in shorter
                if key_of(other.text) not in shown and not other.reach
            ]
        return suggestions[:limit]

    def correct(self, before: str) -> str | None:
        """What Space would put in place of the last word; None leaves it alone."""
        fix = self.fix(before)
        return fix.text if fix else None

    def fix(
        self, before: str, *, after: str = "", document: DocumentIndex | None = None
    ) -> Correction | None:
        """What white space would change, if it were typed now."""
        if (span := autocorrect.last_word(before)) is None:
            return None
        start, end = span
        text, word = split_typed(before[:end])
        if self._is_ignored(word, document):
            return None
        if rule := self.profile.replacement(word):
            return Correction(start, end, rule)
        if self._lacks_capital(word, text, before[end:]):
            return Correction(start, end, word[0].upper() + word[1:])
        if self.speller.is_valid(word):  # the usual case, which needs no forecast
            return None
        context = self._mixer.at(text, after, document)
        fix = self._sure_fix(context, word)
        return Correction(start, end, self._selector.text(fix, word, context)) if fix else None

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
        context = self._mixer.at(before[-WINDOW:], after, document)
        following = self.language.tokeniser.keys(after[:AFTER_WINDOW])[:NGRAMS_AFTER]
        candidates = [
            replace(c, score=c.finished * self._following(context, c.key, following))
            for c in self._rank(context, word, 4 * limit).candidates
            if c.key != key_of(word)
            and not c.reach
            and not self._selector.is_barred(c.key, context)
        ]
        candidates.sort(key=lambda candidate: candidate.score, reverse=True)
        total = sum(candidate.score for candidate in candidates) or 1.0
        return [self._selector.suggestion(c, word, context, total) for c in candidates[:limit]]

    def learn(self, text: str) -> None:
        """Add text that the user wrote to their profile."""
        self.profile.learn(text)

    def context_text(self, before: str) -> str:
        """The text that the boost should read for the word at the end of ``before``."""
        return split_typed(before)[0]

    def starts_sentence(self, before: str) -> bool:
        """Whether a word typed after ``before`` is sure to begin a sentence of prose."""
        return self.language.starts_sentence(before) and not is_in_code(before)

    @property
    def topics(self) -> list[Path]:
        """The topic models in use."""
        return [topic.path for topic in self._mixer.topics]

    def set_topics(self, paths: Iterable[Path | str]) -> None:
        """Mix these models over the main one, in place of any that were."""
        topics = [Model(path) for path in paths]
        for topic in topics:
            if topic.language is not self.language:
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
        self, context: PredictionContext, boosted: "NextWordDistribution | None"
    ) -> PredictionContext:
        text = context.history.text
        if boosted is None or boosted.text != text:
            boosted = self._boost.read(text) if self._boost else None
        return self._mixer.boosted(context, boosted) if boosted else context

    def _make_ranking(
        self, context: PredictionContext, typed: str, width: int, spelling: str
    ) -> Ranking:
        ranking = self._ranker.rank(context, typed, width)
        preferred = self.language.respellings[spelling]
        return replace(ranking, candidates=respelt(ranking.candidates, typed, preferred))

    def _rank(self, context: PredictionContext, typed: str, limit: int) -> Ranking:
        return self._rankings(context, typed, limit + SPARE_CANDIDATES, self.spelling)

    def _sure_fix(self, context: PredictionContext, word: str) -> Candidate | None:
        """The boost has no say here: with one, more names are taken for slips."""
        if not autocorrect.is_correctable(word, context.history.text, self._selector):
            return None
        return autocorrect.sure_fix(self._rank(context, word, CHIPS), word, context, self._selector)

    def _pending(self, context: PredictionContext, typed: str) -> Candidate | None:
        """The candidate that ``fix`` would give, which must be on a chip beforehand."""
        if not self._lacks_capital(typed, context.history.text, ""):
            return self._sure_fix(context, typed)
        candidates = self._rank(context, typed, CHIPS).candidates
        return next((each for each in candidates if each.key == key_of(typed)), None)

    def _following(self, context: PredictionContext, key: str, following: list[str]) -> float:
        words = (*context.history.words, *key.split())
        return math.exp(self._mixer.score(words, [""], following)[0])

    def _lacks_capital(self, word: str, text: str, closing: str) -> bool:
        """True for "i" and "i'm", but not for the "i" of "(i)" or "wi-fi"."""
        is_alone = not text.endswith((*HYPHENS,)) and not closing.startswith(")")
        return word.islower() and key_of(word) in self.language.capitals and is_alone

    @staticmethod
    def _is_ignored(word: str, document: DocumentIndex | None) -> bool:
        return document is not None and key_of(word) in document.ignored
