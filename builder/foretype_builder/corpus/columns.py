"""Which column of a table, or which field of JSON records, holds the prose."""

import re
from collections.abc import Sequence

from foretype_builder.corpus import markup, replies
from foretype_builder.corpus.errors import RefusedError
from foretype_builder.corpus.message import Message, sender_field, words_of

TEXT_NAMES = frozenset(
    (
        *("text", "body", "content", "message", "msg", "sentence", "comment", "review", "tweet"),
        *("post", "utterance", "sms"),
    )
)
OTHER_NAMES = frozenset(
    ["id", "label", "date", "time", "timestamp", "title", "name", "rating", "category", "type"]
)
_SENDER_NAMES = ("sender_name", "sender", "from", "author", "username", "user", "speaker")
LEAST_PROSE_SHARE = 0.25  # of a column's cells; many messages are a word or two
MOST_LISTED = 30

_WORD = re.compile(r"(?<![\w/@.=-])[^\W\d_][^\W\d_]*(?:['’-][^\W\d_]+)*(?![\w/@=]|\.\w)")
_UNSPACED_SCRIPT = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u4e00-\u9fff]{6}")
_TAG = re.compile(r"(?i)<(?:br\s*/?|/(?:p|div|a|b|i|li|span|em|strong|(?:block)?quote))>")
_QUOTED_LINE = re.compile(r"(?m)^> .*")
# A column with one of these words in its name describes a message or its writer.
_METADATA_WORDS = frozenset(("source", "client", "device", "location", "user", "author", "sender"))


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
    cells = [_filled_cells(rows, index) for index in range(len(names))]
    chosen = [index for index, name in enumerate(names) if _holds_prose(name, cells[index], rows)]
    chosen = [index for index in chosen if not _is_metadata(names[index], cells[index])] or chosen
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


def is_known_name(name: str) -> bool:
    """True if tables of text often have a column of this name."""
    key = plain_name(name)
    return key in TEXT_NAMES or key in OTHER_NAMES or key in _SENDER_NAMES


def has_subjects(names: Sequence[str]) -> bool:
    """True if the rows are mails, which is to say that they have a sender and a subject."""
    return "subject" in map(plain_name, names) and sender_field(names) is not None


def cell_message(sender: str, cell: str, is_mail: bool) -> Message:
    """A cell's text without HTML. If it has a sender, what it quotes is left out too."""
    if "<" in cell and _TAG.search(cell):
        quotations = "//blockquote | //quote" if sender else None
        text = "\n".join(markup.html_paragraphs(cell, quotations))
    else:
        text = markup.without_html(cell)
    if is_mail:
        text = replies.own_text(text.replace("\r\n", "\n"))
    elif sender:
        text = _QUOTED_LINE.sub("", text)
    return Message(sender, text)


def _filled_cells(rows: Sequence[Sequence[str]], index: int) -> list[str]:
    return [row[index] for row in rows if index < len(row) and row[index].strip()]


def _is_named_text(name: str) -> bool:
    """True for "text", and for a nested field such as "messages.text"."""
    return plain_name(name.rpartition(".")[2]) in TEXT_NAMES


def _holds_prose(name: str, cells: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
    if _is_named_text(name) and (not rows or any(map(_WORD.search, cells))):
        return True
    return sum(map(is_prose, cells)) > LEAST_PROSE_SHARE * len(cells)


def _is_metadata(name: str, cells: Sequence[str]) -> bool:
    """True for a column of labels, such as "Twitter for iPhone", which only look like prose."""
    if _is_named_text(name) or any(cell.endswith((".", "!", "?")) for cell in cells):
        return False
    is_repetitive = len(set(cells)) <= len(cells) / 2
    return is_repetitive or not _METADATA_WORDS.isdisjoint(words_of(name))


def _listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - MOST_LISTED:,} more" if len(names) > MOST_LISTED else ""
    return ", ".join(name[:60] for name in names[:MOST_LISTED]) + more
