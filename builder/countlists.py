"""Ready-made lists of n-grams with their counts, as input beside or instead of text."""

import csv
import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from builder.arrays import NONE, Ints, group_pairs, sums
from builder.partition import MAX_COUNT, Filed, file_rows
from builder.recipe import Layout
from builder.tokenise import Numbering, Tally, figures_of
from builder.workers import Scratch
from foretype.errors import ForetypeError
from foretype.language import Language
from foretype.model.schema import MAX_ORDER
from foretype.tokens import START, is_word

MAX_ROWS = 20_000_000  # the lists' orders are reconciled in memory
MAX_HEADING_LINES = 20

_COUNT = r"\d{1,3}(?:[,.\u00a0\u202f ]\d{3})++|\d++(?:\.0)?"
_TABBED_ROW = re.compile(rf' *"?(?:{_COUNT})"? *(?:\t *\S+ *)+\t*')
_CSV_HEADER = re.compile(r'(?i) *"?prefix"? *([,;\t]) *"?next[_ ]word"? *\1 *"?count"?[\s,;]*')
_CSV_ROW = re.compile(r'(?:"[^"]*"|[^,]*),(?:"[^"]+"|[^,\s]+),\d+')
# The CLAWS tag set, which COCA uses, and the Penn Treebank's.
_TAG = re.compile(
    r"(?i)(?:appge|at1?|bcl|c(?:cb?|s[anwt]?|d)|d(?:a[12rt]?|b2?|d[12q]?\w*|t)|ex|f[ouw]|ge|i[fiowon]|"
    r"jj[rtks]?|m[cdf]\w*|n[dnp]\w*|p[np]\w*|prp\$?|r[abeglprt]\w?|to|uh|v[bdhmv]\w{0,2}|w(?:dt|p|rb)|"
    r"xx|y|zz[12])\d*(?:[_@%].*)?"
)
_CLITIC = re.compile(r"(?i) (?=n['’]t\b|['’](?:s|m|d|ll|re|ve)\b)")  # COCA has "do n't"


def layout_of(sample: str, name: str) -> Layout:
    """What a file holds, told from its first lines. An ambiguous one is refused."""
    lines = [line for line in sample.split("\n")[:-1] if line.strip("\t ,;")]
    if any(map(_CSV_HEADER.fullmatch, lines[:MAX_HEADING_LINES])):
        return Layout.CSV
    if lines and all(map(_CSV_ROW.fullmatch, lines)):
        raise ForetypeError(
            f"{name} could be prefix,next_word,count rows without their header, or text. "
            "Give --layout csv or --layout text."
        )
    rows = [line.strip().split("\t")[1:] for line in lines if _TABBED_ROW.fullmatch(line)]
    if not rows or len(lines) - len(rows) > min(MAX_HEADING_LINES, len(rows)):
        return Layout.TEXT
    if any(len(row) % 2 for row in rows):
        return Layout.COUNTS
    endings = {field.strip() for row in rows for field in row[len(row) // 2 :]}
    tags = [ending for ending in endings if _TAG.fullmatch(ending)]
    if len(tags) <= len(endings) / 3:
        return Layout.COUNTS
    if len(tags) >= 0.8 * len(endings) and not all(map(str.isalpha, tags)):
        return Layout.TAGGED
    raise ForetypeError(
        f"In {name}, the last columns could be words or part-of-speech tags. "
        "Give --layout counts or --layout tagged."
    )


def without_heading(text: str, layout: Layout) -> str:
    """A list's first block, from its first row on."""
    lines = text.split("\n", MAX_HEADING_LINES)
    for index, line in enumerate(lines[:MAX_HEADING_LINES]):
        if layout == Layout.CSV and _CSV_HEADER.fullmatch(line):
            return "\n".join(lines[index + 1 :])
        if layout != Layout.CSV and _TABBED_ROW.fullmatch(line):
            return "\n".join(lines[index:])
    return text


def tokenise_list(
    scratch: Scratch, number: int, text: str, layout: Layout, name: str, language: Language
) -> Tally:
    """Leave a block's n-grams in the scratch folder as rows of forms, the last word first."""
    lines = text.split("\n")[:-1]
    forms = Numbering({START: 0})
    grams, counts = [], []
    for phrase, count in _entries(lines, layout, name):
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


def file_lists(scratch: Scratch, blocks: list[int], order: int) -> list[Filed]:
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
    filed = []
    for block, table in zip(blocks, tables, strict=True):
        count, own = own[: len(table)], own[len(table) :]
        copies = -(-count // MAX_COUNT)  # none for 0; several for more than a row can hold
        rows = np.column_stack([table[:, :order], count // np.maximum(copies, 1) * 4])
        filed.append(
            file_rows(scratch, block, rows.repeat(copies, 0).astype(np.int32), words, plan)
        )
    return filed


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


def _entries(lines: list[str], layout: Layout, name: str) -> Iterator[tuple[str, int]]:
    """Each row's words and count."""
    lines = [line for line in lines if line.strip("\t ,;")]
    if layout == Layout.CSV:
        # The count is last, so the mark before it is the separator, whichever a program chose.
        mark = re.search(r'([,;\t]) *"?\d[\d,. ]*"?[\s,;]*$', lines[0]) if lines else None
        rows = csv.reader(lines, delimiter=mark[1] if mark else ",", skipinitialspace=True)
    else:
        rows = csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    try:
        for row in rows:
            while row and not row[-1].strip():
                row.pop()
            count, words = (row[-1], row[:-1]) if layout == Layout.CSV else (row[0], row[1:])
            count = count.strip('" ')
            fits = len(words) == 2 if layout == Layout.CSV else bool(words)
            is_paired = layout != Layout.TAGGED or len(words) % 2 == 0
            if not (fits and is_paired and re.fullmatch(_COUNT, count) and len(count) < 18):
                raise csv.Error
            words = words[: len(words) // 2] if layout == Layout.TAGGED else words
            yield " ".join(words), int(re.sub(r"\.0$|\D", "", count))
    except (csv.Error, IndexError):
        expected = "prefix,next_word,count" if layout == Layout.CSV else "a count, then words"
        raise ForetypeError(
            f"{name} has a row that is not {expected}: {lines[rows.line_num - 1][:60]!r}"
        ) from None
