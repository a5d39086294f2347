"""Scores the rivals of each word, and each candidate edit, by the n-grams on both sides.

A rival is a word that the typed word may stand for. The gain of a rival or an edit is
log P(the text with it) - log P(the text as it was typed).
"""

from collections.abc import Generator, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from foretype.base.suggestion import FindingKind
from foretype.correct.choices import Choice, Features, Task, Weights
from foretype.correct.edits import CERTAIN, CandidateEdit, ScoredEdit
from foretype.correct.rivals import Rivals
from foretype.correct.words import NGRAMS_AFTER, Word, Words
from foretype.predict.context import Mixer
from foretype.predict.selector import Selector
from foretype.spelling.lexicon import Verdict
from foretype.text.tokens import key_of, plain

T = TypeVar("T")
Steps = Generator[None, None, T]  # work that pauses after each look-up, so as to delay no key

# A rival is dropped once its log odds are so far below the best: after the words before it have
# been scored, and after each word that follows. Wider beams take longer and find no more errors.
BEAMS = {Task.REAL_WORD: (7.0, 5.5, 5.5), Task.NON_WORD: (12.0, 10.0, 10.0)}
CLOSE_CALL = 2.5  # a second word after a real one is scored only if a rival is so near by then
LEXICON_ODDS = 6.0  # the lexicon's log odds are clipped to this size, in both directions
# A longer typo can stand for fewer words, so its length is a feature, up to this many letters.
MAX_LENGTH = 12
LENGTH_UNIT = 4  # letters; it keeps that feature near 1, as the others are


class Scorer:
    """Adds the features that depend on a word's place to those that ``Rivals`` gives."""

    def __init__(
        self, mixer: Mixer, selector: Selector, rivals: Rivals, weights: Mapping[str, Weights]
    ) -> None:
        self._mixer, self._selector, self._lexicon = mixer, selector, selector.lexicon
        self._rivals, self._weights = rivals, weights

    def edit(self, words: Words, edit: CandidateEdit) -> ScoredEdit | None:
        """The edit with its gain; None if the words that should judge it are yet to be typed."""
        if edit.margin == CERTAIN:
            return ScoredEdit(edit)
        first, end = words.indexes(edit.start, edit.end)
        if end > words.ready:
            return None
        written = words.passage.text[edit.start : edit.end]
        question = None
        if edit.boost_margin is not None:
            question = words.question(edit.start, edit.end, (written, edit.text))
        history, following = words.history(first), words.following(end)[:NGRAMS_AFTER]
        keys = self._lexicon.language.tokeniser.keys
        alternatives = [" ".join(keys(text)) for text in (written, edit.text)]
        as_written, edited = self._mixer.score(history, alternatives, following).tolist()
        return ScoredEdit(edit, edited - as_written, question)

    def non_word(self, words: Words, index: int, typed: str) -> Steps[Choice]:
        """The choice for ``typed``, which is no word, in the place of the word at ``index``."""
        word = words.row[index]
        is_name = typed.istitle() and not words.opens_sentence(index)
        is_unknown = word.verdict is Verdict.UNKNOWN
        rivals = self._rivals.of_word(typed, Task.NON_WORD)
        choice = Choice(word.start, word.end, typed, Task.NON_WORD, rivals)
        length = min(len(typed), MAX_LENGTH) / LENGTH_UNIT
        shared = {"name": float(is_name), "unknown": float(is_unknown), "length": length}
        shared["misspelt"] = self._misspelt_log_odds(words, index, typed)
        choice = yield from self._scored(choice, shared, words, index, index + 1)
        # Each gain is measured against the typed word, whose probability is only a rough guess.
        # That error is the same for all rivals. Their total is added as a feature, so that the
        # weights can compare a rival with the others as well as with the typed word.
        gains = [rival.features["ngrams"] + rival.features["channel"] for rival in choice.rivals]
        total = {"all_rivals": float(np.logaddexp.reduce(gains))}
        return replace(choice, rivals=[rival.adding(total) for rival in choice.rivals])

    def real_word(self, words: Words, index: int, error_rate: Features) -> Steps[list[Choice]]:
        """The choices that only the context can settle, for the word at ``index``.

        ``error_rate`` holds the features that count the passage's other mistakes.
        """
        if words.row[index].verdict is None:
            return []
        choices = [
            (yield from self._correction(words, index)),
            (yield from self._wrong_word(words, index, error_rate)),
            (yield from self._stray_space(words, index, error_rate)),
        ]
        return [choice for choice in choices if choice and choice.rivals]

    def _correction(self, words: Words, index: int) -> Steps[Choice | None]:
        """If Space corrected the word, the choice for what was typed, now that words follow it."""
        word = words.row[index]
        if not (typed := dict(words.passage.corrected).get(word.start)):
            return None
        choice = yield from self.non_word(words, index, plain(typed))
        # A correction that is none of the rivals must have come from one of the user's rules.
        is_users_rule = all(rival.key != word.key for rival in choice.rivals)
        return None if is_users_rule else replace(choice, corrected_to=word.key)

    def _wrong_word(self, words: Words, index: int, error_rate: Features) -> Steps[Choice | None]:
        """The choice between a real word and the words that it may stand for."""
        word = words.row[index]
        if not self._may_be_wrong(word) or words.is_in_compound(word) or words.is_doubled(index):
            return None
        typed = plain(word.text)
        shared = {
            **error_rate,
            "capitalised": float(not typed.islower() and not words.opens_sentence(index)),
            "rare": float(word.verdict is Verdict.RARE),
            "name": float(word.verdict is Verdict.NAME),
            "first": float(index == 0),
        }
        rivals = self._rivals.of_word(typed, Task.REAL_WORD)
        if word.verdict is not Verdict.RIGHT:  # the writer will not know it as a real word
            rivals = [replace(rival, kind=FindingKind.SPELLING) for rival in rivals]
            shared["misspelt"] = self._misspelt_log_odds(words, index, typed)
        alike = self._offerable_texts(typed, self._rivals.sound_alikes(word.key), words)
        choice = Choice(word.start, word.end, typed, Task.REAL_WORD, rivals, sound_alikes=alike)
        return (yield from self._scored(choice, shared, words, index, index + 1))

    def _stray_space(self, words: Words, index: int, error_rate: Features) -> Steps[Choice | None]:
        """The choice between a word with the next, and the one word that they make together."""
        if index + 1 == len(words.row):
            return None
        first, second = words.row[index : index + 2]
        if second.verdict is None or words.passage.text[first.end : second.start] != " ":
            return None
        if not (rivals := self._rivals.of_pair(plain(first.text), second.text)):
            return None
        typed = f"{plain(first.text)} {second.text}"
        choice = Choice(first.start, second.end, typed, Task.REAL_WORD, rivals)
        shared = {**error_rate, "joined_slip": float(first.is_misspelt or second.is_misspelt)}
        return (yield from self._scored(choice, shared, words, index, index + 2))

    def _misspelt_log_odds(self, words: Words, index: int, typed: str) -> float:
        """The lexicon's log odds that a word which the dictionary lacks is misspelt."""
        log_odds = self._lexicon.log_odds(typed, opens_sentence=words.opens_sentence(index))
        return min(max(log_odds, -LEXICON_ODDS), LEXICON_ODDS)

    def _may_be_wrong(self, word: Word) -> bool:
        """Whether it is a real word, but not one that the user or a topic supplies."""
        if word.is_misspelt or word.verdict is Verdict.BLOCKED:
            return False
        if self._selector.profile.is_added(word.key):
            return False
        if word.verdict is not Verdict.RIGHT or self._rivals.sound_alikes(word.key):
            return True
        vocabulary = self._selector.model.vocabulary
        number = vocabulary.id(word.key)
        return number is not None and bool(vocabulary.in_dictionary[number])

    def _scored(
        self, choice: Choice, shared: Features, words: Words, first: int, end: int
    ) -> Steps[Choice]:
        """The choice for ``words.row[first:end]``, with only the rivals that fit there.

        ``shared`` holds the features that all its rivals have.
        """
        # Of the real words, only those that the dictionary lacks have the feature "misspelt".
        is_rare = choice.task is Task.REAL_WORD and "misspelt" in shared
        rivals = [rival.adding(shared) for rival in choice.rivals]
        gains = yield from self._beam_search(
            replace(choice, rivals=rivals), words.history(first), words.following(end), is_rare
        )
        offerable = []
        for index, gain in gains.items():
            rival = rivals[index].adding(_ngram_features(gain, is_rare))
            yield
            texts = self._offerable_texts(choice.typed, [rival.key], words)
            offerable += [replace(rival, text=text) for text in texts]
        return replace(choice, rivals=offerable)

    def _beam_search(
        self, choice: Choice, history: Sequence[str], following: Sequence[str], is_rare: bool
    ) -> Steps[dict[int, float]]:
        """The n-grams' gain of each rival that stays within the beam, by the rival's index.

        The rivals are scored after the history, and then by each following word in turn. In the
        arrays, the word as it was typed has place 0, and it is never dropped.
        """
        weights, task = self._weights["ngrams"], choice.task
        keys = [key_of(choice.typed), *(rival.key for rival in choice.rivals)]
        priors = np.array([0.0, *(weights.log_odds(task, r.features) for r in choice.rivals)])
        gain_weight = weights.log_odds(task, _ngram_features(1.0, is_rare))
        alive, gains = np.arange(len(keys)), np.zeros(len(keys))
        for step, beam in enumerate(BEAMS[task][: len(following) + 1]):
            if len(alive) == 1:
                break
            scores = yield from self._step(history, [keys[i] for i in alive], following[:step])
            gains[alive] += scores - scores[0]
            log_odds = (priors + gain_weight * gains)[alive]
            best_rival = log_odds[1:].max()
            best = best_rival if task is Task.NON_WORD else log_odds.max()
            alive = alive[(log_odds > best - beam) | (alive == 0)]
            if step > 0 and best_rival < best - CLOSE_CALL:
                break
        return {place - 1: gains.item(place) for place in alive[1:].tolist()}

    def _offerable_texts(self, typed: str, keys: Sequence[str], words: Words) -> list[str]:
        """Those of ``keys`` that may be offered, as they are written in place of ``typed``."""
        selector = self._selector
        texts = (selector.cased(key, typed) for key in keys if selector.is_offerable(key))
        return [text.replace("'", words.apostrophe) for text in texts if text != typed]

    def _step(
        self, history: Sequence[str], keys: list[str], following: Sequence[str]
    ) -> Steps[NDArray[np.floating]]:
        """For each key, the log probability of the last of ``following``, or else of the key."""
        yield
        if not following:
            return self._mixer.score(history, keys, ())
        *between, last = following
        scores = []
        for key in keys:  # each has a context of its own to look up
            scores.append(self._mixer.score((*history, *key.split(), *between), [last], ()))
            yield
        return np.concatenate(scores)


def _ngram_features(gain: float, is_rare: bool) -> Features:
    """The n-grams know less of a rare word, so their gain against one has a weight of its own."""
    return {"ngrams": gain, "ngrams_if_rare": gain if is_rare else 0.0}
