"""Takes other people's words out of a mail: quoted replies, forwarded mail and signatures.

Where it is not clear whose the rest of a mail is, the rest is left out.
"""

import re

# The elements in which mail programs put quotations and signatures, as an XPath.
QUOTED_HTML = (
    "//blockquote | //*[@id = 'Signature' or contains(@class, '_quote') or "
    "contains(@class, '_signature') or contains(@class, 'moz-cite') or "
    "contains(@class, 'moz-signature') or contains(@class, 'moz-forward')]"
)

_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_INLINE_LINK = re.compile(r" ?<(?:https?|mailto):[^<>\s]{0,2000}>|\[(?:cid|image):[^\]\n]{0,200}\]")
_WRAPPED_QUOTE_WIDTH = 60  # a quoted line this long may have lost its last words to the next line

# From any of these on, a mail is a signature or someone else's. Some programs put them mid-line.
_END_MARK = re.compile(
    r"""^[ \t]*(?:
        --[ ]?$ | _{20,}[ ]*$ | Get[ ]Outlook[ ]for[ ]
      | Sent[ ]from[ ](?:my|Mail|Outlook|Yahoo)[ \w]{0,30}$
      | (?i:forwarded|original)[ ](?i:message):?[ ]*$
    )
    | (?<![-=])[-=]{2,}+[ ]{0,3}(?i:
        (?:begin[ ]|start[ ]of[ ])?(?:original|forwarded) | reply[ ]message | urspr | weitergel
      | messag | mensa[jg] | oorspronk | doorgest | исходное | перес
    )[^\n]{0,150}?[-=]{2}
    | Begin[ ]forwarded[ ]message | Anfang[ ]der[ ]weitergeleiteten | Début[ ]du[ ]message[ ]réexp
    | Inicio[ ]del[ ]mensaje[ ]reenviado
    """,
    re.MULTILINE | re.VERBOSE,
)

# The labels in the copy of a header that stands above an earlier mail.
_HEADER_LABEL = re.compile(
    r"""(?:
      (?P<sender>From|Von|De|Da|Van|Från|Fra|Od|Lähettäjä|От|发件人|差出人)
    | (?P<date>Sent|Date|Gesendet|Datum|Envoyé|Enviado(?:[ ]el)?|Fecha|Data|Inviato|Verzonden
        |Skickat|Sendt|Lähetetty|Отправлено|Дата|发送时间|送信日時)
    | (?P<recipient>To|An|À|Para|Aan|Till|Til|Do|Vastaanottaja|Кому|收件人|宛先)
    | (?P<copy>C[Cc]|cc)
    | (?P<subject>Subject|Betreff|Objet|Asunto|Assunto|Oggetto|Onderwerp|Ämne|Emne|Temat|Aihe
        |Тема|主题|件名)
    )\*?[ ]?[:：]""",
    re.VERBOSE,
)
_HEADER_CHARACTERS = 600  # within which a header's labels follow one another

_WROTE = (
    "(?:wrote|writes|schrieb|a écrit|escribió|escreveu|ha scritto|schreef|skrev|kirjoitti|"
    "napisał|pisze|napsal|писал|пишет)"
)
_OPENING = r"(?:On|Am|Le|El|Em|Il|Op|Den) "
# "On Monday at 9:10, Jo <jo@example.org> wrote:", which may be broken over two lines.
_DATED_ATTRIBUTION = re.compile(
    rf"{_OPENING}(?:(?![.!?] {_OPENING})[^\n]){{0,100}}?(?:\d:\d\d|@|\d{{4}})"
    rf"[^\n]{{0,120}}?(?:(?<![.!?])\n[^\n]{{0,80}}?)??"
    rf"(?<!\bI )(?<!\bwe ){_WROTE}[^\n:]{{0,120}}:"
)
# A line that only introduces a quotation: "Jo wrote:", or "2024-03-04 Jo <jo@example.org>:".
_ATTRIBUTION_LINE = re.compile(
    rf"(?m)^(?=[^\n]{{0,250}}:[ \t]*$)(?:[^\n]*?(?<!\bI )(?<!\bwe )\b{_WROTE}(?:[^\n]*[@\d].*| ?:)"
    r"|(?:Quoting |[^\n]*\d\d)[^\n]*@[^\s@]+> ?:"
    # In any language, such a line has a time and an address in angle brackets.
    r"|(?=[^\n]*\d:\d\d)(?=[^\n]*@[^\s@]+>)[^\n]*:)[ \t]*$"
)
# Zoho and GroupWise frame that line with dashes or arrows, and do not mark the quotation below.
_FRAMED_ATTRIBUTION = re.compile(
    r"(?m)^[ \t]*(?=[^\n]{0,250}\d:\d\d)"
    r"(?:-{3,8} (?=[^\n]{0,250}@)[^\n]{1,250} -{3,8}|>>> [^\n]{1,250} >>>)[ \t]*$"
)
_MARKED_QUOTE = re.compile(r"\s*>")
_TIME_OR_ADDRESS = re.compile(r"\d:\d\d|@")


def own_text(body: str) -> str:
    """What the sender of a mail wrote in its body."""
    text = _INVISIBLE.sub("", body).replace("\u00a0", " ").replace("\u202f", " ")
    text = _FRAMED_ATTRIBUTION.split(text, maxsplit=1)[0]
    text = _without_attributions(text)
    text = _without_marked_quotes(text)
    if mark := _END_MARK.search(text):
        text = text[: mark.start()]
    return _INLINE_LINK.sub("", text[: _header_start(text)]).strip()


def shows_quotation(body: str) -> bool:
    """True if a body marks where an earlier mail starts, in any way that ``own_text`` knows."""
    marks = (_DATED_ATTRIBUTION, _ATTRIBUTION_LINE, _FRAMED_ATTRIBUTION, _END_MARK)
    has_mark = any(mark.search(body) for mark in marks)
    return has_mark or "\n>" in body or _header_start(body) < len(body)


def _without_attributions(text: str) -> str:
    """Remove each "Jo wrote:". If no ">" follows one, the rest of the text is the quotation."""
    for pattern in (_DATED_ATTRIBUTION, _ATTRIBUTION_LINE):
        pieces, position, end = [], 0, len(text)
        for match in pattern.finditer(text):
            ends_line = not text[match.end() : match.end() + 80].partition("\n")[0].strip()
            if not (ends_line or _TIME_OR_ADDRESS.search(match[0])):
                continue  # It is prose, such as "On 3 May 1850 Dickens wrote: ...".
            is_itself_quoted = _MARKED_QUOTE.match(text, text.rfind("\n", 0, match.start()) + 1)
            if is_itself_quoted:
                continue
            if not _MARKED_QUOTE.match(text, match.end()):
                end = match.start()
                break
            pieces.append(text[position : match.start()])
            position = match.end()
        text = "".join(pieces) + text[position:end]
    return text


def _without_marked_quotes(text: str) -> str:
    """Blank the lines that start with ">", and the ends of such lines that were wrapped."""
    lines = ["", *text.split("\n"), ""]
    kept = []
    for before, line, after in zip(lines, lines[1:], lines[2:], strict=False):
        is_between_quotes = before.startswith(">") and after.startswith(">")
        is_overflow = is_between_quotes and len(before) >= _WRAPPED_QUOTE_WIDTH
        is_quoted = _MARKED_QUOTE.match(line) or (is_overflow and line[:1].islower())
        kept.append("" if is_quoted else line)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(kept))


def _header_start(text: str) -> int:
    """Where the first copy of a mail's header starts, or the length of a text that has none.

    "From: London" and "To: Paris" are not enough, since people write such lines themselves.
    """
    for first in _HEADER_LABEL.finditer(text):
        line_so_far = text[max(0, first.start() - 80) : first.start()].rpartition("\n")[2]
        starts_line = not line_so_far.strip(" \t*")
        if not (starts_line or first.lastgroup == "sender"):
            continue
        header = text[first.start() : first.start() + _HEADER_CHARACTERS]
        labels = {label.lastgroup for label in _HEADER_LABEL.finditer(header)}
        has_address = first.lastgroup == "sender" and "@" in header.partition("\n")[0]
        is_of_mail = "subject" in labels or "Sent:" in header or has_address
        if is_of_mail and len(labels) >= (2 if "sender" in labels else 3):
            return first.start() - len(line_so_far) if starts_line else first.start()
    return len(text)
