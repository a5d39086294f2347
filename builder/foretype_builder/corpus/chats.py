"""The messages of chat exports and transcripts, without times, senders and notices."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from foretype_builder.corpus.message import Message

SAMPLE_LINES = 300
LONGEST_PREAMBLE = 12  # lines before the first message

_DATE = r"\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}\.?"
_HALF_DAY = r"(?:\s?(?i:[ap]\.?\s?m\.?|vorm\.|nachm\.|[ap]\.?\s?h\.?|Uhr|h))?"
_TIME = rf"(?:[上下]午|午[前後]|오[전후] )?\d{{1,2}}[:.]\d\d(?:[:.]\d\d)?{_HALF_DAY}"
_STAMP = rf"(?:{_DATE}[,،]?(?: +|T)(?:(?:klo|kl\.?|à|um|at|às) )?{_TIME}|{_TIME}, {_DATE})"
_CLOCK = rf"\d{{1,2}}:\d\d(?::\d\d)?{_HALF_DAY}"
_NAME = r"(?P<sender>[^\s:<>][^:\t\n]{0,59}?)"
_SAID = rf"(?:{_NAME} ?:(?: |$))?"  # without it, the line is a notice from the app

# How a message starts in each layout. Its text follows, on this line or the next.
_LAYOUTS = [
    re.compile(layout)
    for layout in (
        rf"{_STAMP} [-–] {_SAID}",  # WhatsApp on Android
        rf"\[{_STAMP}\]:? (?:- )?{_SAID}",  # WhatsApp on iPhone and the web, Signal, Skype
        rf"{_STAMP}: {_SAID}",  # older WhatsApp
        rf"\[{_STAMP}\] {_NAME}(?: \(pinned\))?$",  # Discord
        rf"{_NAME}, \[{_STAMP}\]:?$",  # copied from Telegram
        rf"(?:{_DATE} )?{_CLOCK}\s+From\s+{_NAME}(?:\s+to\s+[^:]{{1,80}}?)? ?:\s?",  # Zoom
        rf"(?:[\[(]?(?:{_STAMP}|{_CLOCK})[\])]?\s+)?<[ @+]?(?P<sender>[^\s<>/]{{2,30}})>\s"
        rf"|[\[(]?{_CLOCK}[\])]?\s+(?:-!-|\*)|\*\*\* |--- ",  # IRC
        rf"{_CLOCK}\t{_NAME}\t|(?:\w{{3}}, )?{_DATE}(?: ?\(?\w+\)?)?$",  # LINE
        rf"\[{_NAME}\] \[{_TIME}\] |-{{5,}} ",  # KakaoTalk
        rf"{_NAME}(?: [—–] |\s\s+| \[)(?:(?:Today|Yesterday) at |{_DATE},? )?{_CLOCK}\]?$",  # Slack
        rf"[\[(]?(?:{_STAMP}|{_CLOCK})[\])]?,?\s+{_SAID}",  # most other logs
    )
]
_TRANSCRIPT = re.compile(r"(?P<sender>[^\W\d_][\w .'’-]{0,29}): ")

_DIRECTION_MARKS = dict.fromkeys(map(ord, "\u200e\u200f\u202a\u202c\u2068\u2069\ufeff"))
_IPHONE_NOTICE = re.compile(": \u200e")  # in every language, the mark of what the app wrote
_FORWARDED = re.compile(r"\[ ?Forwarded\b[^\]]*\]|Forwarded(?: message)?:?$")
# Messages that are copied out of a chat start with a time and a name: "[02/05, 09:00] Jo: ".
_PASTED = re.compile(rf"\[[\d./, -]{{0,14}}{_CLOCK}[\d./, -]{{0,14}}\] {_NAME}: ")
_EDITED = re.compile(r" ?<[^<>]{8,50}>$| \(edited\)$")
_NOTICE = re.compile(
    r"""(?ix) <[^<>]*> | null | \[(?:photo|sticker|video|file|voice\ message)\] | \{\w+\}
    | .{1,200}\.\w{3,4}\ \([^()]+\)  # "IMG-1.jpg (file attached)", in any language
    | (?:image|video|audio|sticker|gif|contact\ card|.*document)\ omitted
    | (?:this\ message\ was|you)\ deleted(?:\ this\ message)?\.? | waiting\ for\ this\ message.*
    | missed\ (?:group\ )?(?:voice|video)\ call | (?:live\ )?location(?::\ http\S+|\ shared)
    | poll: | option:\ .*votes?\) | messages\ and\ calls\ are\ end-to-end\ encrypted.*
    | diese\ nachricht\ wurde\ gelöscht\.? | du\ hast\ diese\ nachricht\ gelöscht\.?
    | se\ eliminó\ este\ mensaje\.? | ce\ message\ a\ été\ supprimé\.? | mensagem\ apagada
    | данное\ сообщение\ удалено | вы\ удалили\ данное\ сообщение | tämä\ viesti\ poistettiin\.?
    """
)


def chat_layout(sample: str) -> re.Pattern[str] | None:
    """The pattern that starts each message, if ``sample`` is a chat."""
    lines = [_plain(line[:200]) for line in sample.split("\n", SAMPLE_LINES)[:SAMPLE_LINES]]
    lines = list(filter(None, lines))
    for layout in _LAYOUTS:
        if not any(map(layout.match, lines[:LONGEST_PREAMBLE])):
            continue
        starts = [match for line in lines if (match := layout.match(line))]
        senders = Counter(match["sender"] for match in starts if match["sender"])
        is_dated = layout in _LAYOUTS[:2] and layout.match(lines[0])
        is_dense = senders.total() >= max(2, len(lines) / 5)
        if (
            2 * senders.total() >= len(starts) - 2
            and (is_dated or is_dense)
            and _are_people(senders)
        ):
            return layout
    senders = Counter(match["sender"] for line in lines if (match := _TRANSCRIPT.match(line)))
    is_dialogue = 2 <= len(senders) <= senders.total() / 2 and senders.total() >= 0.8 * len(lines)
    return _TRANSCRIPT if is_dialogue and _are_people(senders) else None


def chat_messages(lines: Iterable[str], layout: re.Pattern[str]) -> Iterator[Message]:
    """Each line that someone wrote. One that starts no message goes on with the last."""
    sender = None
    for raw in lines:
        line = _plain(raw)
        if start := layout.match(line):
            sender, line = start["sender"], line[start.end() :]
            if _IPHONE_NOTICE.search(raw, 0, start.end() + 8):
                sender = None
        if _FORWARDED.match(line) or _PASTED.match(line):
            sender = None  # The rest of this message is someone else's.
        is_quotation = line.startswith("> ")
        if sender and line and not is_quotation and not _NOTICE.fullmatch(line):
            yield Message(sender.lstrip("~").strip(), _EDITED.sub("", line))


def _plain(line: str) -> str:
    if not line.isascii():
        line = line.translate(_DIRECTION_MARKS).replace("\u00a0", " ")
    return line.strip()


def _are_people(senders: Counter[str]) -> bool:
    """Senders recur, or look like names. What stands before a diary's colons does neither."""
    named = sum(
        count
        for name, count in senders.items()
        if count > 1 or " " not in name or not any(word.islower() for word in name.split())
    )
    return named > senders.total() / 2
