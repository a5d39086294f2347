"""Ready-made lists of n-grams with their counts, as input beside or instead of text."""

import re
from collections import Counter
from functools import cache, partial

import numpy as np

from foretype.base.errors import ForetypeError
from foretype.model.schema import MAX_ORDER
from foretype.text.language import Language, language_for
from foretype.text.tokens import START, UNKNOWN, is_word
from foretype_builder.corpus.listrows import Shape
from foretype_builder.stages.arrays import NONE, Ints, Numbering, group_pairs, sums
from foretype_builder.stages.partition import Partitioned, file_list
from foretype_builder.stages.tokenise import Tally, figures_of
from foretype_builder.stages.workers import Scratch

MAX_ROWS = 20_000_000  # the lists' orders are reconciled in memory
MAX_TOTAL = 10**15  # of all the counts; sums in floating point are exact up to 9 * 10**15

_CLITIC = re.compile(r"(?i) (?=n['’]t\b|['’](?:s|m|d|ll|re|ve)\b)")  # COCA has "do n't"
# Tokens as a model's ``ngrams`` view writes them, and SRILM's, which the tokeniser would split.
_TAG = re.compile(
    r"<(?:s|unk|url|email|handle|hashtag|price|time|date|year|nth|num|code|caps|name|-[\w']+)>|,\""
)
_SYNONYMS = {"</s>": START, "<S>": START, "</S>": START, "<UNK>": UNKNOWN}


def check_limits(figures: Counter[str]) -> None:
    """Refuse lists whose ``figures`` so far are past the limits."""
    if figures["list_rows"] > MAX_ROWS:
        raise ForetypeError(f"Count lists may have at most {MAX_ROWS:,} rows. Drop the rarest.")
    if figures["list_total"] > MAX_TOTAL:
        raise ForetypeError(f"The counts may add up to at most {MAX_TOTAL:,}. Scale them down.")


def tokenise_list(scratch: Scratch, number: int, text: str, shape: Shape, code: str) -> Tally:
    """Leave a block's n-grams in the scratch folder as rows of forms, the last word first."""
    lines = text.split("\n")[:-1]
    forms = Numbering({START: 0})
    tokens_of = cache(partial(_tokens, language_for(code)))
    grams, counts = [], []
    for phrase, count in shape.entries(text):
        tokens = [form for run in _CLITIC.sub("", f" {phrase}").split() for form in tokens_of(run)]
        gram = [forms[form] for form in tokens[: -MAX_ORDER - 1 : -1]]
        if 0 in gram[1:]:
            del gram[gram.index(0, 1) + 1 :]
        if gram and count and phrase != START and not _CLITIC.match(f" {phrase}"):
            grams.append(gram + [NONE] * (MAX_ORDER - len(gram)))
            counts.append(count)
    total = Counter(list_total=sum(counts))
    check_limits(total)
    rows = np.array(grams, np.int32).reshape(-1, MAX_ORDER)
    scratch.save(f"tokens-{number}", (rows, np.array(counts, np.int64)))
    uses = sums(rows[rows != NONE], np.repeat(counts, (rows != NONE).sum(1)), len(forms))
    are_words = np.array(list(map(is_word, forms)))
    figures = figures_of(text) + Counter(lines_used=len(lines), list_rows=len(rows)) + total
    figures["words"] = int(np.sum(counts, where=are_words[rows[:, 0]]))
    totals = uses.astype(np.int64)
    every, longest = np.arange(len(forms)), max(map(len, lines), default=0)
    return Tally(0, every, every >= 0, list(forms), totals, totals, figures, longest)


def file_lists(scratch: Scratch, blocks: list[int], order: int) -> list[Partitioned]:
    """File the rows of all the lists' blocks.

    A row counts towards its shorter forms as well, which sums the orders that no list has. So
    that nothing counts twice, a row keeps only what the longer rows leave of its count.
    """
    words, _ = scratch.shared("plan")
    tables, counts = [], []
    for block in blocks:
        grams, listed = scratch.load(f"tokens-{block}")
        tables.append(np.append(words.ids[scratch.load(f"forms-{block}")], np.int32(NONE))[grams])
        counts.append(listed)
    own = _own_counts(np.concatenate(tables), np.concatenate(counts))
    partitioned = []
    for block, table in zip(blocks, tables, strict=True):
        count, own = own[: len(table)], own[len(table) :]
        partitioned.append(file_list(scratch, block, table[count > 0, :order], count[count > 0]))
    return partitioned


def _tokens(language: Language, run: str) -> list[str]:
    run = _SYNONYMS.get(run, run)
    if _TAG.fullmatch(run):
        return [run]
    # quanteda joins an n-gram's words with underscores.
    return language.tokeniser.spellings(run.replace("_", " "))


def _own_counts(grams: Ints, counts: Ints) -> Ints:
    """What is left of each row's count when the longer rows that end in it have had theirs."""
    lengths = (grams != NONE).sum(axis=1)
    suffixes = [grams[:, 0]]
    for column in grams.T[1:]:
        suffixes.append(group_pairs(suffixes[-1], column)[1])
    own = counts.copy()
    for length in range(MAX_ORDER - 1, 0, -1):
        suffix, here = suffixes[length - 1], lengths == length
        size = int(suffix.max(initial=0)) + 1
        longer = sums(suffix, own * (lengths > length), size)[suffix[here]]
        listed = sums(suffix[here], counts[here], size)[suffix[here]]
        own[here] = np.rint(counts[here] / listed * (listed - longer).clip(0))
    return own
