"""Tells a count list from text or a table, and finds its columns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from foretype_builder.corpus.columns import OTHER_NAMES, TEXT_NAMES, plain_name
from foretype_builder.corpus.errors import RefusedError
from foretype_builder.corpus.listrows import COUNT, SPACES, Shape, cells_of
from foretype_builder.recipe import Layout

MAX_HEADING_LINES = 20
LONGEST_PHRASE = 7  # words; a longer one is a sentence with a number beside it


_SEPARATORS = ("\t", ";", "|", ",", ": ", SPACES)
# How many rows must fit for each that does not. Prose seldom has tabs, and always spaces.
_FITTING_PER_OTHER = {"\t": 1, ": ": 20, SPACES: 20}
_NUMBER = re.compile(r"[-+]?[\d.,]*\d(?:[Ee][-+]?\d+)?%?")
_SENTENCE = re.compile(r"[^\W\d_]{2}[!?]| [^\W\d_]{3,}\.$|[^\W\d_], ")

# Columns' names. Of several that could be the count, the earliest pattern here wins.
_COUNT_NAMES = [
    re.compile(names)
    for names in (
        r"(?:(?:n?_?gram|word|match|raw|total|term|abs\w*)_?)?(?:counts?|freq(?:uenc(?:y|ies))?)",
        r"freq_?count|cnt|occurr?ences|hits|times|total|tf|anzahl|häufigkeit|частота|n|f",
    )
]
_PREFIX_NAME = re.compile(
    r"prefix|context|history|lead\w*|prev\w*|first_?(?:words|terms)|base|input"
)
_WORDS_NAME = re.compile(
    r"(?:(?:next|last|first|second|third|fourth|fifth|predicted)_?)?"
    r"(?:w|v|x|word|term|token|phrase|feature|(?:n|\d|uni|bi|tri|quad|four|five)?_?gram)s?_?\d?|"
    r"next|prediction|pred|follower|suffix|target|word_?form|wort|слово"
)
_TABLE_NAMES = TEXT_NAMES | OTHER_NAMES - {"id", "type"}
_OTHER_NAME = re.compile(r"|rank|id|index|pos\d?|tag\d?|part_of_speech|group|order")
# The CLAWS tag set, which COCA uses, and the Penn Treebank's.
_TAG = re.compile(
    r"(?i)(?:appge|at1?|bcl|c(?:cb?|s[anwt]?|d)|d(?:a[12rt]?|b2?|d[12q]?\w*|t)|ex|f[ouw]|ge|"
    r"i[fiown]|jj[rtks]?|m[cdf]\w*|n[dnp]\w*|p[np]\w*|prp\$?|r[abeglprt]\w?|to|uh|v[bdhmv]\w{0,2}|"
    r"w(?:dt|p|rb)|xx|y|zz[12])\d*(?:[_@%].*)?"
)


def names_a_list(names: Sequence[str]) -> bool:
    """Whether columns with these names are a count list's."""
    keys = list(map(plain_name, names))
    return _count_column(keys) is not None and any(map(_WORDS_NAME.fullmatch, keys))


def shape_of(sample: str, name: str, layout: Layout | None) -> Shape | None:
    """The shape of the list that ``sample`` starts, or None if it is no list.

    ``sample`` is whole lines. With a ``layout``, it is a list or it is refused.
    """
    lines = sample.split("\n")
    for find in (_by_header, _by_rows):
        for separator in filter(sample.__contains__, _SEPARATORS):
            rows = [cells_of(line, separator) for line in lines]
            if shape := find(rows, Shape(name, separator, 0, ()), layout):
                entries = filter(None, map(shape.entry, rows[shape.heading_lines :]))
                letters = "".join(re.sub("<.*?>", "", phrase) for phrase, _ in entries)
                return replace(shape, is_shouted=letters.isupper())
    if layout:
        raise RefusedError(
            f"It is not a count list in the layout {layout}.", option="Leave out --layout."
        )
    return None


def _by_header(rows: list[list[str]], shape: Shape, layout: Layout | None) -> Shape | None:
    """A list whose header names its columns. Columns of other things are passed over."""
    for number, header in enumerate(rows[:MAX_HEADING_LINES], 1):
        keys = list(map(plain_name, header))
        if len(keys) < 2 or (count := _count_column(keys)) is None or layout == Layout.TAGGED:
            continue
        body = [row for row in rows[number:] if any(row)]
        if body and all(len(row) == len(keys) + 1 and row[0].isdigit() for row in body):
            keys, count = ["", *keys], count + 1  # R gives its row numbers no heading
        if not body or (shape.separator == SPACES and any(len(row) != len(keys) for row in body)):
            return None
        prefixes = [i for i, key in enumerate(keys) if _PREFIX_NAME.fullmatch(key)]
        texts = [i for i in range(len(keys)) if i != count and not _is_numeric(body, i)]
        words = [i for i in texts if _WORDS_NAME.fullmatch(keys[i])]
        if [keys[i] for i in words] == ["next_word"] and not prefixes and len(texts) > 1:
            raise RefusedError(
                "It is a count list with the column next_word, but no prefix.",
                "Name that column prefix.",
            )
        if all(keys[i][-1].isdigit() for i in words):
            words.sort(key=keys.__getitem__)
        elif words[1:] and (whole := [i for i in words if _is_whole(keys[i], body, i)]):
            prefixes, words = [], whole[-1:]  # the other columns repeat its parts
        if not words:
            words = [i for i in texts if i not in prefixes and not _OTHER_NAME.fullmatch(keys[i])]
            if len(words) > 1 and OTHER_NAMES.intersection(keys[i] for i in words):
                return None
            if not _COUNT_NAMES[0].fullmatch(keys[count]) or not _are_phrases(body, words):
                continue
        shape = replace(shape, count=count, words=(*prefixes, *words), heading_lines=number)
        if any(map(shape.entry, body)):
            return shape
        if _is_numeric(body, count):
            raise RefusedError(
                f"It is a list whose column {keys[count]} has shares or scores, not counts.",
                "Scale them to whole numbers.",
            )
    return None


def _by_rows(rows: list[list[str]], shape: Shape, layout: Layout | None) -> Shape | None:
    """A list with no header, or an unknown one: a count before or after the words."""
    filled = [row for row in rows if any(row)]
    for count, words in _arrangements(filled, layout):
        shape = replace(shape, count=count, words=words)
        fitting = [row for row in filled if shape.entry(row) and _is_ngram(row[words])]
        others = len(filled) - len(fitting)
        allowed = len(fitting) // _FITTING_PER_OTHER.get(shape.separator, 2)
        allowed += shape.separator == SPACES  # a header
        if (
            others > min(MAX_HEADING_LINES, allowed)
            or len(fitting) < (shape.separator == SPACES) + 1
        ):
            continue
        if not layout and not _are_counted_phrases(fitting, shape):
            continue
        # Titles and a header are passed over, but not a first row whose count is faulty.
        heading = next(i for i, row in enumerate(rows) if _is_data(row, shape, fitting[0]))
        if not layout and any(plain_name(x) in _TABLE_NAMES for row in rows[:heading] for x in row):
            return None  # short texts beside their ids or ratings
        is_tagged = layout == Layout.TAGGED or (
            not layout and count == 0 and shape.separator != SPACES and _have_tags(fitting)
        )
        return replace(shape, heading_lines=heading, is_tagged=is_tagged)
    return None


def _arrangements(rows: list[list[str]], layout: Layout | None) -> Iterator[tuple[int, slice]]:
    """Where the count and the words may be, the likeliest first."""
    body = rows[len(rows) // 2 :]
    if layout == Layout.CSV:
        yield 2, slice(0, 2)
        return
    if all(row[-1] == str(len(" ".join(row[:-2]).split())) for row in body) and any(
        COUNT.fullmatch(row[-2]) for row in body if row[2:]
    ):
        yield -2, slice(0, -2)  # the view of a model's n-grams, whose last column is the order
    firsts = [int(row[0]) for row in rows if row[0].isdecimal() and len(row[0]) < 19]
    is_ranked = len(firsts) > max(1, len(rows) // 2) and all(a < b for a, b in pairwise(firsts))
    if is_ranked:
        yield -1, slice(1, -1)
        yield 1, slice(2, None)
    if not is_ranked or firsts[:2] not in ([0, 1], [1, 2]) or layout:
        yield 0, slice(1, None)
    yield -1, slice(0, -1)


def _is_ngram(cells: list[str]) -> bool:
    return sum(len(cell.split()) for cell in cells) <= (10 if len(cells) > 5 else LONGEST_PHRASE)


def _are_counted_phrases(rows: list[list[str]], shape: Shape) -> bool:
    """Whether rows that fit are a list, and not short sentences beside a label or a number."""
    entries = [entry for row in rows if (entry := shape.entry(row))]
    phrases = [phrase for phrase, _ in entries]
    if sum(bool(_SENTENCE.search(phrase)) for phrase in phrases) > len(rows) / 5:
        return False
    assert isinstance(shape.words, slice)
    cells = [row[shape.words] for row in rows]
    if any(_is_numeric(cells, index) for index in range(min(map(len, cells)))):
        return False  # a second column of figures, so it is not known which is the count
    if not any(map(str.isalpha, "".join(phrases))) or 2 * len({*phrases}) <= len(rows):
        return False
    counts = [count for _, count in entries]
    is_numbering = len(counts) > 2 and all(b == a + 1 for a, b in pairwise(counts))
    if is_numbering or counts.count(0) > len(counts) / 5:  # line numbers, or labels
        return False
    sentences = sum(phrase == phrase.capitalize() and " " in phrase for phrase in phrases)
    if max(counts) <= 10 and sentences > len(rows) / 2:  # remarks beside their ratings
        return False
    if shape.separator != SPACES:
        return True
    # Nothing but spaces marks these as lists, so they must also be sorted, or uniform.
    is_sorted = counts == sorted(counts, reverse=True) or phrases == sorted(phrases)
    return is_sorted or len(rows) >= 20 or len({*map(len, rows)}) == 1 or max(counts) > 2100


def _is_data(row: list[str], shape: Shape, example: list[str]) -> bool:
    if shape.entry(row):
        return True
    keys = list(map(plain_name, row))
    is_header = _count_column(keys) is not None or any(map(_WORDS_NAME.fullmatch, keys))
    is_header |= shape.separator == SPACES or len(row) == 2 or not all(row)
    return len(row) == len(example) and not is_header


def _have_tags(rows: list[list[str]]) -> bool:
    """Whether the words after each count are followed by as many parts of speech."""
    if any(len(row) % 2 == 0 for row in rows):
        return False
    endings = {cell for row in rows for cell in row[len(row) // 2 + 1 :]}
    tags = [ending for ending in endings if _TAG.fullmatch(ending)]
    if len(tags) <= len(endings) / 3:
        return False
    if len(tags) >= 0.8 * len(endings) and not all(map(str.isalpha, tags)):
        return True
    raise RefusedError(
        "It is a count list whose last columns could be words or part-of-speech tags.",
        "Give it a header that names them, such as count, word1, pos1.",
        "Give --layout counts or --layout tagged.",
    )


def _count_column(keys: list[str]) -> int | None:
    found = (i for names in _COUNT_NAMES for i, key in enumerate(keys) if names.fullmatch(key))
    return next(found, None)


def _is_numeric(rows: list[list[str]], index: int) -> bool:
    figures = (row[index : index + 1] for row in rows)
    matches = (
        _NUMBER.fullmatch(cell) or COUNT.fullmatch(cell) for (cell,) in filter(None, figures)
    )
    return sum(map(bool, matches)) > 0.9 * len(rows)


def _is_whole(key: str, rows: list[list[str]], index: int) -> bool:
    """Whether a column holds whole n-grams."""
    cells = (cell for row in rows for cell in row[index : index + 1])
    return "gram" in key and any(" " in cell or "_" in cell for cell in cells)


def _are_phrases(rows: list[list[str]], indexes: list[int]) -> bool:
    """Whether columns of unknown names hold one phrase, or a word each."""
    cells = [row[index] for row in rows for index in indexes if index < len(row)]
    longest = LONGEST_PHRASE if len(indexes) == 1 else 1
    fit = [len(cell.split()) <= longest and not _SENTENCE.search(cell) for cell in cells]
    return sum(fit) > 0.9 * len(cells)
