"""Which column of a table, or which field of JSON records, holds the prose."""

import html
import re
from collections.abc import Sequence

from foretype_builder.corpus import markup
from foretype_builder.corpus.errors import RefusedError

TEXT_NAMES = frozenset(
    [
        "text",
        "body",
        "content",
        "message",
        "msg",
        "sentence",
        "comment",
        "review",
        "tweet",
        "post",
        "utterance",
        "sms",
    ]
)
SENDER_NAMES = ("sender_name", "sender", "from", "author", "username", "user")
OTHER_NAMES = frozenset(
    ["id", "label", "date", "time", "timestamp", "title", "name", "rating", "category", "type"]
)
LEAST_PROSE_SHARE = 0.25  # of a column's cells; many messages are a word or two
MOST_LISTED = 30

_WORD = re.compile(r"(?<![\w/@.=-])[^\W\d_][^\W\d_]*(?:['’-][^\W\d_]+)*(?![\w/@=]|\.\w)")
_UNSPACED_SCRIPT = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u4e00-\u9fff]{6}")
_TAG = re.compile(r"(?i)<(?:br\s*/?|/(?:p|div|a|b|i|li|span|em|strong))>")
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|nbsp|#\d{1,7}|#x[\da-fA-F]{1,6});")


def plain_name(name: str) -> str:
    """A column's name as it is compared: "Next Word" and "next.word" are "next_word"."""
    return re.sub(r"[\s._-]+", "_", name.strip().lower())


def is_prose(cell: str) -> bool:
    """Whether a cell reads like a sentence, unlike a label, a name, a date or an address."""
    cell = cell[:300].strip()
    words = _WORD.findall(cell)
    if len(words) < 3 or 2 * sum(map(len, words)) < len(cell):
        return bool(_UNSPACED_SCRIPT.search(cell))
    return cell.endswith((".", "!", "?")) or not all(word.istitle() for word in words)


def find_columns(names: Sequence[str], wanted: Sequence[str]) -> list[int]:
    """Those of the ``wanted`` columns that there are, by their names or else their numbers."""
    indexes = {str(index + 1): index for index in range(len(names))}
    indexes |= {plain_name(name): index for index, name in reversed(list(enumerate(names)))}
    found = (indexes[key] for key in map(plain_name, wanted) if key in indexes)
    return list(dict.fromkeys(found))


def choose_columns(
    names: Sequence[str], rows: Sequence[Sequence[str]], wanted: Sequence[str], kind: str
) -> list[int]:
    """The ``wanted`` columns or, with none, the one column of prose in a sample of ``rows``.

    ``kind`` is the format's name, such as "a table", for a refusal.
    """
    if wanted:
        if chosen := find_columns(names, wanted):
            return chosen
        raise RefusedError(
            f"It is {kind} with no column {' or '.join(wanted)}.",
            option=f"Give --column with one of: {_listed(names)}.",
        )
    chosen = []
    for index, key in enumerate(map(plain_name, names)):
        cells = [row[index] for row in rows if index < len(row) and row[index].strip()]
        is_named = key in TEXT_NAMES and (not rows or any(map(_WORD.search, cells)))
        if is_named or sum(map(is_prose, cells)) > LEAST_PROSE_SHARE * len(cells):
            chosen.append(index)
    if len(chosen) == 1 or len(names) == 1:
        return chosen or [0]
    step = "Copy the text that you want into a plain text file, and choose that."
    if chosen:
        listed = _listed([names[index] for index in chosen])
        reason = f"It is {kind} with several columns of prose: {listed}."
        raise RefusedError(reason, step, "Choose with --column NAME.")
    raise RefusedError(
        f"It is {kind} with no column of prose. Its columns are: {_listed(names)}.",
        step,
        "Choose one with --column NAME, or give --layout text to read whole lines. "
        "If it is a count list, head its columns ngram and count.",
    )


def sender_column(names: Sequence[str]) -> int | None:
    """The column that says who wrote each row, if there is one."""
    keys = list(map(plain_name, names))
    return next((keys.index(name) for name in SENDER_NAMES if name in keys), None)


def cell_text(cell: str) -> str:
    """A cell without the HTML that text taken from the web often keeps."""
    if "<" in cell and _TAG.search(cell):
        return "\n".join(markup.html_paragraphs(cell))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), cell) if "&" in cell else cell


def _listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - MOST_LISTED:,} more" if len(names) > MOST_LISTED else ""
    return ", ".join(name[:60] for name in names[:MOST_LISTED]) + more
