"""Keeps the bytes of unedited text, in encodings that can write a character in two ways.

Shift-JIS has about 400 such characters, and Big5 has a few. Python reads both ways, but it always
writes the same one.
"""

import codecs
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator

# For a line or a character, the bytes of each of its occurrences in the old file, in order.
_Forms = dict[str, deque[bytes]]


def keep_bytes(new: bytes, old: bytes, codec: str) -> bytes:
    """``new``, with each line and character that was also in ``old`` written as it was there.

    The result always reads as the same text as ``new``.
    """
    try:
        if old.decode(codec).encode(codec) == old:
            return new
        kept = b"".join(_lines_as_before(new, old, codec))
        return kept if kept.decode(codec) == new.decode(codec) else new
    except UnicodeError:
        return new


def _lines_as_before(new: bytes, old: bytes, codec: str) -> list[bytes]:
    old_lines: _Forms = defaultdict(deque)
    for line in old.splitlines(keepends=True):
        old_lines[line.decode(codec)].append(line)

    lines = new.splitlines(keepends=True)
    edited = []
    for number, line in enumerate(lines):
        if forms := old_lines.get(line.decode(codec)):
            lines[number] = forms.popleft()
        else:
            edited.append(number)

    # The old lines that are left over are those from which the edited ones were made.
    left_over = (line for forms in old_lines.values() for line in forms)
    old_characters = _character_forms(left_over, codec)
    for number in edited:
        text = lines[number].decode(codec)
        line = b"".join(_characters_as_before(text, old_characters, codec))
        if line.decode(codec, errors="replace") == text:
            lines[number] = line
    return lines


def _character_forms(lines: Iterable[bytes], codec: str) -> _Forms:
    forms: _Forms = defaultdict(deque)
    decoder = codecs.getincrementaldecoder(codec)()
    for line in lines:
        start = 0
        for end in range(1, len(line) + 1):
            if character := decoder.decode(line[end - 1 : end]):
                forms[character].append(line[start:end])
                start = end
    return forms


def _characters_as_before(text: str, old_characters: _Forms, codec: str) -> Iterator[bytes]:
    for character in text:
        if forms := old_characters.get(character):
            yield forms.popleft()
        else:
            yield character.encode(codec, errors="replace")
