"""What people wrote in mails and mailboxes: no headers, quoted replies or signatures."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import IO, Any

from foretype_builder.corpus import markup, wrapping
from foretype_builder.corpus.errors import MAX_RECORD, RefusedError, check_size
from foretype_builder.corpus.message import Message

SUFFIXES = (".eml", ".emlx", ".mbox", ".mbx", ".mht", ".mhtml")
MAX_LINES = 500_000  # of one mail, up to ``MAX_RECORD``

_FIELD = re.compile(rb"([!-9;-~]{1,70}):")
_USUAL_FIELDS = {
    *(b"received", b"message-id", b"mime-version", b"content-type", b"return-path"),
    *(b"from", b"to", b"subject", b"date", b"sent"),
}
_PREAMBLE = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:(\d{1,12}) *\n)?"
)  # Apple Mail puts the length first
_PADDED_SOFT_BREAK = re.compile(rb"=[ \t]+(?=\r?\n)")  # of quoted-printable, padded in transit
_HTML_LEFT_OUT = (
    "//blockquote[@type = 'cite'] | //*[@id = 'Signature' or contains(@class, 'gmail_quote') or "
    "contains(@class, '_signature') or contains(@class, 'moz-cite') or "
    "contains(@class, 'moz-signature') or contains(@class, 'yahoo_quoted')]"
)
_WROTE = "wrote|writes|schrieb|a écrit|escribió|escreveu|ha scritto|schreef|skrev|kirjoitti|писал"
_ATTRIBUTION = re.compile(rf"(?:{_WROTE}|@|\d:\d\d).{{0,120}}:\s*$")
# From any of these lines on, a mail is a signature, or someone else's.
_END = re.compile(
    r"""^[ \t]*(?:
      --[ ]?$ | _{20,}$
    | -{2,}[ ]?(?i:original|forwarded|urspr|weitergeleitete|message|mensaje|исходное|перес).*-{2,}$
    | Begin[ ]forwarded[ ]message: | Sent[ ]from[ ](?:my|Mail|Outlook|Yahoo)[ \w]{0,30}$
    | Get[ ]Outlook[ ]for[ ]
    | \*?(?:From|Von|De|Da|Van|Från|Fra|Lähettäjä|От)[ ]?:.*\n(?:\*?[\w ]{1,14}:.*\n){2}
    )""",
    re.MULTILINE | re.VERBOSE,
)
_WROTE_LINE = re.compile(rf"(?:On|Am|Le|El|Em|Il|Op|Den) .*\d.*(?:{_WROTE}).*:\s*$")
_INLINE_LINK = re.compile(r" ?<(?:https?|mailto):[^<>\s]{0,2000}>|\[(?:cid|image):[^\]\n]{0,200}\]")


def is_mail(head: bytes) -> bool:
    """Whether a file starts with a mail's header, as mailboxes and saved mails do."""
    lines = head[_preamble(head).end() : 1 << 16].splitlines()
    names = set()
    for line in lines[1:] if head.startswith(b"From ") else lines:
        if field := _FIELD.match(line):
            names.add(field[1].lower())
        elif not line.startswith((b" ", b"\t")):
            break
    return len(names & _USUAL_FIELDS) >= 2 and (b"from" in names or b"received" in names)


def mails(stream: IO[bytes], encoding: str | None, unwrap: bool) -> Iterator[Message]:
    """Each mail's own text, with its sender's address. ``encoding`` overrides the mails' own."""
    from email import message_from_bytes, policy, utils

    @lru_cache  # the library parses a header again each time that it is asked about
    def parse_header(name: str, value: str) -> Any:
        return policy.default.header_factory(name, value[:2000])  # its time is quadratic

    bounded = policy.default.clone(header_factory=parse_header)
    for data in _split(stream):
        start = _preamble(data)
        is_cut, data = len(data) > MAX_RECORD, data[start.end() :]
        data = _PADDED_SOFT_BREAK.sub(b"=", data[: int(start[1] or len(data))])
        try:
            mail = message_from_bytes(
                data if b"\n" in data else data.replace(b"\r", b"\n"), policy=bounded
            )
            body = mail.get_body(("plain", "html"))
            if body is not None and not str(body.get_payload()).strip():
                body = mail.get_body(("html",))
        except (RecursionError, AttributeError, IndexError, ValueError):
            raise RefusedError("It holds a damaged mail.", "Export it again.") from None
        if body is None:
            continue
        if is_cut and body is list(mail.walk())[-1]:
            check_size(MAX_RECORD + 1, MAX_RECORD, "The text of one of its mails")
        content = body.get_payload(decode=True)
        assert isinstance(content, bytes)
        codec = encoding or markup.labelled_encoding(content, body.get_content_charset())
        text = content.decode(codec or "utf-8", "replace").replace("\r\n", "\n")
        if body.get_content_subtype() == "html":
            text = _own_text("\n".join(markup.html_paragraphs(text, _HTML_LEFT_OUT)))
        elif str(body.get_param("format")).lower() == "flowed":  # a space ends an unfinished line
            joint = "" if str(body.get_param("delsp")).lower() == "yes" else " "
            text = _own_text(text).replace(" \n", joint)
        elif (width := wrapping.wrap_width(text := _own_text(text), True)) and unwrap:
            text = wrapping.unwrap(text, width)
        sender = next((value for name, value in mail.raw_items() if name.lower() == "from"), "")
        address = utils.parseaddr(sender)[1] if "@" in sender else sender.strip()
        yield Message(address.lower().encode(errors="replace").decode(), text)


def _preamble(data: bytes) -> re.Match[bytes]:
    match = _PREAMBLE.match(data)
    assert match  # every part of it is optional
    return match


def _split(stream: IO[bytes]) -> Iterator[bytes]:
    """The mails of a mailbox, or the one in a file. Attachments past ``MAX_RECORD`` are cut off."""
    mail, opening, lines = bytearray(), b"", 0
    while line := stream.readline(MAX_RECORD):
        if opening and _FIELD.match(line):
            if mail.strip():
                yield bytes(mail)
            mail.clear()
            lines = 0
        elif len(mail) <= MAX_RECORD:  # any such line was prose
            mail += opening
        opening = line if line.startswith(b"From ") else b""
        if not opening and len(mail) <= MAX_RECORD:
            mail += line[1:] if line.startswith(b">From ") else line
            if (lines := lines + 1) > MAX_LINES:
                raise RefusedError(f"One of its mails has over {MAX_LINES:,} lines.", "Split it.")
    yield bytes(mail + opening)


def _own_text(body: str) -> str:
    """A body less what it quotes, the line that introduces a quotation, and the signature."""
    kept: list[str] = []
    marks_quotes = "\n>" in body
    for line in _END.split(body + "\n", maxsplit=1)[0].split("\n"):
        if line.lstrip().startswith(">"):
            _drop_attribution(kept)
        elif not marks_quotes and len(line) < 300 and _WROTE_LINE.match(line):
            break  # what follows is quoted, though it is not marked
        else:
            kept.append(line)
    return _INLINE_LINK.sub("", "\n".join(kept)).strip()


def _drop_attribution(lines: list[str]) -> None:
    """Take "On Monday, Sam <sam@example.org> wrote:" off the end, also if it fills two lines."""
    while lines and not lines[-1].strip():
        lines.pop()
    if lines and _ATTRIBUTION.search(" ".join(lines[-2:])[-300:]):
        last = lines.pop()
        is_dated = re.search(r"\d{4}|\d:\d\d", last)
        if lines and not is_dated and re.search(r"\d{4}.*\d:\d\d|\d:\d\d.*\d{4}", lines[-1][:200]):
            lines.pop()
    lines.append("")
