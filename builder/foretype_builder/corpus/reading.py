"""Tells what a file is, and hands it to its reader: for building, evaluating and learning."""

import io
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import IO

from foretype.base.errors import ForetypeError
from foretype.text.decoding import detect_encoding, is_guess
from foretype_builder.corpus import (
    chats,
    columns,
    formats,
    listrows,
    listshapes,
    mail,
    markup,
    misspellings,
    records,
    sources,
    subtitles,
    tables,
    unread,
    wrapping,
)
from foretype_builder.corpus.errors import MAX_BYTES, RefusedError, check_size
from foretype_builder.corpus.message import Message
from foretype_builder.corpus.sources import File, bounded_lines, whole_lines
from foretype_builder.recipe import Layout, Recipe

SAMPLE_CHARACTERS = 20_000  # enough to tell most formats
WRAPPING_SAMPLE = 200_000  # enough to get past a book's title pages and contents
MAX_SENDERS = 10_000  # that are told apart

# For file dialogs. A file is read by what it holds, whatever its name.
SUFFIXES = (
    *(".txt", *formats.SUFFIXES, *mail.SUFFIXES, *tables.SUFFIXES, *records.SUFFIXES),
    *(".srt", ".vtt", ".zip", ".gz", ".bz2", ".xz"),
)

_CONTROLS = re.compile(r"[\0-\x08\x0e-\x19\x1c-\x1f]")
_UTF_16_MARKS = (b"\xff\xfe", b"\xfe\xff")
# WikiExtractor puts each article between such lines.
_ARTICLE_TAG = re.compile(r'<doc(?: \w+="[^\n]*")?>[ \t]*(?=\n)|</doc>')


@dataclass(frozen=True)
class Options:
    """What the user said about the files, and what the caller can take besides prose."""

    encoding: str | None = None
    layout: Layout | None = None
    columns: Sequence[str] = ()
    senders: Collection[str] | None = None  # None: everyone
    needs_senders: bool = False  # refuse a table or subtitles to which ``senders`` cannot apply
    takes_lists: bool = False
    takes_misspellings: bool = False

    @classmethod
    def of(cls, recipe: Recipe) -> "Options":
        """How a build reads."""
        return cls(
            recipe.encoding,
            recipe.layout,
            recipe.column,
            recipe.sender or None,
            needs_senders=bool(recipe.sender),
            takes_lists=True,
        )


class Reader:
    """Reads one file. Its attributes say how, from the first block on."""

    def __init__(self, file: File, options: Options) -> None:
        self.file, self._options = file, options
        self.format = "text"  # in words
        self.encoding: str | None = None
        self.guessed_encoding: str | None = None  # which the user must be told of
        self.is_joined = False  # its lines were hard-wrapped
        self.is_misspellings = False
        self.shape: listrows.Shape | None = None  # of a count list
        self.senders = Counter[str]()  # how many messages each wrote, chosen or not

    @property
    def description(self) -> str:
        """How the file was read, in words."""
        text = "wrapped text, its lines joined" if self.is_joined else self.format
        return f"{text} ({self.encoding})" if self.encoding else text

    def blocks(self) -> Iterator[str]:
        """The prose, or a list's rows, in blocks of whole lines. Stray bytes become U+FFFD."""
        try:
            with self.file.open() as (head, stream):
                for block in self._read(head, stream):
                    self._note_late_stray_bytes()
                    yield block
        except RefusedError as error:
            raise error.about(error.name or self.file.name) from None
        except UnicodeError:  # UTF-16 without the mark that its codec needs
            reason, option = f"It is not {self.encoding} text.", "Give another --encoding."
            raise RefusedError(reason, "Save it as UTF-8.", option, self.file.name) from None

    def _note_late_stray_bytes(self) -> None:
        """The encoding is told from the start of a file, so the rest may prove it a guess."""
        if self.encoding == "utf_8" and not (self._options.encoding or self.file.is_utf_8):
            self.guessed_encoding = self.encoding

    def _read(self, head: bytes, stream: IO[bytes]) -> Iterable[str]:
        suffix = self.file.suffix
        if suffix == ".zip":
            raise RefusedError("It is damaged, inside another archive, or not a zip archive.")
        if kind := formats.document_format(head, suffix):
            return self._document(stream, kind)
        if suffix in mail.SUFFIXES and not head.startswith(_UTF_16_MARKS):
            return self._mail(stream, self._options.encoding)
        self.encoding = self._options.encoding or detect_encoding(head)
        start = head.decode(self.encoding or "latin-1", "replace").removeprefix("\ufeff")
        if not self.encoding or _is_binary(start):
            raise unread.refuse_binary(head, suffix)
        if mail.is_mail(head):
            return self._mail(stream, self._options.encoding)
        is_whole = len(head) < sources.HEAD_BYTES
        if not self._options.encoding and is_guess(head, is_whole):
            self.guessed_encoding = self.encoding
        text = io.TextIOWrapper(stream, self.encoding, errors="replace")
        if self._options.layout == Layout.TEXT and not self._options.columns:
            return whole_lines(text)
        if self.encoding.startswith("utf_16") and mail.is_mail(start[:SAMPLE_CHARACTERS].encode()):
            check_size(len(content := text.read(MAX_BYTES + 1)), MAX_BYTES)
            return self._mail(io.BytesIO(content.encode()), None)
        if formats.is_page(start):
            return self._document(text.detach(), formats.Document.HTML)
        start = start.replace("\r\n", "\n").replace("\r", "\n")
        return self._structured(start.removesuffix(sources.DOS_END_OF_FILE), is_whole, text)

    def _structured(self, start: str, is_whole: bool, text: IO[str]) -> Iterable[str]:
        """Text, by the first format that its ``start`` fits. ``is_whole``: there is no more."""
        options, suffix = self._options, self.file.suffix
        sample = _sample(start)
        if not sample.strip() and is_whole:
            return whole_lines(text)
        if options.layout not in (None, Layout.TEXT):
            return self._list(listshapes.shape_of(sample, self.file.name, options.layout), text)
        if _ARTICLE_TAG.match(sample.lstrip()):
            self.format = "articles"
            return (markup.without_html(_ARTICLE_TAG.sub("", each)) for each in whole_lines(text))
        unread.check_prose(sample, suffix, is_page=False)
        if suffix in records.SUFFIXES or records.is_json(sample):
            found = records.read_records(text, options.columns)
            self.format = f"JSON, column {', '.join(found.fields)}"
            return self._batched(found.messages())
        if subtitles.is_subtitles(sample):
            self.format = "subtitles"
            return self._batched(subtitles.subtitle_sentences(bounded_lines(text), sample))
        is_named_table = suffix in tables.SUFFIXES
        if is_named_table:  # its rows may be long
            table = tables.table_of(start, is_whole, is_expected=True)
        else:
            table = tables.table_of(sample, is_whole and sample == start, is_expected=False)
        if not (table and columns.find_columns(table.names, options.columns)):
            if options.takes_misspellings and misspellings.header_of(sample.split("\n")):
                self.format, self.is_misspellings = "a table of misspellings", True
                return whole_lines(text)
            if shape := listshapes.shape_of(sample, self.file.name, None):
                return self._list(shape, text)
        is_chosen_table = table and (is_named_table or options.columns)
        if not is_chosen_table and (layout := chats.chat_layout(sample)):
            self.format = "a chat"
            return self._batched(chats.chat_messages(bounded_lines(text), layout))
        return self._table(table, text) if table else self._plain(start, text)

    def _document(self, stream: IO[bytes], kind: formats.Document) -> Iterator[str]:
        check_size(self.file.size, MAX_BYTES)
        data = stream.read(MAX_BYTES + 1)
        self.format = kind.value
        prose = formats.read_document(data, kind, self._options.encoding)
        self.encoding = prose.encoding
        self.guessed_encoding = prose.encoding if prose.is_encoding_guessed else None
        text = io.StringIO(prose.text, newline=None)
        may_be_chat = self._options.layout != Layout.TEXT
        if may_be_chat and (layout := chats.chat_layout(_sample(prose.text))):
            self.format = f"a chat in {kind.value}"
            return self._batched(chats.chat_messages(text, layout))
        return whole_lines(text)

    def _mail(self, stream: IO[bytes], encoding: str | None) -> Iterator[str]:
        def note_guess(guess: str) -> None:
            self.guessed_encoding = guess

        self.format, self.encoding = "mail", encoding
        unwrap = self._options.layout != Layout.TEXT
        return self._batched(mail.mails(stream, encoding, unwrap, note_guess))

    def _list(self, shape: listrows.Shape | None, text: IO[str]) -> Iterator[str]:
        assert shape
        if not self._options.takes_lists:
            raise RefusedError(
                "It is a count list, not writing.",
                "Words > Models and Topics > New Model from My Texts can build from it.",
                "Build a model from it or, if it is text, give --layout text.",
            )
        self.format, self.shape = "a count list", shape
        for number, block in enumerate(whole_lines(text)):
            yield block if number else block.split("\n", shape.heading_lines)[-1]

    def _table(self, table: tables.Table, text: IO[str]) -> Iterator[str]:
        chosen = columns.choose_columns(table.names, table.sample, self._options.columns, "a table")
        self.format = f"a table, column {', '.join(table.names[index] for index in chosen)}"
        return self._batched(table.messages(bounded_lines(text), chosen))

    def _plain(self, start: str, text: IO[str]) -> Iterator[str]:
        sample = start[:WRAPPING_SAMPLE]
        is_double_spaced = wrapping.is_double_spaced(sample)
        width = wrapping.wrap_width(wrapping.single_spaced(sample) if is_double_spaced else sample)
        if self._options.layout == Layout.TEXT:
            width = None
        if width:
            self.format, self.is_joined = "wrapped text", True
        for block in whole_lines(text):
            if start.startswith("<s> "):  # each sentence marked for a toolkit such as SRILM
                block = block.replace("<s> ", "").replace(" </s>", "")
            if width and is_double_spaced:
                block = wrapping.single_spaced(block)
            if width:
                block = wrapping.unwrap(block, width)
            yield wrapping.without_italics(markup.without_html(block))

    def _batched(self, messages: Iterable[Message]) -> Iterator[str]:
        """The chosen senders' messages, or all those of a file that names no senders."""
        chosen = self._options.senders
        keys = {sender.casefold() for sender in chosen or ()}
        batch, size = [], 0
        for sender, text in messages:
            if not text or text.isspace():
                continue
            if not sender and self._options.needs_senders:
                raise RefusedError(
                    "It does not say who wrote each message, so --sender cannot be applied.",
                    option="Name that column sender, or leave out --sender.",
                )
            is_named = sender.casefold() in keys
            if sender and (is_named or sender in self.senders or len(self.senders) < MAX_SENDERS):
                self.senders[sender] += 1
            if is_named or chosen is None or not sender:
                batch.append(text)
                size += len(text)
                if size >= sources.BLOCK_CHARACTERS:
                    yield from _as_blocks(batch)
                    batch, size = [], 0
        yield from _as_blocks(batch)


def check_senders(wanted: Collection[str], readers: Iterable[Reader]) -> None:
    """Once the files are read, refuse a ``--sender`` that none of them has."""
    found = Counter[str]()
    for reader in readers:
        found.update(reader.senders)
    keys = {sender.casefold() for sender in found}
    missing = " or ".join(sender for sender in wanted if sender.casefold() not in keys)
    if missing and not found:
        raise ForetypeError("--sender cannot be applied: no file that was read names its senders.")
    if missing:
        listed = ", ".join(sender for sender, _ in found.most_common(20))
        raise ForetypeError(f"No message is by the --sender {missing}. The senders are: {listed}.")


def _is_binary(start: str) -> bool:
    """True if the start of a file has more control characters than text could have by accident."""
    sample = start[:4096]
    return len(_CONTROLS.findall(sample)) > max(8, len(sample) // 20)


def _sample(start: str) -> str:
    """The whole lines in the first ``SAMPLE_CHARACTERS``."""
    if len(start) <= SAMPLE_CHARACTERS:
        return start
    return start[: start.rfind("\n", 0, SAMPLE_CHARACTERS) + 1 or SAMPLE_CHARACTERS]


def _as_blocks(texts: list[str]) -> Iterator[str]:
    lines = io.StringIO("\n".join(texts), newline=None)
    return map(wrapping.without_italics, whole_lines(lines))
