"""Turns text into counts and sentences, leaving out secrets and misspellings."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from foretype.base.spans import Spans, touching
from foretype.privacy.masking import masked_spans, with_masks
from foretype.privacy.secrets import heading_after
from foretype.privacy.shapes import looks_random
from foretype.profile.counts import CONTEXT_KEYS, GAP, MAX_KEYS, Counts, Ids, pack, today
from foretype.profile.fingerprints import FINGERPRINT, Fingerprinter, Fingerprints
from foretype.profile.sentences import is_storable
from foretype.spelling.lexicon import Lexicon, Verdict
from foretype.spelling.vetting import Vetting
from foretype.text.sentences import sentence_spans
from foretype.text.tokens import START, UNKNOWN, is_word

# A file under a new name is a copy if the profile holds all its n-grams. A long one is a copy with
# a few changes if the profile holds most of them, which unrelated text never comes near.
_LONG_FILE_WORDS = 200
_COPY_SHARE = 0.9

_TAIL = 1000  # characters of a file that are read again with its next part

# The vote of a spelling that opens a sentence, where a capital says nothing about the word.
_OPENING_VOTE = 1 / 64
_OPENERS = frozenset((START, ":", ',"'))


class NewText(NamedTuple):
    """What some files hold that has not been learned before."""

    counts: Counts
    sentences: list[str]
    held_sentences: list[str]  # these are not new, and the user has deleted nothing of them
    fingerprints: Fingerprints  # of all the files' sentences, new or not


class CountBatch:
    """Text on its way into the profile: either typed text, or files."""

    def __init__(
        self, lexicon: Lexicon, is_added: Callable[[str], bool], keeps_sentences: bool = False
    ) -> None:
        self.sentences: list[str] = []  # those that may be stored, if it ``keeps_sentences``
        self._keeps_sentences = keeps_sentences
        self._lexicon = lexicon
        self._vetting = Vetting(lexicon)
        self._is_added = is_added
        self._ids = {GAP: 0, START: 1}  # in order of appearance
        self._stream = array("i")
        self._judged: dict[tuple[str, bool], int] = {}  # (spelling, opens a sentence) -> id
        self._written: Counter[tuple[str, bool]] = Counter()
        self._file: Fingerprinter | None = None
        self._tail = ""  # the end of what was last read from that file
        self._fingerprints: list[int] = []  # for each sentence
        self._numbered: dict[int, str] = {}  # the files' ``sentences``, by their numbers
        self._file_starts: list[int] = []  # the number of each file's first sentence

    def __len__(self) -> int:
        """How many words and marks have been read."""
        return len(self._stream)

    def read_typed(self, text: str, typed: Iterable[tuple[int, int]] | None = None) -> None:
        """Take in whole lines, or only the ``typed`` stretches of them."""
        self._take(text, typed)

    def read_stored(self, sentences: Iterable[str]) -> None:
        """Take in sentences that the profile holds. Their words are not judged again."""
        for sentence in sentences:
            self._stream.extend(self._number(token.lower()) for token in self._tokens(sentence))

    def read(self, text: str, file: str = "", only: list[tuple[int, int]] | None = None) -> None:
        """Take in the next whole lines of a file, or ``only`` some stretches of them.

        The file is known by its full path.
        """
        if self._file is None or self._file.name != file:
            self._file, self._tail = Fingerprinter(file), ""
            self._file_starts.append(len(self._fingerprints))
        start, text = len(self._tail), self._tail + text  # a secret's label may be in the tail
        earlier = len(self.sentences)
        stretches = [(0, len(text) - start)] if only is None else only
        tokens = self._take(text, [(start + first, start + last) for first, last in stretches])
        self._tail = heading_after(text[:-_TAIL]) + text[-_TAIL:] + "\n"
        starts = [at for at, token in enumerate(tokens) if token == START]
        storable = {self._tokens(each): each for each in self.sentences[earlier:]}
        for first, stop in pairwise([*starts, len(tokens)]):
            own = tokens[first:stop]
            if sentence := storable.get((*own, START)) or storable.get(own):
                self._numbered[len(self._fingerprints)] = sentence
            self._fingerprints.append(self._file.next(own))

    def may_learn(self, word: str, *, opens_sentence: bool = False) -> bool:
        """Whether the word is neither misspelt nor like a key, or was added all the same."""
        key = word.lower()
        if self._is_added(key):
            return True
        if self._vetting.is_likely_misspelt(word, opens_sentence=opens_sentence):
            return False
        verdict = self._lexicon.general_verdict(word, opens_sentence=opens_sentence)
        is_listed = verdict in (Verdict.RIGHT, Verdict.RARE) or self._lexicon.is_in_model(key)
        return is_listed or not looks_random(word)

    def counts(self) -> Counts:
        """The n-grams of all that was read."""
        return self._ngrams()[0].summed()

    def new_text(self, learned: Fingerprints, known: Iterable[Counts]) -> NewText:
        """The files' n-grams and sentences, less those that were learned before.

        A file that was ``learned`` under its name gives only the sentences that it has gained. A
        copy, a moved file, or one that was learned as it was typed is told by the ``known`` counts.
        """
        table, sentences = self._ngrams()
        fingerprints = np.array(self._fingerprints, FINGERPRINT)[sentences]
        is_new = ~np.isin(fingerprints, learned)
        is_held = np.zeros(len(table), bool)
        for counts in known:
            is_held |= counts.holds(table)
        firsts = sentences.searchsorted(self._file_starts).tolist()
        for rows in (slice(*edges) for edges in pairwise([*firsts, len(table)])):
            held = is_held[rows]
            least = _COPY_SHARE * len(held) if len(held) >= _LONG_FILE_WORDS else len(held)
            if is_new[rows].all() and held.sum() >= least:
                is_new[rows] = np.isin(sentences[rows], sentences[rows][~held])
        new = self._texts(np.unique(sentences[is_new]))
        still_held = self._texts(np.setdiff1d(sentences, sentences[is_new | ~is_held]))
        return NewText(table.part(is_new), new, still_held, np.unique(fingerprints))

    def _texts(self, numbers: Ids) -> list[str]:
        """Those of the files' sentences with these numbers that may be stored."""
        return [self._numbered[number] for number in numbers.tolist() if number in self._numbered]

    def _take(self, text: str, typed: Iterable[tuple[int, int]] | None) -> tuple[str, ...]:
        """Add what may be learned of ``text`` to the stream, and return its tokens."""
        masks = tuple(masked_spans(text, typed))
        tokens = self._tokens(with_masks(text, masks))
        forms = list(zip(tokens, (before in _OPENERS for before in [START, *tokens]), strict=False))
        self._vetting.observe(forms)
        for form in forms:
            if form not in self._judged:
                self._judged[form] = self._judge(*form)
        self._written.update(forms)
        self._stream.extend(map(self._judged.__getitem__, forms))
        if self._keeps_sentences:
            self._take_sentences(text, masks)
        return tokens

    def _take_sentences(self, text: str, masks: Spans) -> None:
        """Keep each sentence of which nothing at all is left out."""
        tokeniser = self._lexicon.language.tokeniser
        for start, end in sentence_spans(text, tokeniser):
            if not touching(masks, start + 1, end - 1):
                sentence = " ".join(text[start:end].split())
                if is_storable(sentence, tokeniser, self._is_learned):
                    self.sentences.append(sentence)

    def _tokens(self, text: str) -> tuple[str, ...]:
        """The tokens of ``text``. A compound is split, since it is typed a part at a time."""
        spellings = self._lexicon.language.tokeniser.spellings(text)
        return (START, *(part for token in spellings for part in token.split("-")))

    def _is_learned(self, spelling: str, opening: bool) -> bool:
        if (spelling, opening) not in self._judged:
            self._judged[spelling, opening] = self._judge(spelling, opening)
        return self._judged[spelling, opening] != 0

    def _judge(self, spelling: str, opening: bool) -> int:
        """The token's id, or the gap's if it is not to be learned."""
        key = spelling.lower()
        is_kept = (
            self.may_learn(spelling, opens_sentence=opening) if is_word(key) else key != UNKNOWN
        )
        return self._number(key) if is_kept else 0

    def _number(self, key: str) -> int:
        if len(self._ids) < MAX_KEYS:
            return self._ids.setdefault(key, len(self._ids))
        return self._ids.get(key, 0)

    def _ngrams(self) -> tuple[Counts, Ids]:
        """A row for each word, in the order written, and the sentence that each row is from."""
        keys = sorted(self._ids)
        ranks = np.argsort([self._ids[key] for key in keys]).astype(np.int32)
        stream = ranks[np.array(self._stream, np.int32)]
        is_start = stream == keys.index(START)
        positions = np.flatnonzero(np.array([is_word(key) for key in keys])[stream])
        sentences = is_start.cumsum()[positions] - 1
        depths = positions - np.flatnonzero(is_start)[sentences]
        context = [
            np.where(back <= depths, stream.take(positions - back, mode="clip"), 0)
            for back in range(1, CONTEXT_KEYS + 1)
        ]
        spellings, votes = self._spellings(keys, ranks.tolist())
        rows = pack(context), stream[positions], np.ones(len(positions), np.float32)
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
