"""Makes the choices of a passage: each word's rivals, scored by the n-grams on both sides."""

from collections.abc import Generator, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from foretype.base.suggestion import FindingKind
from foretype.correct.choices import Choice, Features, Task, Weights
from foretype.correct.rivals import Rivals
from foretype.correct.words import Word, Words
from foretype.predict.context import Mixer
from foretype.predict.selector import Selector
from foretype.spelling.lexicon import Lexicon, Verdict
from foretype.text.tokens import key_of, plain

T = TypeVar("T")
Steps = Generator[None, None, T]  # work that pauses after each look-up, so as to delay no key

# A rival is dropped once its log odds are so far below the best: after the words before it have
# been scored, and after each word that follows. Wider beams take longer and find no more errors.
BEAMS = {Task.DETECT: (7.0, 5.5, 5.5), Task.MEND: (12.0, 10.0, 10.0)}
CLOSE_CALL = 2.5  # a second word after a real one is scored only if a rival is so near by then
LEXICON_ODDS = 6.0  # stronger log odds, either way, tell no more
LONGEST_TELLING = 12  # letters; the longer a slip, the fewer words it can stand for


class Weigher:
    """The features that depend on a word's place are added here."""

    def __init__(
        self,
        mixer: Mixer,
        selector: Selector,
        lexicon: Lexicon,
        rivals: Rivals,
        weights: Mapping[str, Weights],
    ) -> None:
        self._mixer, self._selector, self._lexicon = mixer, selector, lexicon
        self._rivals, self._weights = rivals, weights

    def slip(self, words: Words, index: int, typed: str) -> Steps[Choice]:
        """The choice for ``typed``, which is no word, in the place of the word at ``index``."""
        word = words.row[index]
        is_name = typed.istitle() and not words.opens_sentence(index)
        is_unknown = word.verdict is Verdict.UNKNOWN
        may_be_sure = not (is_name or is_unknown or self._rivals.is_near_blocked(typed))
        rivals = self._rivals.of_word(typed, Task.MEND)
        choice = Choice(word.start, word.end, typed, Task.MEND, rivals, may_be_sure)
        length = min(len(typed), LONGEST_TELLING) / 4
        shared = {"name": float(is_name), "unknown": float(is_unknown), "length": length}
        shared["misspelt"] = self._misspelt(words, index, typed)
        choice = yield from self._scored(choice, shared, words, index, index + 1)
        # How well an unknown word fits is a poor guess, which every rival's gain shares. With the
        # rivals' total beside it, the weights can tell their order apart from their chances.
        gains = [rival.features["ngrams"] + rival.features["channel"] for rival in choice.rivals]
        total = {"all_rivals": float(np.logaddexp.reduce(gains))}
        return replace(choice, rivals=[rival.adding(total) for rival in choice.rivals])

    def others(self, words: Words, index: int, care: Features) -> Steps[list[Choice]]:
        """The choices for a correction, for a real word, and for a word joined to the next.

        ``care`` tells of the passage's other mistakes: who makes many takes more wrong words too.
        """
        word, text = words.row[index], words.passage.text
        if word.verdict is None:
            return []
        typed, choices = plain(word.text), []
        if uncorrected := dict(words.passage.corrected).get(word.start):
            choice = yield from self.slip(words, index, plain(uncorrected))
            if any(rival.key == word.key for rival in choice.rivals):  # so not a user's own rule
                choices.append(replace(choice, corrected_to=word.key))
        if self._may_be_wrong(word) and not words.is_in_compound(word):
            shared = {
                **care,
                "capitalised": float(not typed.islower() and not words.opens_sentence(index)),
                "rare": float(word.verdict is Verdict.RARE),
                "name": float(word.verdict is Verdict.NAME),
                "first": float(index == 0),
            }
            rivals = self._rivals.of_word(typed, Task.DETECT)
            if word.verdict is not Verdict.RIGHT:  # the writer will not know it as a real word
                rivals = [replace(rival, kind=FindingKind.SPELLING) for rival in rivals]
                shared["misspelt"] = self._misspelt(words, index, typed)
            alike = self._written(typed, self._rivals.sound_alikes(word.key), words)
            choice = Choice(word.start, word.end, typed, Task.DETECT, rivals, sound_alikes=alike)
            choices.append((yield from self._scored(choice, shared, words, index, index + 1)))
        for after in words.row[index + 1 : index + 2]:
            is_pair = after.verdict and text[word.end : after.start] == " "
            if is_pair and (rivals := self._rivals.of_pair(typed, after.text)):
                pair = Choice(word.start, after.end, f"{typed} {after.text}", Task.DETECT, rivals)
                shared = {**care, "joined_slip": word.is_slip or after.is_slip}
                choices.append((yield from self._scored(pair, shared, words, index, index + 2)))
        return [choice for choice in choices if choice.rivals]

    def _misspelt(self, words: Words, index: int, typed: str) -> float:
        """The lexicon's log odds that a word which the dictionary lacks is misspelt."""
        log_odds = self._lexicon.log_odds(typed, opens_sentence=words.opens_sentence(index))
        return min(max(log_odds, -LEXICON_ODDS), LEXICON_ODDS)

    def _may_be_wrong(self, word: Word) -> bool:
        """Not a slip, which has its own choice; nor a word that the user or a topic supplies."""
        if word.is_slip or word.verdict is Verdict.BLOCKED:
            return False
        if self._selector.profile.is_added(word.key):
            return False
        if word.verdict is not Verdict.RIGHT:
            return True
        vocabulary = self._selector.model.vocabulary
        number = vocabulary.id(word.key)
        return number is not None and bool(vocabulary.in_dictionary[number])

    def _scored(
        self, choice: Choice, shared: Features, words: Words, first: int, end: int
    ) -> Steps[Choice]:
        """The choice for ``words.row[first:end]``, with the rivals that outlast a beam search."""
        weights, task = self._weights["ngrams"], choice.task
        history, following = words.history(first), words.following(end)
        keys = [key_of(choice.typed), *(rival.key for rival in choice.rivals)]
        priors = np.array([0.0, *(weights.log_odds(task, r.features) for r in choice.rivals)])
        priors[1:] += weights.log_odds(task, shared)
        is_rare = task is Task.DETECT and "misspelt" in shared  # the n-grams know less of these
        scale = weights.log_odds(task, {"ngrams": 1.0, "ngrams_if_rare": is_rare})
        alive, gains = np.arange(len(keys)), np.zeros(len(keys))
        for step, beam in enumerate(BEAMS[task][: len(following) + 1]):
            if len(alive) == 1:
                break
            scores = yield from self._step(history, [keys[i] for i in alive], following[:step])
            gains[alive] += scores - scores[0]
            log_odds = (priors + scale * gains)[alive]
            best_rival = log_odds[1:].max()
            best = best_rival if task is Task.MEND else log_odds.max()
            alive = alive[(log_odds > best - beam) | (alive == 0)]
            if step and best_rival < best - CLOSE_CALL:
                break
        rivals = []
        for index in alive[1:].tolist():
            gain = gains.item(index)
            scored = {"ngrams": gain, "ngrams_if_rare": gain * is_rare}
            rival = choice.rivals[index - 1].adding(shared | scored)
            yield
            texts = self._written(choice.typed, [rival.key], words)
            rivals += [replace(rival, text=text) for text in texts]
        return replace(choice, rivals=rivals)

    def _written(self, typed: str, keys: Sequence[str], words: Words) -> list[str]:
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
