"""Turns the edits that the n-grams find plausible into changes of the text."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from foretype.base.suggestion import Mistake
from foretype.correct.grammar.edits import Edit
from foretype.correct.words import NGRAMS_AFTER, Words
from foretype.model.schema import MAX_ORDER
from foretype.predict.context import Mixer
from foretype.text.tokens import START

LEAST_INSERTED = math.log(0.005)  # the probability of a missing word, given those before it
BEAM = 3.0  # nats; an edit is dropped once it has made the words so far this much less likely


class Limits(NamedTuple):
    """The least gains, in nats, that are worth more work. Few right edits fall short."""

    ngrams: float
    estimate: float  # the boost's gain on the first changed token, and the n-grams' on the rest


LIMITS = {
    Mistake.MISSING_ARTICLE: Limits(-1, -1),
    Mistake.MISSING_PREPOSITION: Limits(-1.2, -2),
    Mistake.MISSING_WORD: Limits(0, 0),
    Mistake.EXTRA_ARTICLE: Limits(0, 1.5),
    Mistake.EXTRA_PREPOSITION: Limits(1.5, 2),
    Mistake.EXTRA_WORD: Limits(2, 3),
    Mistake.WRONG_PREPOSITION: Limits(0.5, 2.5),
    Mistake.AGREEMENT: Limits(-3, 0),
    Mistake.NUMBER: Limits(-1.5, 1.5),
    Mistake.VERB_FORM: Limits(-1, 1.5),
    Mistake.TENSE: Limits(-2, 1.5),
    Mistake.MISSING_COMMA: Limits(-1.5, -2),
}
# The n-grams cannot see that a clause has ended, so they have little say about a mark before one.
BEFORE_CLAUSE = Limits(-3, -5)


class Candidate(NamedTuple):
    """``text`` in place of ``[start:end]`` of the passage, and what the n-grams make of it."""

    edit: Edit
    start: int
    end: int
    text: str
    lead: float  # the gain in log probability of the first token that changes
    gain: float  # and of all, up to ``NGRAMS_AFTER`` tokens after the edit

    @property
    def least_lead(self) -> float:
        """What the boost must gain on the first token, for the rest to be worth its time."""
        return _limits(self.edit).estimate - (self.gain - self.lead)


class NgramScorer:
    """Scores the edits of one passage, whose misspelt words are read as their likely fixes."""

    def __init__(self, mixer: Mixer, words: Words) -> None:
        self._mixer, self._words = mixer, words

    def candidates(self, edits: Sequence[Edit]) -> Iterator[Candidate | None]:
        """The plausible ones of some edits at one place. None comes after each other edit."""
        if not edits:
            return
        first = edits[0].first
        history = self._words.history(first)
        ahead = self._words.row[first : first + 1 + NGRAMS_AFTER]
        forms = [form for word in ahead for form in word.forms]
        written = list(self._running_scores(history, forms))
        for edit in edits:
            yield self._candidate(edit, history, forms, written)

    def _candidate(
        self, edit: Edit, history: Sequence[str], forms: list[str], written: list[float]
    ) -> Candidate | None:
        removed, added = edit.end - edit.first, edit.key.split()
        reworded = [*added, *forms[removed : removed + NGRAMS_AFTER]]
        gains = []
        for index, score in enumerate(self._running_scores(history, reworded)):
            # A token is compared with itself as written, and an inserted one with the next.
            gains.append(score - written[max(0, index - len(added) + removed)])
            if not index:
                lead = score - written[0]
                if not removed and score < LEAST_INSERTED:
                    return None
            if gains[-1] < -BEAM:
                return None
        if gains[-1] < _limits(edit).ngrams:
            return None
        return Candidate(edit, *change(edit, self._words), lead, gains[-1])

    def _running_scores(self, history: Sequence[str], forms: Sequence[str]) -> Iterator[float]:
        """The log probability of the first of ``forms``, of the first two, and so on."""
        total = 0.0
        for form in forms:
            total += self._mixer.score(history, [form.lower()], ()).item()
            history = (*history, form)[1 - MAX_ORDER :]
            yield total


def change(edit: Edit, words: Words) -> tuple[int, int, str]:
    """The range of the text that an edit replaces, and what with. Capitals move as they must."""
    row, key = words.row, edit.key.replace("'", words.apostrophe)
    word = row[edit.first]
    has_capital = not edit.first
    if edit.mistake is Mistake.MISSING_COMMA:
        return row[edit.first - 1].end, row[edit.first - 1].end, key
    if edit.key == START:
        start, opener = row[edit.first - 1].end, row[edit.end]
        if opener.text[0].isupper():
            return start, opener.start - 1, "."
        return start, opener.end, f". {_with_capital(opener.text)}"
    if edit.first == edit.end and has_capital:
        return word.start, word.end, f"{_with_capital(key)} {word.text.lower()}"
    if edit.first == edit.end:
        return word.start, word.start, f"{key} "
    if key:
        return word.start, word.end, _with_capital(key) if has_capital else key
    after = row[edit.end]
    if has_capital and after.text.islower():
        return word.start, after.end, _with_capital(after.text)
    return word.start, after.start, ""


def _limits(edit: Edit) -> Limits:
    return BEFORE_CLAUSE if edit.may_start_clause else LIMITS[edit.mistake]


def _with_capital(word: str) -> str:
    return word[0].upper() + word[1:]
