"""What people wrote in mails and mailboxes: no headers, quoted replies or signatures."""

import re
from collections.abc import Callable, Iterator
from email import message_from_bytes, policy, utils
from email.message import EmailMessage, MIMEPart
from functools import lru_cache
from typing import IO, Any

from foretype_builder.corpus import markup, replies, wrapping
from foretype_builder.corpus.errors import MAX_RECORD, RefusedError, check_size
from foretype_builder.corpus.message import UNNAMED, Message

SUFFIXES = (".eml", ".emlx", ".mbox", ".mbx", ".mht", ".mhtml")
MAX_LINES = 500_000  # of one mail, up to ``MAX_RECORD``

_FIELD = re.compile(rb"([!-9;-~]{1,70}):")
_USUAL_FIELDS = {
    *(b"received", b"message-id", b"mime-version", b"content-type", b"return-path"),
    *(b"from", b"to", b"subject", b"date", b"sent"),
}
# What may come before the header: a byte order mark, and the length that Apple Mail puts first.
_PREAMBLE = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:(\d{1,12}) *\n)?")
_PADDED_SOFT_BREAK = re.compile(rb"=[ \t]+(?=\r?\n)")  # of quoted-printable, padded in transit
_FORWARD_SUBJECT = re.compile(r"(?i)\W*(?:fwd?|wg|tr|rv|enc)\s?:")
_HTML_QUOTATION = re.compile("<blockquote|_quote|moz-forward")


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


def mails(
    stream: IO[bytes], encoding: str | None, unwrap: bool, on_guess: Callable[[str], None]
) -> Iterator[Message]:
    """Each mail's own text, with its sender's address.

    ``encoding`` overrides the mails' own. ``on_guess`` is told each one that had to be guessed.
    """

    @lru_cache  # the library parses a header again each time that it is asked about
    def parse_header(name: str, value: str) -> Any:
        return policy.default.header_factory(name, value[:2000])  # its time is quadratic

    bounded = policy.default.clone(header_factory=parse_header)
    for data in _split(stream):
        mail, body = _parse(data, bounded)
        if body is None:
            continue
        content = body.get_payload(decode=True)
        assert isinstance(content, bytes)
        codec = encoding
        if codec is None:
            codec, is_guessed = markup.choose_encoding(content, body.get_content_charset())
            if codec and is_guessed:
                on_guess(codec)
        source = content.decode(codec or "utf-8", "replace").replace("\r\n", "\n")
        if not _is_unmarked_forward(mail, body, source):
            yield Message(_sender(mail), _own_text(body, source, unwrap))


def _parse(data: bytes, rules: Any) -> tuple[EmailMessage, MIMEPart | None]:
    """A mail, and the part of it that holds its text, if any does."""
    is_cut_off = len(data) > MAX_RECORD
    preamble = _preamble(data)
    data = data[preamble.end() :]
    data = _PADDED_SOFT_BREAK.sub(b"=", data[: int(preamble[1] or len(data))])
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    try:
        mail: EmailMessage = message_from_bytes(data, policy=rules)
        body = mail.get_body(("plain", "html"))
        if body is not None and not str(body.get_payload()).strip():
            body = mail.get_body(("html",))
    except (RecursionError, AttributeError, IndexError, ValueError):
        raise RefusedError("It holds a damaged mail.", "Export it again.") from None
    if is_cut_off and body is list(mail.walk())[-1]:
        check_size(MAX_RECORD + 1, MAX_RECORD, "The text of one of its mails")
    return mail, body


def _own_text(body: MIMEPart, source: str, unwrap: bool) -> str:
    """What the sender wrote in ``body``, whose decoded content is ``source``."""
    if body.get_content_subtype() == "html":
        return replies.own_text(_page_text(source))
    text = replies.own_text(source)
    if str(body.get_param("format")).lower() == "flowed":  # A space ends an unfinished line.
        deletes_space = str(body.get_param("delsp")).lower() == "yes"
        return text.replace(" \n", "" if deletes_space else " ")
    width = wrapping.wrap_width(text, is_expected=True) if unwrap else None
    return wrapping.unwrap(text, width) if width else text


def _page_text(source: str) -> str:
    return "\n".join(markup.html_paragraphs(source, replies.QUOTED_HTML))


def _is_unmarked_forward(mail: EmailMessage, body: MIMEPart, source: str) -> bool:
    """True if the subject says "Fwd:", but nothing shows where the forwarded text starts."""
    if not _FORWARD_SUBJECT.match(_header(mail, "subject")):
        return False
    if any(part.get_content_maintype() == "message" for part in mail.walk()):
        return False  # The forwarded mail is attached.
    if body.get_content_subtype() == "html":
        return not (_HTML_QUOTATION.search(source) or replies.shows_quotation(_page_text(source)))
    return not replies.shows_quotation(source)


def _sender(mail: EmailMessage) -> str:
    sender = _header(mail, "from")
    address = utils.parseaddr(sender)[1] if "@" in sender else sender.strip()
    return address.lower().encode(errors="replace").decode() or UNNAMED


def _header(mail: EmailMessage, name: str) -> str:
    """A header as it was written. Parsing one is slow, and can fail."""
    return next((value for key, value in mail.raw_items() if key.lower() == name), "")


def _preamble(data: bytes) -> re.Match[bytes]:
    match = _PREAMBLE.match(data)
    assert match  # every part of it is optional
    return match


def _split(stream: IO[bytes]) -> Iterator[bytes]:
    """The mails of a mailbox, or the one in a file. Attachments past ``MAX_RECORD`` are cut off.

    A line that starts with "From " separates two mails if a header follows it. A mailbox writes
    ">From " for any other such line.
    """
    mail, lines = bytearray(), 0
    from_line = previous = b""
    is_mailbox = False
    while line := stream.readline(MAX_RECORD):
        if from_line and _FIELD.match(line):
            if mail.strip():
                yield bytes(mail)
            mail, lines, is_mailbox = bytearray(), 0, True
        elif len(mail) <= MAX_RECORD:
            mail += from_line
        from_line = line if line.startswith(b"From ") else b""
        if not from_line and len(mail) <= MAX_RECORD:
            is_escaped = is_mailbox and line.startswith(b">From ") and not previous.startswith(b">")
            mail += line[1:] if is_escaped else line
            lines += 1
            if lines > MAX_LINES:
                raise RefusedError(f"One of its mails has over {MAX_LINES:,} lines.", "Split it.")
        previous = line
    yield bytes(mail + from_line)
