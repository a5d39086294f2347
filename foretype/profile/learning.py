"""Turns text into counts, leaving out secrets and slips."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Protocol

import numpy as np

from foretype.profile.counts import CONTEXT_KEYS, GAP, MAX_KEYS, Counts, Ids, pack, today
from foretype.profile.masking import masked
from foretype.profile.secrets import Span
from foretype.profile.shapes import looks_random
from foretype.text.language import Language
from foretype.text.tokens import START, UNKNOWN, is_word

# A sentence of this many keys is the same text when it comes again. A shorter one, such as
# "Best wishes,", may well have been written again.
_DISTINCT_SENTENCE = 6

# The vote of a spelling that opens a sentence, where a capital says nothing about the word.
_OPENING_VOTE = 1 / 64
_OPENERS = frozenset((START, ":", ',"'))


class Lexicon(Protocol):
    """What the profile asks of the model and the corrector."""

    @property
    def language(self) -> Language: ...

    def is_known(self, key: str) -> bool: ...

    def is_slip(self, word: str) -> bool: ...


class CountBatch:
    """Text on its way into the profile."""

    def __init__(self, lexicon: Lexicon, is_added: Callable[[str], bool]) -> None:
        self._lexicon = lexicon
        self._is_added = is_added
        self._ids = {GAP: 0, START: 1}  # in order of appearance
        self._stream = array("i")
        self._judged: dict[tuple[str, bool], int] = {}  # (spelling, opens a sentence) -> id
        self._written: Counter[tuple[str, bool]] = Counter()

    def __len__(self) -> int:
        """How many words and marks have been read."""
        return len(self._stream)

    def read(self, text: str, typed: Iterable[Span] | None = None) -> None:
        """Take in whole lines, or only the ``typed`` stretches of them."""
        spellings = self._lexicon.language.tokeniser.spellings(masked(text, typed))
        # A compound is typed, and so is best offered, a part at a time.
        tokens = [START, *(part for token in spellings for part in token.split("-"))]
        forms = list(zip(tokens, (before in _OPENERS for before in [START, *tokens]), strict=False))
        for form in forms:
            if form not in self._judged:
                self._judged[form] = self._judge(*form)
        self._written.update(forms)
        self._stream.extend(map(self._judged.__getitem__, forms))

    def may_learn(self, word: str) -> bool:
        """Whether the word is neither a slip nor a secret, or was added all the same."""
        key = word.lower()
        if self._is_added(key) or self._lexicon.is_known(key):
            return True
        return not (looks_random(word) or self._lexicon.is_slip(word))

    def counts(self) -> Counts:
        """The n-grams of all that was read."""
        return self._ngrams(self._stream)[0].summed()

    def counts_new_to(self, known: Iterable[Counts]) -> Counts:
        """The same, less the sentences that came earlier or whose n-grams are all ``known``."""
        table, sentences = self._ngrams(self._without_repeats())
        held = np.zeros(len(table), bool)
        for counts in known:
            held |= counts.holds(table)
        return table.with_rows(np.isin(sentences, sentences[~held])).summed()

    def _judge(self, spelling: str, opening: bool) -> int:
        """The token's id, or the gap's if it is not to be learned."""
        key = spelling.lower()
        if key == UNKNOWN:
            return 0
        meant = key if opening and spelling.istitle() else spelling
        return self._number(key) if not is_word(key) or self.may_learn(meant) else 0

    def _number(self, key: str) -> int:
        if len(self._ids) < MAX_KEYS:
            return self._ids.setdefault(key, len(self._ids))
        return self._ids.get(key, 0)

    def _without_repeats(self) -> "array[int]":
        starts = np.flatnonzero(np.array(self._stream) == self._ids[START]).tolist()
        stream, seen = array("i"), set()
        for start, stop in zip(starts, [*starts[1:], len(self._stream)], strict=False):
            sentence = self._stream[start:stop]
            if len(sentence) <= _DISTINCT_SENTENCE or sentence.tobytes() not in seen:
                seen.add(sentence.tobytes())
                stream.extend(sentence)
        return stream

    def _ngrams(self, numbers: "array[int]") -> tuple[Counts, Ids]:
        """A row for each word, in the order written, and the sentence that each row is from."""
        keys = sorted(self._ids)
        ranks = np.argsort([self._ids[key] for key in keys]).astype(np.int32)
        stream = ranks[np.array(numbers, np.int32)]
        is_start = stream == keys.index(START)
        places = np.flatnonzero(np.array([is_word(key) for key in keys])[stream])
        sentences = is_start.cumsum()[places]
        depths = places - np.flatnonzero(is_start)[sentences - 1]
        context = [
            np.where(back <= depths, stream.take(places - back, mode="clip"), 0)
            for back in range(1, CONTEXT_KEYS + 1)
        ]
        spellings, votes = self._spellings(keys, ranks.tolist())
        rows = pack(context), stream[places], np.ones(len(places), np.float32)
        return Counts(keys, spellings, np.array(votes, np.float32), *rows, today()), sentences

    def _spellings(self, keys: list[str], ranks: list[int]) -> tuple[list[str], list[float]]:
        """Each key's commonest spelling, and by how many uses it leads all the others."""
        spellings, best, total = keys.copy(), [0.0] * len(keys), [0.0] * len(keys)
        for (spelling, opening), uses in self._written.items():
            if at := ranks[self._judged[spelling, opening]]:
                vote = uses * _OPENING_VOTE if opening else uses
                total[at] += vote
                if vote > best[at]:
                    spellings[at], best[at] = spelling, vote
        leads = [
            max(2 * own - every, _OPENING_VOTE) for own, every in zip(best, total, strict=True)
        ]
        return spellings, leads
