"""Tells a count list from prose or a table, and finds its columns.

A header settles it, if there is one (see ``listheaders``). Otherwise each documented arrangement
of the words and the count is tried on a sample. What fits none of them is not a list.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from foretype_builder.corpus.columns import OTHER_NAMES, TEXT_NAMES, plain_name
from foretype_builder.corpus.errors import RefusedError
from foretype_builder.corpus.listheaders import (
    LONGEST_PHRASE,
    MAX_HEADING_LINES,
    SENTENCE_MARK,
    has_list_name,
    shape_from_header,
)
from foretype_builder.corpus.listrows import (
    COUNT,
    SPACES,
    Row,
    Shape,
    cells_of,
    is_numeric,
    looks_like_total,
)
from foretype_builder.recipe import Layout

# The separators, in the order in which they are tried, and how many rows must fit for each row
# that does not. Prose seldom has tabs, but it always has spaces.
_FITTING_PER_MISFIT = {"\t": 1, ";": 2, "|": 2, ",": 2, ": ": 20, SPACES: 20}
_LONGEST_TAGGED_ROW = 10  # five words and their tags
_HIGHEST_RATING = 10
_LATEST_YEAR = 2100
_LONG_LIST = 20  # rows
_LONGEST_RANK = 18  # digits

# The names of columns in a table of texts.
_TABLE_NAMES = TEXT_NAMES | (OTHER_NAMES - {"id", "type"})
# The CLAWS tag set, which COCA uses, and the Penn Treebank's.
_TAG = re.compile(
    r"(?i)(?:appge|at1?|bcl|c(?:cb?|s[anwt]?|d)|d(?:a[12rt]?|b2?|d[12q]?\w*|t)|ex|f[ouw]|ge|"
    r"i[fiown]|jj[rtks]?|m[cdf]\w*|n[dnp]\w*|p[np]\w*|prp\$?|r[abeglprt]\w?|to|uh|v[bdhmv]\w{0,2}|"
    r"w(?:dt|p|rb)|xx|y|zz[12])\d*(?:[_@%].*)?"
)


@dataclass(frozen=True)
class _Arrangement:
    """The columns of a list with no header. Negative numbers count from the end of a row."""

    count: int
    words: slice


_WORDS_COUNT = _Arrangement(-1, slice(0, -1))  # as SRILM writes them
_COUNT_WORDS = _Arrangement(0, slice(1, None))  # as COCA and `uniq -c` do
_RANK_WORDS_COUNT = _Arrangement(-1, slice(1, -1))
_RANK_COUNT_WORDS = _Arrangement(1, slice(2, None))
_PREFIX_WORD_COUNT = _Arrangement(2, slice(0, 2))  # prefix,next_word,count
_WORDS_COUNT_ORDER = _Arrangement(-2, slice(0, -2))  # as a model's `ngrams` view does


def shape_of(sample: str, name: str, layout: Layout | None) -> Shape | None:
    """The shape of the list that ``sample`` starts, or None if it is not a list.

    ``sample`` is whole lines. If the user gave a ``layout``, what does not fit it is refused.
    """
    lines = sample.split("\n")
    # A total at the end would spoil the order of the counts, which is evidence for a list.
    while len(lines) > 2 and (looks_like_total(lines[-1]) or not lines[-1].strip()):
        lines.pop()
    tables = {
        separator: [cells_of(line, separator) for line in lines]
        for separator in _FITTING_PER_MISFIT
        if separator in sample
    }
    if layout != Layout.TAGGED:
        for separator, rows in tables.items():
            if shape := shape_from_header(rows, name, separator):
                return _with_case(shape, rows)
    for separator, rows in tables.items():
        if shape := _shape_from_rows(rows, name, separator, layout):
            return _with_case(shape, rows)
    if layout:
        raise RefusedError(
            f"It is not a count list in the layout {layout}.", option="Leave out --layout."
        )
    return None


def _with_case(shape: Shape, rows: list[Row]) -> Shape:
    """``shape``, noting whether all the words are in capitals. Tokens like <s> do not count."""
    entries = filter(None, map(shape.entry, rows[shape.heading_lines :]))
    letters = "".join(re.sub("<.*?>", "", phrase) for phrase, _ in entries)
    return replace(shape, is_upper_case=letters.isupper())


def _shape_from_rows(
    rows: list[Row], name: str, separator: str, layout: Layout | None
) -> Shape | None:
    """The shape of a list with no header, or with one whose names are unknown."""
    filled = [row for row in rows if any(row)]
    for arrangement in _arrangements(filled, layout):
        shape = Shape(name, separator, arrangement.count, arrangement.words)
        fitting = [
            row for row in filled if shape.entry(row) and _is_short_enough(row[arrangement.words])
        ]
        if not _are_enough(len(fitting), len(filled), separator):
            continue
        heading_lines = next(n for n, row in enumerate(rows) if _is_data(row, shape, fitting[0]))
        shape = replace(shape, heading_lines=heading_lines)
        if layout:
            return replace(shape, is_tagged=layout == Layout.TAGGED)
        if not _are_counted_phrases(fitting, shape, arrangement.words):
            continue
        if any(plain_name(cell) in _TABLE_NAMES for row in rows[:heading_lines] for cell in row):
            return None  # It is a table of short texts beside their ids or ratings.
        may_be_tagged = arrangement == _COUNT_WORDS and separator != SPACES
        return replace(shape, is_tagged=may_be_tagged and _have_tags(fitting))
    return None


def _arrangements(rows: list[Row], layout: Layout | None) -> Iterator[_Arrangement]:
    """The arrangements that ``rows`` may have, the likeliest first."""
    if layout == Layout.CSV:
        yield _PREFIX_WORD_COUNT
        return
    if _end_with_word_count(rows[len(rows) // 2 :]):  # The first half may hold titles.
        yield _WORDS_COUNT_ORDER
    firsts = [int(row[0]) for row in rows if row[0].isdecimal() and len(row[0]) <= _LONGEST_RANK]
    may_be_ranks = len(firsts) > max(1, len(rows) // 2) and all(a < b for a, b in pairwise(firsts))
    if may_be_ranks:
        yield _RANK_WORDS_COUNT
        yield _RANK_COUNT_WORDS
    are_ranks = may_be_ranks and firsts[:2] in ([0, 1], [1, 2])
    if layout or not are_ranks:  # A first column of 1, 2, ... holds counts only by --layout.
        yield _COUNT_WORDS
    yield _WORDS_COUNT


def _end_with_word_count(rows: list[Row]) -> bool:
    """True if the rows have words, a count, and then the number of those words."""
    orders_fit = all(row[-1] == str(_word_count(row[:-2])) for row in rows)
    return orders_fit and any(len(row) > 2 and COUNT.fullmatch(row[-2]) for row in rows)


def _word_count(cells: Row) -> int:
    return sum(len(cell.split()) for cell in cells)


def _is_short_enough(cells: Row) -> bool:
    """True if the cells have few enough words for an n-gram. Many cells may include tags."""
    may_have_tags = len(cells) > _LONGEST_TAGGED_ROW / 2
    return _word_count(cells) <= (_LONGEST_TAGGED_ROW if may_have_tags else LONGEST_PHRASE)


def _are_enough(fitting: int, rows: int, separator: str) -> bool:
    """True if so many rows fit that the others could be titles, a header or mistakes."""
    allowed, least = fitting // _FITTING_PER_MISFIT[separator], 1
    if separator == SPACES:
        allowed += 1  # for a header
        least = 2  # "I have 2" alone is not a list.
    return fitting >= least and rows - fitting <= min(allowed, MAX_HEADING_LINES)


def _is_data(row: Row, shape: Shape, example: Row) -> bool:
    """True unless a row is a title or a header. A row with a faulty count is data, to be refused.

    ``example`` is a row that fits.
    """
    if shape.entry(row):
        return True
    could_be_header = has_list_name(row) or shape.separator == SPACES or len(row) == 2
    return len(row) == len(example) and all(row) and not could_be_header


def _are_counted_phrases(rows: list[Row], shape: Shape, word_columns: slice) -> bool:
    """True if rows that fit are a list, and not short sentences beside a label or a number."""
    entries = [entry for row in rows if (entry := shape.entry(row))]
    phrases = [phrase for phrase, _ in entries]
    counts = [count for _, count in entries]
    word_cells = [row[word_columns] for row in rows]
    if any(is_numeric(word_cells, column) for column in range(min(map(len, word_cells)))):
        return False  # With two columns of figures, it is not known which is the count.
    if not _are_ngrams(phrases) or not _are_counts(counts, phrases):
        return False
    if shape.separator != SPACES:
        return True
    # A few lines of notes may each end in a number or a year, so spaces need more evidence.
    is_sorted = counts == sorted(counts, reverse=True) or phrases == sorted(phrases)
    have_equal_lengths = len(set(map(len, rows))) == 1
    return is_sorted or have_equal_lengths or len(rows) >= _LONG_LIST or max(counts) > _LATEST_YEAR


def _are_ngrams(phrases: list[str]) -> bool:
    """True if the phrases have letters, seldom repeat, and are seldom punctuated as sentences."""
    has_letters = any(map(str.isalpha, "".join(phrases)))
    are_varied = len(set(phrases)) > len(phrases) / 2
    sentences = [phrase for phrase in phrases if SENTENCE_MARK.search(phrase)]
    return has_letters and are_varied and len(sentences) <= len(phrases) / 5


def _are_counts(numbers: list[int], phrases: list[str]) -> bool:
    """True unless the numbers are line numbers, labels of 0 and 1, or ratings beside reviews."""
    are_line_numbers = len(numbers) > 2 and all(b == a + 1 for a, b in pairwise(numbers))
    are_labels = numbers.count(0) > len(numbers) / 5
    remarks = [phrase for phrase in phrases if phrase == phrase.capitalize() and " " in phrase]
    are_ratings = max(numbers) <= _HIGHEST_RATING and len(remarks) > len(phrases) / 2
    return not (are_line_numbers or are_labels or are_ratings)


def _have_tags(rows: list[Row]) -> bool:
    """True if each row has a count, some words, and then as many part-of-speech tags.

    Some tags are words too ("at", "to"), so a list that could be either is refused.
    """
    if any(len(row) % 2 == 0 for row in rows):
        return False
    endings = {cell for row in rows for cell in row[len(row) // 2 + 1 :]}
    tags = [ending for ending in endings if _TAG.fullmatch(ending)]
    if len(tags) <= len(endings) / 3:
        return False
    has_tag_that_is_no_word = not all(map(str.isalpha, tags))
    if len(tags) >= 0.8 * len(endings) and has_tag_that_is_no_word:
        return True
    raise RefusedError(
        "It is a count list whose last columns could be words or part-of-speech tags.",
        "Give it a header that names them, such as count, word1, pos1.",
        "Give --layout counts or --layout tagged.",
    )
