"""The items of a typed list, such as "- milk" and "2. Stir well"."""

import re
from typing import NamedTuple

# A number has at most three digits, so that a year which ends a sentence starts no list.
_ITEM = re.compile(r"([ \t]*)([-*+•]|(?:0|[1-9][0-9]{0,2})[.)])([ \t]+)(.*)", re.DOTALL)
_DIVIDER = re.compile(r"[-*+• \t]+")  # what follows the first mark of "* * *"


class ListItem(NamedTuple):
    """A line in four parts, which make up the whole of it."""

    indent: str
    marker: str  # a bullet, or a number with its "." or ")"
    gap: str
    text: str

    @property
    def number(self) -> int | None:
        """The item's number, or None if it has a bullet."""
        return int(self.marker[:-1]) if self.marker[0].isdigit() else None

    @property
    def next_marker(self) -> str:
        """The marker of the item that would follow this one."""
        return self.marker if self.number is None else f"{self.number + 1}{self.marker[-1]}"


def list_item(line: str) -> ListItem | None:
    """The parts of a line, if it is an item of a list."""
    match = _ITEM.fullmatch(line)
    if match is None or _DIVIDER.fullmatch(match[4]):
        return None
    return ListItem(*match.groups())
