"""Tokenises a great deal of text by array operations, and asks the tokeniser only what is new.

No token spans white space, so the tokens of a *run* of non-spaces can be cached. Most new runs are
known words among known marks: "(London)," has the tokens of its *shape* "(zq),", with the word in
place of the stand-in.
"""

from array import array
from collections.abc import Callable
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from foretype.text.language import Language
from foretype.text.tokens import LINE_BREAKS, LONGEST_WORD, START, is_word
from foretype_builder.stages.arrays import Ints, Mask, Numbering, spans

Bytes = NDArray[np.uint8]  # UTF-8, with white space before the first run and after each

SLOT_BITS = 21  # so many slots take 50 MB
MAX_FORMS = 700_000  # about 100 MB
MAX_TOKENS = 10_000_000
BYTES_PER_PIECE = 1 << 18  # its arrays stay in the processor's cache

_STAND_IN = "zq"
_SPACE = ord(" ")
_KEY_BYTES = 16
_KEY_MASKS = (np.tri(_KEY_BYTES + 1, _KEY_BYTES, -1, np.uint8) * np.uint8(255)).view("<i8")
_MIXER = 0x2545F4914F6CDD1D


class TokenCache:
    """Numbers the forms that it meets. START is 0.

    A run's *entry* says where its tokens are stored: their start << 32 | how many they are.
    """

    def __init__(self, language: Language) -> None:
        self._language = language
        self.forms = [START, _STAND_IN]
        self._numbers = Numbering({START: 0, _STAND_IN: 1})
        self._are_words = bytearray([False, True])
        self._are_abbreviations = bytearray(2)
        self._are_reported = np.zeros(0, bool)
        self._tokens = array("i")
        self._slots = np.zeros((1 << SLOT_BITS, 3), np.int64)  # a run's two integers, and its entry

    @property
    def is_full(self) -> bool:
        return len(self.forms) > MAX_FORMS or len(self._tokens) > MAX_TOKENS

    def are_words(self, forms: Ints) -> Mask:
        answers: Mask = np.frombuffer(self._are_words, bool)[forms]
        return answers

    def report(self, forms: Ints) -> Mask:
        """Which of ``forms`` were in no earlier report."""
        growth = len(self.forms) - len(self._are_reported)
        self._are_reported = np.pad(self._are_reported, (0, growth))
        is_new = ~self._are_reported[forms]
        self._are_reported[forms] = True
        return is_new

    def tokens(self, text: str) -> Ints:
        """The numbered forms of ``text``, between STARTs and with no START twice in a row."""
        data = f"\n{text}\n".encode()
        for line_break in filter(str.isascii, LINE_BREAKS):  # the others stay inside runs
            data = data.replace(line_break.encode(), b" . ")
        pieces, start = [], 0
        while start < len(data) - 1:
            end = data.find(b" ", min(start + BYTES_PER_PIECE, len(data) - 1))
            piece = np.frombuffer(data, np.uint8)[start : end + 1]
            entries = self._entries(piece, *_stretches(piece > _SPACE), self._derive)
            pieces.append(self._stored(entries))
            start = end
        tokens = np.concatenate(pieces)
        return np.delete(tokens, np.flatnonzero((tokens[1:] | tokens[:-1]) == 0))

    def _entries(
        self, data: Bytes, starts: Ints, lengths: Ints, make: Callable[[Bytes], Ints]
    ) -> Ints:
        """The entries of some runs of ``data``. ``make`` gives those that the cache lacks.

        A short run is read as two integers, which hash to the one slot that it may have.
        """
        data = np.append(data, np.zeros(_KEY_BYTES, np.uint8))
        keys = np.ndarray(len(data) - _KEY_BYTES, f"V{_KEY_BYTES}", data.data, strides=(1,))[starts]
        low, high = (keys.view("<i8").reshape(-1, 2) & _KEY_MASKS.take(lengths, 0, mode="clip")).T
        slots = (low * _MIXER ^ high ^ low >> 29) * _MIXER >> 64 - SLOT_BITS
        known = self._slots.take(slots, axis=0)
        entries: Ints = known[:, 2]
        new = np.flatnonzero((low != known[:, 0]) | (high != known[:, 1]) | (lengths >= _KEY_BYTES))
        if len(new):
            entries[new] = make(_joined(data, starts[new], lengths[new]))
            self._slots[slots[new]] = np.column_stack([low[new], high[new], entries[new]])
        return entries

    def _derive(self, data: Bytes) -> Ints:
        """Entries for runs, from those of their shapes and words where that is sure to be right."""
        starts, lengths = _stretches(data > _SPACE)
        word_starts, word_lengths = _words(data)
        shapes = _shapes(data, word_starts, word_lengths)
        entries = self._entries(shapes, *_stretches(shapes > _SPACE), self._tokenise)
        tokens, sizes = self._stored(entries), entries & 0xFFFFFFFF
        words = self._stored(self._entries(data, word_starts, word_lengths, self._tokenise))

        # A stand-in that is no token of its own is part of something else, such as an address.
        stand_ins = np.flatnonzero(tokens == self._numbers[_STAND_IN])
        run_of_stand_in = np.arange(len(starts)).repeat(sizes)[stand_ins]
        run_of_word = starts.searchsorted(word_starts, "right") - 1
        word_counts = np.bincount(run_of_word, minlength=len(starts))
        fits = np.bincount(run_of_stand_in, minlength=len(starts)) == word_counts
        # An abbreviation's full stop ends no sentence, and a word that is too long is no word.
        fits[run_of_word[np.frombuffer(self._are_abbreviations, bool)[words]]] = False
        fits &= lengths <= LONGEST_WORD
        tokens[stand_ins[fits[run_of_stand_in]]] = words[fits[run_of_word]]

        entries = self._store(tokens, sizes)
        entries[~fits] = self._tokenise(_joined(data, starts[~fits], lengths[~fits]))
        return entries

    def _tokenise(self, data: Bytes) -> Ints:
        """Entries for runs, from the tokeniser."""
        distinct = Numbering()
        places = distinct.numbers(data.tobytes().decode().split(" ")[1:-1])
        by_run = list(map(self._language.tokeniser.forms, distinct))
        forms = list(chain.from_iterable(by_run))
        tokens = self._numbers.numbers(forms)
        numbers, firsts = np.unique(tokens, return_index=True)
        new = [forms[first] for first in firsts[numbers >= len(self.forms)].tolist()]
        self.forms += new
        self._are_words.extend(map(is_word, new))
        self._are_abbreviations.extend([f.lower() in self._language.abbreviations for f in new])
        return self._store(tokens, np.fromiter(map(len, by_run), np.int64, len(by_run)))[places]

    def _store(self, tokens: Ints, sizes: Ints) -> Ints:
        """Store the tokens of some runs, which have ``sizes`` of them, and return their entries."""
        starts: Ints = len(self._tokens) + sizes.cumsum() - sizes
        self._tokens.frombytes(tokens.tobytes())
        return starts << 32 | sizes

    def _stored(self, entries: Ints) -> Ints:
        return np.frombuffer(self._tokens, np.int32)[spans(entries >> 32, entries & 0xFFFFFFFF)]


def _stretches(mask: Mask) -> tuple[Ints, Ints]:
    """The start and the length of each stretch of True. ``mask`` begins and ends with False."""
    edges = np.flatnonzero(mask[1:] != mask[:-1])
    return edges[::2] + 1, edges[1::2] - edges[::2]


def _joined(data: Bytes, starts: Ints, lengths: Ints) -> Bytes:
    """Some stretches of ``data``, as runs. Each gets the byte after it, which becomes a space."""
    joined: Bytes = data[np.append(0, spans(starts, lengths + 1))]
    joined[np.append(0, np.cumsum(lengths + 1))] = _SPACE
    return joined


def _words(data: Bytes) -> tuple[Ints, Ints]:
    """The stretches of two or more ASCII letters, with any hyphens and apostrophes inside."""
    inside = (data | 0x20) - np.uint8(ord("a")) < 26
    inside[1:-1] |= ((data == ord("-")) | (data == ord("'")))[1:-1] & inside[:-2] & inside[2:]
    starts, lengths = _stretches(inside)
    return starts[lengths > 1], lengths[lengths > 1]


def _shapes(data: Bytes, word_starts: Ints, word_lengths: Ints) -> Bytes:
    """``data`` with a stand-in for each word, and 0 for each digit after a number's first two.

    Those two tell a year from another number.
    """
    shapes = data.copy()
    is_digit = data - np.uint8(ord("0")) < 10
    shapes[2:][is_digit[2:] & is_digit[1:-1] & is_digit[:-2]] = ord("0")
    shapes[word_starts], shapes[word_starts + 1] = _STAND_IN.encode()
    return np.delete(shapes, spans(word_starts + 2, word_lengths - 2))
