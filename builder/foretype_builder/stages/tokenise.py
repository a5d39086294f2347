"""Stage 2, tokenising: a block of text becomes an array of numbered forms.

A *form* is a word as it is spelt, or the key of any other token.
"""

import hashlib
import os
from collections import Counter
from dataclasses import dataclass, field
from itertools import compress

import numpy as np

from foretype.text.language import language_for
from foretype_builder.stages.arrays import Ints, Mask, run_numbers
from foretype_builder.stages.runs import repetitive_lines
from foretype_builder.stages.tokencache import TokenCache
from foretype_builder.stages.workers import Scratch


@dataclass(frozen=True)
class Sampling:
    """The recipe's shares of the lines. Without the recipe, a worker starts on few imports."""

    sample: float = 1.0
    validation: float = 0.0
    test: float = 0.0
    seed: int = 0


@dataclass
class Tally:
    """What one block held. Its tokens, as indexes into ``forms``, are in the scratch folder.

    A worker numbers forms in its own way, and spells each out only when it first reports it.
    """

    worker: int
    forms: Ints
    is_new: Mask
    new_forms: list[str]
    counts: Ints
    inner_counts: Ints  # not at a sentence's start, where a capital says nothing of the word
    figures: Counter[str]
    longest_line: int = 0
    held_out: dict[str, list[str]] = field(default_factory=dict)


_caches: dict[Scratch, TokenCache] = {}  # at most one, which outlives the tasks of its build


def tokenise_block(scratch: Scratch, number: int, text: str, how: Sampling, code: str) -> Tally:
    """Tokenise the lines of ``text`` that are sampled and not held out."""
    if scratch not in _caches or _caches[scratch].is_full:
        _caches.clear()
        _caches[scratch] = TokenCache(language_for(code))
    cache = _caches[scratch]
    lines = text.split("\n")[:-1]
    used, held_out = _select(lines, how, number)
    last = []  # repetitive lines go to the end, where the survey finds their tokens
    if repetitive := repetitive_lines(used):
        last = [line for line in used if line in repetitive]
        used = [line for line in used if line not in repetitive] + last
    tokens = cache.tokens(text if used is lines else "\n".join([*used, ""]))
    scratch.save(f"repetitive-{number}", len(cache.tokens("\n".join([*last, ""]))) - 1)

    counts = np.bincount(tokens)
    forms = np.flatnonzero(counts > 0)
    tokens, counts = run_numbers(counts > 0).take(tokens), counts[forms]
    scratch.save(f"tokens-{number}", tokens)
    first_counts = np.bincount(tokens[np.flatnonzero(tokens[:-1] == 0) + 1], minlength=len(forms))
    is_new = cache.report(forms)
    words = int(counts[cache.are_words(forms)].sum())
    return Tally(
        worker=os.getpid(),
        forms=forms,
        is_new=is_new,
        new_forms=[cache.forms[form] for form in forms[is_new].tolist()],
        counts=counts,
        inner_counts=counts - first_counts,
        figures=figures_of(text) + Counter(lines_used=len(used), words=words),
        longest_line=max(map(len, lines)),
        held_out=held_out,
    )


def figures_of(text: str) -> Counter[str]:
    """The figures of a block that do not depend on its tokens."""
    return Counter(characters=len(text), lines=text.count("\n"), stray_bytes=text.count("\ufffd"))


def forget_cache(_: Scratch) -> None:
    """Free this process's cache, which later stages have no use for."""
    _caches.clear()


def _select(lines: list[str], how: Sampling, block: int) -> tuple[list[str], dict[str, list[str]]]:
    """The lines to count, and those held out for validation and testing.

    A line is held out by its content, so that no copy of it is counted.
    """
    held_out: dict[str, list[str]] = {}
    if how.validation or how.test:
        key = how.seed.to_bytes(8)
        digests = (hashlib.blake2b(x.strip().encode(), digest_size=4, key=key) for x in lines)
        lots = np.frombuffer(b"".join(d.digest() for d in digests), "<u4") / 2**32
        shares = np.digitize(lots, [how.validation, how.validation + how.test])
        validation, test, lines = (list(compress(lines, shares == share)) for share in range(3))
        held_out = {"validation": validation, "test": test}
    if how.sample < 1:
        lots = np.random.default_rng([how.seed, block]).random(len(lines))
        lines = list(compress(lines, lots < how.sample))
    return lines, held_out
