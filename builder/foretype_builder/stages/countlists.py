"""Ready-made lists of n-grams with their counts, as input beside or instead of text."""

import re
from collections import Counter

import numpy as np

from foretype.model.schema import MAX_ORDER
from foretype.text.language import Language
from foretype.text.tokens import START, is_word
from foretype_builder.corpus.listrows import Shape
from foretype_builder.stages.arrays import NONE, Ints, group_pairs, sums
from foretype_builder.stages.partition import MAX_COUNT, Partitioned, file_rows
from foretype_builder.stages.tokenise import Numbering, Tally, figures_of
from foretype_builder.stages.workers import Scratch

MAX_ROWS = 20_000_000  # the lists' orders are reconciled in memory

_CLITIC = re.compile(r"(?i) (?=n['’]t\b|['’](?:s|m|d|ll|re|ve)\b)")  # COCA has "do n't"


def tokenise_list(
    scratch: Scratch, number: int, text: str, shape: Shape, language: Language
) -> Tally:
    """Leave a block's n-grams in the scratch folder as rows of forms, the last word first."""
    lines = text.split("\n")[:-1]
    forms = Numbering({START: 0})
    grams, counts = [], []
    for phrase, count in shape.entries(text):
        tokens = [
            form
            for run in _CLITIC.sub("", f" {phrase}").split()
            for form in ([run] if run == START else language.tokeniser.spellings(run))
        ]
        gram = [forms[form] for form in tokens[: -MAX_ORDER - 1 : -1]]
        if 0 in gram[1:]:
            del gram[gram.index(0, 1) + 1 :]
        if gram and count and not _CLITIC.match(f" {phrase}"):
            grams.append(gram + [NONE] * (MAX_ORDER - len(gram)))
            counts.append(count)
    rows = np.array(grams, np.int32).reshape(-1, MAX_ORDER)
    scratch.save(f"tokens-{number}", (rows, np.array(counts, np.int64)))
    uses = sums(rows[rows != NONE], np.repeat(counts, (rows != NONE).sum(1)), len(forms))
    are_words = np.array(list(map(is_word, forms)))
    figures = figures_of(text) + Counter(lines_used=len(lines), list_rows=len(rows))
    figures["words"] = int(np.sum(counts, where=are_words[rows[:, 0]]))
    totals = uses.astype(np.int64)
    return Tally(list(forms), totals, totals, figures, max(map(len, lines), default=0))


def file_lists(scratch: Scratch, blocks: list[int], order: int) -> list[Partitioned]:
    """File the rows of all the lists' blocks.

    A row counts towards its shorter forms as well, which sums the orders that no list has. So
    that nothing counts twice, a row keeps only what the longer rows leave of its count.
    """
    words, plan = scratch.load("plan")
    tables, counts = [], []
    for block in blocks:
        grams, listed = scratch.load(f"tokens-{block}", last_use=True)
        tables.append(np.append(words.ids[scratch.load(f"forms-{block}")], np.int32(NONE))[grams])
        counts.append(listed)
    own = _own_counts(np.concatenate(tables), np.concatenate(counts))
    partitioned = []
    for block, table in zip(blocks, tables, strict=True):
        count, own = own[: len(table)], own[len(table) :]
        copies = -(-count // MAX_COUNT)  # none for 0; several for more than a row can hold
        rows = np.column_stack([table[:, :order], count // np.maximum(copies, 1) * 4])
        partitioned.append(
            file_rows(scratch, block, rows.repeat(copies, 0).astype(np.int32), words, plan)
        )
    return partitioned


def _own_counts(grams: Ints, counts: Ints) -> Ints:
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
        own[here] = np.rint(counts[here] * (1 - longer / listed).clip(0))
    return own
