"""The prose in JSON and JSON Lines, among them the exports of Telegram, Messenger and Slack."""

import json
import re
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from typing import IO, Any

from foretype_builder.corpus import columns, listheaders
from foretype_builder.corpus.errors import MAX_MARKUP_BYTES, RefusedError, check_marks
from foretype_builder.corpus.message import UNNAMED, Message, sender_field, words_of
from foretype_builder.corpus.sources import DOS_END_OF_FILE, bounded_lines

SUFFIXES = (".json", ".jsonl", ".ndjson")
SAMPLE_RECORDS = 500
SAMPLE_CHARACTERS = 5_000_000
MAX_FIELDS = 1000  # that are considered
MAX_VALUES = 4_000_000  # in a file that is one JSON value, and so is parsed whole

Record = dict[str, list[str]]  # the strings under each path of keys, such as "user.name"

_START = re.compile(r'\s*(?:\[\s*)?\{\s*"(?:[^"\\\n]|\\.){0,200}"\s*:|\s*\[\s*"[^"\n]*"\s*,\s*"')
_SURROGATE = re.compile("[\ud800-\udfff]")
_FORWARDING_WORDS = frozenset(("forwarded", "forward", "fwd", "retweeted"))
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
    fields: dict[str, str | None]  # each field of text, and the field that names its sender
    is_mail: bool = False

    def messages(self) -> Iterator[Message]:
        """The texts, except those of messages that were forwarded from someone else."""
        for record in self.records:
            for field, sender_name in self.fields.items():
                if field not in record or (sender_name and _is_forwarded(record)):
                    continue
                sender = _repaired(_sender(record, sender_name), sender_name)
                for text in record[field]:
                    yield columns.cell_message(sender, _repaired(text, sender_name), self.is_mail)


def is_json(sample: str) -> bool:
    """Whether a file starts as an object or a list does."""
    return bool(_START.match(sample))


def read_records(text: IO[str], wanted: Sequence[str]) -> Records:
    """The records of ``text``, and their field of prose."""
    records = chain.from_iterable(map(_flattened, _values(text)))
    first: list[Record] = []
    size = 0
    for record in records:
        first.append(record)
        size += sum(map(len, chain.from_iterable(record.values())))
        if len(first) == SAMPLE_RECORDS or size > SAMPLE_CHARACTERS:
            break
    names = list(dict.fromkeys(chain.from_iterable(first)))[:MAX_FIELDS]
    if not names:
        raise RefusedError("It is JSON that holds no text.")
    records = chain(first, records)
    chat = _chat_fields(names)
    if chat and not wanted:
        return Records(records, chat)
    if not wanted and listheaders.names_a_list(names):
        raise RefusedError("It is a count list in JSON.", "Save it as CSV.")
    rows = [[record.get(name, [""])[0] for name in names] for record in first]
    chosen = [names[index] for index in columns.choose_columns(names, rows, wanted, "JSON")]
    fields = {field: chat.get(field) or _sender_of(field, first) for field in chosen}
    if named := next(filter(None, fields.values()), None):  # Then no text may pass as anyone's.
        fields = {field: sender or named for field, sender in fields.items()}
    return Records(records, fields, columns.has_subjects(names))


def _chat_fields(names: list[str]) -> dict[str, str | None]:
    """The fields of the text and of its sender, if these are the names of a known chat export."""
    for time, sender, text in _CHATS:
        for path in (name.removesuffix(text) for name in names if name.endswith(text)):
            if path + time in names and path + sender in names:
                return {path + text: path + sender}
    return {}


def _sender_of(field: str, records: list[Record]) -> str | None:
    """The field that names the sender in those records that have ``field``."""
    beside = dict.fromkeys(name for record in records if field in record for name in record)
    return sender_field([name for name in beside if name != field])


def _sender(record: Record, field: str | None) -> str:
    """Who wrote a record. If it names several people or nobody, that is not known."""
    if field is None:
        return ""
    names = {name.strip() for name in record.get(field, ())} - {""}
    return names.pop() if len(names) == 1 else UNNAMED


def _is_forwarded(record: Record) -> bool:
    marks = _forwarding_fields(tuple(record))
    return any(record[mark][0].lower() not in ("", "false", "0") for mark in marks)


@lru_cache
def _forwarding_fields(names: tuple[str, ...]) -> list[str]:
    return [name for name in names if not _FORWARDING_WORDS.isdisjoint(words_of(name))]


def _repaired(text: str, sender_name: str | None) -> str:
    if sender_name == "sender_name":  # Messenger writes each byte of UTF-8 as a character.
        with suppress(UnicodeError):
            return text.encode("latin-1").decode()
    return _SURROGATE.sub("\ufffd", text)  # half an emoji, where a text was cut short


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
        return json.loads(source.rstrip().removesuffix(DOS_END_OF_FILE), strict=False)
    except (ValueError, RecursionError) as error:
        line += getattr(error, "lineno", 1) - 1 if "\n" in source.rstrip() else 0
        reason = f"It is JSON that is broken at line {line:,}."
        raise RefusedError(reason, "Correct it there, or export it again.") from None


def _items(value: Any) -> list[Any]:
    """The records of a whole file: a list, the largest list of objects inside it, or itself."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    inner = list(value.values())
    if len(inner) > 1 and all(isinstance(each, dict) for each in inner):
        if all(key.isdigit() for each in inner for key in each):  # pandas writes column by column
            return [{name: cells.get(row) for name, cells in value.items()} for row in inner[0]]
        if inner[0].keys() == inner[1].keys():  # records by their ids
            return inner
    if all(isinstance(each, list) and not _are_objects(each) for each in inner) and (
        len(set(map(len, inner))) == 1
    ):  # a list for each column
        return [dict(zip(value, row, strict=True)) for row in zip(*inner, strict=True)]
    if isinstance(value.get("text"), str):
        return [value]
    if isinstance(messages := value.get("messages"), list) and messages:
        return messages
    inner += [deeper for each in inner if isinstance(each, dict) for deeper in each.values()]
    lists = [each for each in inner if _are_objects(each)]
    if len(lists) > 1 and all(each[0].keys() == lists[0][0].keys() for each in lists):
        return list(chain.from_iterable(lists))  # such as a list for each conversation
    largest: list[Any] = max(lists, key=lambda each: len(str(each)), default=[value])
    return largest


def _flattened(item: Any) -> Iterator[Record]:
    """An item as a record, and then a record for each message that is nested in it.

    Nested messages, such as a thread's replies, have senders of their own.
    """
    items = deque([("", item)])
    while items:
        record: Record = {}
        pending = [items.popleft()]
        while pending:
            path, value = pending.pop()
            if isinstance(value, dict):
                _join_telegram_text(value)
                pending += [(f"{path}.{key}".lstrip("."), value[key]) for key in reversed(value)]
            elif _are_objects(value) and any(map(_has_sender, value)):
                items.extend((path, each) for each in value)
            elif isinstance(value, list):
                pending += [(path, each) for each in reversed(value)]
            elif value is not None:
                record.setdefault(path or "text", []).append(str(value))
        yield record


def _are_objects(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _has_sender(value: Any) -> bool:
    return isinstance(value, dict) and _names_a_sender(tuple(value))


@lru_cache
def _names_a_sender(keys: tuple[str, ...]) -> bool:
    return sender_field(keys) is not None


def _join_telegram_text(message: dict[str, Any]) -> None:
    """Telegram splits a message's text into pieces at its links, styles and quotations."""
    if "from" in message and isinstance(message.get("text"), list):
        pieces = (each if isinstance(each, dict) else {"text": each} for each in message["text"])
        own = (piece for piece in pieces if piece.get("type") != "blockquote")
        message["text"] = "".join(str(piece.get("text", "")) for piece in own)
