"""A file's text with one kind of line end, and what it takes to give each line its own back."""

import re
from dataclasses import dataclass, field

_RARE_ENDS = "\u2029\ufdd0\ufdd1"  # Qt starts a block at these too
_END = re.compile(f"\r\n?|[\n{_RARE_ENDS}]")


@dataclass(frozen=True)
class Lines:
    """Text with ``\\n`` for every line end, and the ends that differ from the usual one."""

    text: str = ""
    odd_ends: list[tuple[int, str]] = field(default_factory=list)  # line number from 0, its end

    def joined(self, newline: str) -> str:
        """The text as it stands in a file whose usual line end is ``newline``."""
        if not self.odd_ends:
            return self.text.replace("\n", newline)
        *lines, last = self.text.split("\n")
        odd = dict(self.odd_ends)
        return "".join(line + odd.get(number, newline) for number, line in enumerate(lines)) + last


def split(text: str, default: str) -> tuple[Lines, str]:
    """A file's text as lines, and its usual line end: ``default`` where it has none."""
    both = text.count("\r\n") if "\r" in text else 0
    found = {"\r\n": both, "\n": text.count("\n") - both, "\r": text.count("\r") - both}
    counts = {end: count for end, count in found.items() if count}
    newline = max(counts, key=counts.__getitem__, default=default)
    if len(counts) <= 1 and not any(end in text for end in _RARE_ENDS):
        return Lines(text.replace(newline, "\n")), newline
    odd_ends = [(number, end) for number, end in enumerate(_END.findall(text)) if end != newline]
    return Lines(_END.sub("\n", text), odd_ends), newline
