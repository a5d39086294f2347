"""Splits a program's text at its cursor, whatever unit the program counts in."""

from enum import Enum

from foretype_ibus.mirror.reports import Report


class Unit(Enum):
    """What a position counts. The value is an encoding, and its bytes for each position."""

    CHARACTERS = "utf-32-le", 4
    UTF16 = "utf-16-le", 2
    BYTES = "utf-8", 1

    def split(self, text: str, cursor: int, anchor: int) -> Report | None:
        """The report, or None if a position is past the end or inside a character."""
        encoding, size = self.value
        data = text.encode(encoding)
        start, end = sorted((cursor * size, anchor * size))
        if end > len(data):
            return None
        try:
            parts = data[:start], data[end:], data[start:end]
            return Report(*(part.decode(encoding) for part in parts))
        except UnicodeDecodeError:
            return None


class ReportReader:
    """Reads the reports of one kind of client, and finds out which of its possible units it uses.

    GNOME Shell counts bytes before version 46 and characters since, and does not tell its version.
    """

    def __init__(self, units: tuple[Unit, ...]) -> None:
        self._units = list(units)  # the likeliest first
        self._last: dict[Unit, Report] = {}

    def read(self, text: str, cursor: int, anchor: int) -> Report:
        """The text on each side of the cursor."""
        splits = ((unit, unit.split(text, cursor, anchor)) for unit in self._units)
        possible = {unit: report for unit, report in splits if report}
        typing = [unit for unit in possible if _is_typed(self._last.get(unit), possible[unit])]
        self._last = possible
        if not possible:
            return Report(text)
        unit = (typing or list(possible))[0]
        self._units.sort(key=lambda each: each is not unit)
        return possible[unit]

    def forget_text(self) -> None:
        """Drop the last report, as the focus has left its field."""
        self._last = {}


def _is_typed(old: Report | None, new: Report) -> bool:
    """Whether typing at the cursor would turn the old report into the new one."""
    return old is not None and new.before.startswith(old.before) and new.after == old.after
