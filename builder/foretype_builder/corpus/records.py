"""The prose in JSON and JSON Lines, among them the exports of Telegram, Messenger and Slack."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from typing import IO, Any

from foretype_builder.corpus import columns, listshapes
from foretype_builder.corpus.errors import (
    MAX_MARKUP_BYTES,
    RefusedError,
    check_marks,
)
from foretype_builder.corpus.message import Message
from foretype_builder.corpus.sources import bounded_lines

SUFFIXES = (".json", ".jsonl", ".ndjson")
SAMPLE_RECORDS = 500
SAMPLE_CHARACTERS = 5_000_000
MAX_VALUES = 4_000_000  # in a file that is one JSON value, and so is parsed whole

Record = dict[str, list[str]]  # the strings under each path of keys, such as "user.name"

_START = re.compile(r'\s*(?:\[\s*)?\{\s*"(?:[^"\\\n]|\\.){0,200}"\s*:|\s*\[\s*"[^"\n]*"\s*,\s*"')
_SURROGATE = re.compile("[\ud800-\udfff]")
# The fields by which a chat export is known. Its text is in the last; others repeat or quote it.
_CHATS = (
    ("date", "from", "text"),  # Telegram
    ("timestamp_ms", "sender_name", "content"),  # Messenger and Instagram
    ("ts", "user", "text"),  # Slack
    ("timestamp", "author.name", "content"),  # Discord
)


@dataclass
class Records:
    """A file's records, and the fields to read in them."""

    records: Iterator[Record]
    fields: list[str]
    sender: str | None
    is_chat: bool

    def messages(self) -> Iterator[Message]:
        for record in self.records:
            sender = self._text(next(iter(record.get(self.sender or "", ())), ""))
            for value in chain.from_iterable(record.get(name, ()) for name in self.fields):
                yield Message(sender, columns.cell_text(self._text(value)))

    def _text(self, value: str) -> str:
        if self.sender == "sender_name":  # Messenger writes each byte of UTF-8 as a character
            with suppress(UnicodeError):
                return value.encode("latin-1").decode()
        return _SURROGATE.sub("\ufffd", value)  # half an emoji, where a text was cut short


def is_json(sample: str) -> bool:
    """Whether a file starts as an object or a list does."""
    return bool(_START.match(sample))


def read_records(text: IO[str], wanted: Sequence[str]) -> Records:
    """The records of ``text``, and their field of prose."""
    records = map(_flattened, _values(text))
    first: list[Record] = []
    size = 0
    for record in records:
        first.append(record)
        size += sum(map(len, chain.from_iterable(record.values())))
        if len(first) == SAMPLE_RECORDS or size > SAMPLE_CHARACTERS:
            break
    names = list(dict.fromkeys(chain.from_iterable(first)))[:1000]
    if not names:
        raise RefusedError("It is JSON that holds no text.")
    chat = next((fields for fields in _CHATS if {*fields} <= {*names}), None)
    if chat and not wanted:
        return Records(chain(first, records), [chat[2]], chat[1], is_chat=True)
    if not wanted and listshapes.names_a_list(names):
        raise RefusedError("It is a count list in JSON.", "Save it as CSV.")
    rows = [["".join(record.get(name, ())[:1]) for name in names] for record in first]
    chosen = columns.choose_columns(names, rows, wanted, "JSON")
    sender = columns.sender_column(names)
    fields = [names[index] for index in chosen]
    return Records(chain(first, records), fields, None if sender is None else names[sender], False)


def _values(text: IO[str]) -> Iterator[Any]:
    """One value for each line of JSON Lines; or the items of a file that is a single value."""
    source = ""
    while (
        not source.strip() and len(source) < 100 and (line := text.readline(MAX_MARKUP_BYTES + 1))
    ):
        source += line.removeprefix("\ufeff")
    if _is_complete(source):
        lines = enumerate(bounded_lines(text), source.count("\n") + 1)
        rest = (_parsed(line, number) for number, line in lines if line.strip())
        first = _parsed(source, 1)
        second = list(islice(rest, 1))
        yield from chain([first], second, rest) if second else _items(first)
        return
    source += text.read(max(0, MAX_MARKUP_BYTES + 1 - len(source)))
    if len(source) > MAX_MARKUP_BYTES:
        raise RefusedError(
            f"It is JSON of more than {MAX_MARKUP_BYTES // 10**6} MB.",
            "Split it, or save it as JSON Lines, which may be of any size.",
        )
    yield from _items(_parsed(source, 1))


def _is_complete(line: str) -> bool:
    with suppress(RefusedError):
        _parsed(line, 1)
        return True
    return False


def _parsed(source: str, line: int) -> Any:
    check_marks(sum(map(source.count, ",[{")), MAX_VALUES)
    try:
        return json.loads(source, strict=False)
    except (ValueError, RecursionError) as error:
        line += getattr(error, "lineno", 1) - 1 if "\n" in source.rstrip() else 0
        reason = f"It is JSON that is broken at line {line:,}."
        raise RefusedError(reason, "Mend it there, or export it again.") from None


def _items(value: Any) -> list[Any]:
    """The records of a whole file: a list, the longest list of objects inside it, or itself."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    inner = list(value.values())
    if len(inner) > 1 and all(isinstance(each, dict) for each in inner):
        if all(key.isdigit() for each in inner for key in each):  # pandas writes column by column
            return [{name: cells.get(row) for name, cells in value.items()} for row in inner[0]]
        if inner[0].keys() == inner[1].keys():  # records by their ids
            return inner
    inner += [deeper for each in inner if isinstance(each, dict) for deeper in each.values()]
    lists = [
        each for each in inner if isinstance(each, list) and each and isinstance(each[0], dict)
    ]
    is_record = isinstance(value.get("text"), str)
    return [value] if is_record else value.get("messages") or max(lists, key=len, default=[value])


def _flattened(value: Any) -> Record:
    record: Record = {}
    if isinstance(value, dict) and "from" in value and isinstance(value.get("text"), list):
        pieces = (each.get("text") if isinstance(each, dict) else each for each in value["text"])
        value["text"] = "".join(map(str, pieces))  # Telegram splits a message at its links
    pending = [("", value)]
    while pending:
        path, value = pending.pop()
        if isinstance(value, dict):
            pending += [(f"{path}.{key}".lstrip("."), value[key]) for key in reversed(value)]
        elif isinstance(value, list):
            pending += [(path, each) for each in reversed(value)]
        elif value is not None:
            record.setdefault(path or "text", []).append(str(value))
    return record
