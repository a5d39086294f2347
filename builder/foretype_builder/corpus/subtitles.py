"""The words of SubRip and WebVTT subtitles, without cue numbers and times."""

import html
import re
from collections.abc import Iterable, Iterator

from foretype_builder.corpus.message import Message

_TIMES = re.compile(r"(?m)^(?:\d+:)?\d\d:\d\d[.,]\d{3} --> ")
_MARKUP = re.compile(r"<[^<>]{0,99}>|\{\\[^{}]{0,99}\}|\[[^\[\]]{0,99}\]|^- ?")
_LONGEST_PARAGRAPH = 100  # lines; automatic captions have no full stops


def is_subtitles(sample: str) -> bool:
    """Whether a cue's times stand near the start."""
    return bool(_TIMES.search(sample, 0, 2000 if sample.startswith("WEBVTT") else 100))


def subtitle_sentences(lines: Iterable[str]) -> Iterator[Message]:
    """The cues' text. A sentence often runs on from one cue to the next."""
    in_cue, last = False, ""
    sentence: list[str] = []
    for line in lines:
        if not in_cue or line == "\n":
            in_cue = bool(_TIMES.match(line))
        elif (text := html.unescape(_MARKUP.sub("", line)).strip()) and text != last:
            sentence.append(last := text)  # rolling captions show each line twice
            if text.endswith((".", "!", "?")) or len(sentence) == _LONGEST_PARAGRAPH:
                yield Message("", " ".join(sentence))
                sentence = []
    yield Message("", " ".join(sentence))
