"""Stage 2, tokenising: a block of text becomes an array of numbered forms.

A *form* is a word as it is spelt, or the key of any other token. Text repeats itself, so only the
distinct runs of non-spaces go through the tokeniser; array operations spread the result.
"""

import hashlib
from array import array
from collections import Counter
from dataclasses import dataclass, field
from itertools import compress, islice

import numpy as np

from foretype.text.language import Language, language_for
from foretype.text.tokens import START, is_word, with_stops
from foretype_builder.recipe import Recipe
from foretype_builder.stages.arrays import Ints, Mask, group_pairs, spans
from foretype_builder.stages.runs import repetitive_lines
from foretype_builder.stages.workers import Scratch

MAX_CACHED_RUNS = 700_000  # about 110 MB for each worker

_FIRST_BYTES = np.array([(1 << 8 * n) - 1 for n in range(8)] + [-1])
_MIXER = 0x2545F4914F6CDD1D


@dataclass
class Tally:
    """What one block held. Its tokens, as indexes into ``forms``, are in the scratch folder."""

    forms: list[str]
    counts: Ints
    inner_counts: Ints  # not at a sentence's start, where a capital says nothing of the word
    figures: Counter[str]
    longest_line: int = 0
    held_out: dict[str, list[str]] = field(default_factory=dict)


class Numbering(dict[str, int]):
    """Numbers strings in the order in which they are first looked up."""

    def __missing__(self, text: str) -> int:
        self[text] = number = len(self)
        return number

    def numbers(self, texts: list[str]) -> Ints:
        return np.fromiter(map(self.__getitem__, texts), np.int32, len(texts))


class _Runs(Numbering):
    """The runs that this process has met, with the numbered forms of each."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.forms = Numbering({START: 0})
        self._are_words = bytearray()
        self._tokens = array("i")
        self._ends = array("i", [0])

    def __missing__(self, run: str) -> int:
        self._tokens.extend(map(self.forms.__getitem__, self.language.tokeniser.forms(run)))
        self._ends.append(len(self._tokens))
        self[run] = number = len(self)
        return number

    def are_words(self) -> Mask:
        self._are_words.extend(map(is_word, islice(self.forms, len(self._are_words), None)))
        return np.array(self._are_words, bool)

    def tokens(self, text: str) -> Ints:
        """The numbered forms of ``text``, after a START and with no START twice in a row."""
        distinct, places = _distinct_runs(with_stops("\n" + text).encode())
        numbers = self.numbers(distinct)
        ends = np.array(self._ends)
        starts, lengths = ends[numbers], ends[numbers + 1] - ends[numbers]
        tokens: Ints = np.array(self._tokens)[spans(starts[places], lengths[places])]
        return np.delete(tokens, np.flatnonzero((tokens[1:] | tokens[:-1]) == 0))


def _distinct_runs(data: bytes) -> tuple[list[str], Ints]:
    """Runs of non-spaces, few of them twice; and which of them each run of ``data`` is.

    A run of up to 16 bytes is read as two integers, so that equal ones can be found by sorting.
    That is four times as fast as splitting the text and looking each run up.
    """
    padded = np.frombuffer(b" " + data + b" " * 16, np.uint8)
    edges = np.flatnonzero(np.diff(padded > ord(" "))) + 1
    starts, lengths = edges[::2], edges[1::2] - edges[::2]
    eights = np.ndarray(len(padded) - 7, "<i8", padded.data, strides=(1,))
    low = eights[starts] & _FIRST_BYTES.take(lengths, mode="clip")
    high = eights[starts + 8] & _FIRST_BYTES.take(lengths - 8, mode="clip")
    hashes = (low * _MIXER ^ high ^ low >> 29) * _MIXER >> 32 & 0xFFFFFFFF
    examples, places = group_pairs(lengths.clip(max=16), hashes)

    twins = examples[places]
    unlike = np.flatnonzero((low != low[twins]) | (high != high[twins]) | (lengths >= 16))
    places[unlike] = len(examples) + np.arange(len(unlike))
    chosen = np.concatenate([examples, unlike])
    with_ends = padded[spans(starts[chosen], lengths[chosen] + 1)]
    return np.maximum(with_ends, ord(" ")).tobytes().decode().split(" ")[:-1], places


_cache: list[_Runs] = []  # outlives a task, so that a worker's later blocks are quicker


def tokenise_block(scratch: Scratch, number: int, text: str, recipe: Recipe, code: str) -> Tally:
    """Tokenise the lines of ``text`` that the recipe samples and does not hold out."""
    lines = text.split("\n")[:-1]
    longest_line = max(map(len, lines))
    figures = figures_of(text)
    used, held_out = _select(lines, recipe, number)
    if not _cache or _cache[0].language.code != code or len(_cache[0]) > MAX_CACHED_RUNS:
        _cache[:] = [_Runs(language_for(code))]
    last = []  # repetitive lines go to the end, where the survey finds their tokens
    if repetitive := repetitive_lines(used):
        last = [line for line in used if line in repetitive]
        used = [line for line in used if line not in repetitive] + last
    tokens = _cache[0].tokens(text if used is lines else "\n".join([*used, ""]))
    scratch.save(f"repetitive-{number}", len(_cache[0].tokens("\n".join([*last, ""]))) - 1)

    counts = np.bincount(tokens)
    first_counts = np.bincount(tokens[1:][tokens[:-1] == 0], minlength=len(counts))
    present = counts > 0
    forms = list(compress(_cache[0].forms, present.tolist()))
    scratch.save(f"tokens-{number}", (np.cumsum(present, dtype=np.int32) - 1)[tokens])
    figures["lines_used"] = len(used)
    figures["words"] = int(counts[_cache[0].are_words()[: len(counts)]].sum())
    inner_counts = (counts - first_counts)[present]
    return Tally(forms, counts[present], inner_counts, figures, longest_line, held_out)


def figures_of(text: str) -> Counter[str]:
    """The figures of a block that do not depend on its tokens."""
    return Counter(characters=len(text), lines=text.count("\n"), stray_bytes=text.count("\ufffd"))


def forget_runs() -> None:
    """Free this process's cache, which later stages have no use for."""
    _cache.clear()


def _select(lines: list[str], recipe: Recipe, block: int) -> tuple[list[str], dict[str, list[str]]]:
    """The lines to count, and those held out for validation and testing.

    A line is held out by its content, so that no copy of it is counted.
    """
    held_out: dict[str, list[str]] = {}
    if recipe.validation or recipe.test:
        key = recipe.seed.to_bytes(8)
        digests = (hashlib.blake2b(x.strip().encode(), digest_size=4, key=key) for x in lines)
        lots = np.frombuffer(b"".join(d.digest() for d in digests), "<u4") / 2**32
        shares = np.digitize(lots, [recipe.validation, recipe.validation + recipe.test])
        validation, test, lines = (list(compress(lines, shares == share)) for share in range(3))
        held_out = {"validation": validation, "test": test}
    if recipe.sample < 1:
        lots = np.random.default_rng([recipe.seed, block]).random(len(lines))
        lines = list(compress(lines, lots < recipe.sample))
    return lines, held_out
