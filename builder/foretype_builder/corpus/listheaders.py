"""Finds the columns of a count list from the names in its header."""

import re
from collections.abc import Sequence
from dataclasses import replace

from foretype_builder.corpus.columns import OTHER_NAMES, plain_name
from foretype_builder.corpus.errors import RefusedError
from foretype_builder.corpus.listrows import SPACES, Row, Shape, cell_at, is_numeric

MAX_HEADING_LINES = 20
LONGEST_PHRASE = 7  # words; a longer one is a sentence with a number beside it
SENTENCE_MARK = re.compile(r"[^\W\d_]{2}[!?]| [^\W\d_]{3,}\.$|[^\W\d_], ")

# The patterns below match a column's name as ``plain_name`` writes it.
_SURE_COUNT_NAME = re.compile(
    r"(?:(?:n?_?gram|word|match|raw|total|term|abs\w*)_?)?(?:counts?|freq(?:uenc(?:y|ies))?)"
)
_LIKELY_COUNT_NAME = re.compile(
    r"freq_?count|cnt|occurr?ences|hits|times|total|tf|anzahl|häufigkeit|частота|n|f"
)
_PREFIX_NAME = re.compile(
    r"prefix|context|history|lead\w*|prev\w*|first_?(?:words|terms)|base|input"
)
_WORDS_NAME = re.compile(
    r"(?:(?:next|last|first|second|third|fourth|fifth|predicted)_?)?"
    r"(?:w|v|x|word|term|token|phrase|feature|(?:n|\d|uni|bi|tri|quad|four|five)?_?gram)s?_?\d?|"
    r"next|prediction|pred|follower|suffix|target|word_?form|wort|слово"
)
_IGNORED_NAME = re.compile(r"|rank|id|index|pos\d?|tag\d?|part_of_speech|group|order")


def names_a_list(names: Sequence[str]) -> bool:
    """True if these columns include both a count and words, by their names."""
    keys = list(map(plain_name, names))
    return _count_column(keys) is not None and any(map(_WORDS_NAME.fullmatch, keys))


def has_list_name(row: Row) -> bool:
    """True if any cell is the name of a count or of words, so that the row may be a header."""
    keys = list(map(plain_name, row))
    return _count_column(keys) is not None or any(map(_WORDS_NAME.fullmatch, keys))


def shape_from_header(rows: list[Row], name: str, separator: str) -> Shape | None:
    """The shape of a list whose header names its count, or None if ``rows`` are not one.

    The header may stand below some titles. Columns of other things, such as ranks, are ignored.
    """
    for heading_lines, header in enumerate(rows[:MAX_HEADING_LINES], 1):
        body = [row for row in rows[heading_lines:] if any(row)]
        keys = _column_names(header, body)
        count = _count_column(keys)
        if len(header) < 2 or count is None or not body:
            continue
        if separator == SPACES and any(len(row) != len(keys) for row in body):
            return None  # Phrases have spaces too, so the header does not show their columns.
        words = _word_columns(keys, body, count)
        shape = Shape(name, separator, count, tuple(words))
        if any(map(shape.entry, body)):
            return replace(shape, heading_lines=heading_lines)
        if words and is_numeric(body, count):
            raise RefusedError(
                f"It is a list whose column {keys[count]} has shares or scores, not counts.",
                "Scale them to whole numbers.",
            )
    return None


def _column_names(header: Row, body: list[Row]) -> list[str]:
    """One name for each column. R numbers its rows, and gives that column no name."""
    keys = list(map(plain_name, header))
    has_row_numbers = all(len(row) == len(keys) + 1 and row[0].isdigit() for row in body)
    return ["", *keys] if has_row_numbers else keys


def _count_column(keys: list[str]) -> int | None:
    for pattern in (_SURE_COUNT_NAME, _LIKELY_COUNT_NAME):
        for column, key in enumerate(keys):
            if pattern.fullmatch(key):
                return column
    return None


def _word_columns(keys: list[str], body: list[Row], count: int) -> list[int]:
    """The columns that make up the n-gram, in its order. There are none in a table of prose."""
    texts = [each for each in range(len(keys)) if each != count and not is_numeric(body, each)]
    prefixes = [column for column, key in enumerate(keys) if _PREFIX_NAME.fullmatch(key)]
    words = [column for column in texts if _WORDS_NAME.fullmatch(keys[column])]
    if not words:
        others = [column for column in texts if column not in prefixes]
        words = _unnamed_word_columns(keys, body, others)
        return prefixes + words if words and _SURE_COUNT_NAME.fullmatch(keys[count]) else []
    if [keys[column] for column in words] == ["next_word"] and not prefixes and len(texts) > 1:
        raise RefusedError(
            "It is a count list with the column next_word, but no prefix.",
            "Name that column prefix.",
        )
    if all(keys[column][-1].isdigit() for column in words):  # as in word2, word1
        return prefixes + sorted(words, key=lambda column: keys[column])
    whole = [column for column in words if _holds_ngrams(keys[column], body, column)]
    if whole and len(words) > 1:  # The other columns repeat parts of the n-gram.
        return [whole[-1]]
    return prefixes + words


def _unnamed_word_columns(keys: list[str], body: list[Row], candidates: list[int]) -> list[int]:
    """Those columns with unknown names that hold one short phrase, or one word each."""
    columns = [column for column in candidates if not _IGNORED_NAME.fullmatch(keys[column])]
    if len(columns) > 1 and any(keys[column] in OTHER_NAMES for column in columns):
        return []
    longest = LONGEST_PHRASE if len(columns) == 1 else 1
    cells = [row[column] for row in body for column in columns if column < len(row)]
    short = [x for x in cells if len(x.split()) <= longest and not SENTENCE_MARK.search(x)]
    return columns if len(short) > 0.9 * len(cells) else []


def _holds_ngrams(key: str, body: list[Row], column: int) -> bool:
    """True if a column such as "trigram" has several words in a cell, and not just the third."""
    cells = (cell_at(row, column) for row in body)
    return "gram" in key and any(" " in cell or "_" in cell for cell in cells)
