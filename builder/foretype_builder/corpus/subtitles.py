"""The words of SubRip and WebVTT subtitles, with their speakers but no cue numbers or times."""

import html
import re
from collections.abc import Iterable, Iterator

from foretype_builder.corpus.message import UNNAMED, Message

_TIMES = re.compile(r"(?m)^[ \t]*(?:\d+:)?\d\d?:\d\d?(?:[.,]\d{1,3})? *--> *\d")
_MARKUP = re.compile(r"<[^<>]{0,99}>|\{\\[^{}]{0,99}\}|\[[^\[\]]{0,99}\]|^- ?")
_VOICE = re.compile(r"<v(?:\.[\w.-]+)?\s+([^<>]{1,99})>")  # as Teams writes a speaker
_LABEL = re.compile(r"(?:- ?|>> ?)?([^\W\d_][\w .,'’()@/-]{0,49}):(?: |$)")  # as Zoom does
_LONGEST_PARAGRAPH = 100  # lines; automatic captions have no full stops


def is_subtitles(sample: str) -> bool:
    """True if ``sample`` starts as WebVTT does, or has a cue's times near its start."""
    return sample.startswith("WEBVTT") or bool(_TIMES.search(sample, 0, 100))


def subtitle_sentences(lines: Iterable[str], sample: str) -> Iterator[Message]:
    """The sentences, which often run on from one cue to the next. ``sample`` starts the file."""
    sentence: list[str] = []
    previous = Message("", "")
    for spoken in _spoken_lines(lines, sample):
        if spoken == previous:  # Rolling captions show each line twice.
            continue
        has_ended = previous.text.endswith((".", "!", "?")) or spoken.sender != previous.sender
        if has_ended or len(sentence) == _LONGEST_PARAGRAPH:
            yield Message(previous.sender, " ".join(sentence))
            sentence = []
        sentence.append(spoken.text)
        previous = spoken
    yield Message(previous.sender, " ".join(sentence))


def _spoken_lines(lines: Iterable[str], sample: str) -> Iterator[Message]:
    """Each line of each cue. A voice tag lasts for its cue, and a label until the next label."""
    has_labels = not _VOICE.search(sample) and _has_labels(sample)
    speaker = UNNAMED if has_labels or _VOICE.search(sample) else ""
    for cue in _cues(lines):
        if speaker and not has_labels:
            speaker = UNNAMED
        for line in cue:
            if has_labels and (label := _LABEL.match(line)):
                speaker, line = label[1].strip(), line[label.end() :]
            for number, piece in enumerate(_VOICE.split(line)):
                if number % 2:  # The names stand between the pieces of text.
                    speaker = html.unescape(piece).strip()
                elif text := html.unescape(_MARKUP.sub("", piece)).strip():
                    yield Message(speaker, text)


def _cues(lines: Iterable[str]) -> Iterator[list[str]]:
    """The lines of text under each cue's times."""
    cue: list[str] = []
    is_in_cue = False
    for line in lines:
        if _TIMES.match(line):
            if is_in_cue and cue and cue[-1].isdigit():  # No blank line came before this number.
                cue.pop()
            yield cue
            cue, is_in_cue = [], True
        elif not line.strip():
            is_in_cue = is_in_cue and not cue
        elif is_in_cue and len(cue) < _LONGEST_PARAGRAPH:
            cue.append(line.strip())
        elif is_in_cue:
            yield cue
            cue = [line.strip()]
    yield cue


def _has_labels(sample: str) -> bool:
    """True if cues start with "Name: ": most of them, or at least two with a capitalised name."""
    openings = [cue[0] for cue in _cues(sample.split("\n")) if cue]
    names = [label[1] for line in openings if (label := _LABEL.match(line))]
    capitalised = [name for name in names if name.istitle() or name.isupper()]
    return len(capitalised) >= 2 or len(names) > len(openings) / 2
