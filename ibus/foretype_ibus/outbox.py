"""The signals with which the input method answers one event. Either all are sent, or none."""

from typing import NamedTuple

from foretype.base.settings import Settings
from foretype.session import CandidateList
from foretype_ibus import bus

_KEEP_ON_LEAVING = 1  # the mode in which a program commits the preedit when the focus goes


class Outgoing(NamedTuple):
    """A signal of IBus's engine interface."""

    name: str
    signature: str | None = None
    body: tuple[object, ...] = ()
    held: str | None = None  # the preedit that it leaves, if it sets one

    @property
    def edits(self) -> bool:
        """Whether it puts text in the field or takes some out."""
        return bool(self.held) or self.name in ("CommitText", "DeleteSurroundingText")


def preedit(text: str) -> Outgoing:
    """Show text at the cursor, or none."""
    body = bus.text(text, underlined=bool(text)), len(text), bool(text), _KEEP_ON_LEAVING
    return Outgoing("UpdatePreeditText", "vubu", body, held=text)


def commit(text: str) -> Outgoing:
    """Insert text at the cursor."""
    return Outgoing("CommitText", "v", (bus.text(text),))


HIDE_CHIPS = Outgoing("HideLookupTable")


class Outbox:
    """Collects the signals for the program's text, the candidate window and the panel's menu."""

    def __init__(self) -> None:
        self.slots: list[int] = []  # of the candidates in the window, which has no gaps
        self._signals: list[Outgoing] = []
        self._table: Outgoing | None = HIDE_CHIPS
        self._menu: list[bus.Variant] = []

    def take(self) -> list[Outgoing]:
        """Return the signals that have been collected, and empty the outbox."""
        signals, self._signals = self._signals, []
        return signals

    def hold(self, text: str) -> None:
        self._signals.append(preedit(text))

    def commit(self, text: str) -> None:
        self._signals.append(commit(text))

    def delete(self, count: int) -> None:
        self._signals.append(Outgoing("DeleteSurroundingText", "iu", (-count, count)))

    def ask_for_reports(self) -> None:
        """Ask the program to report its text, which it does not do otherwise."""
        self._signals.append(Outgoing("RequireSurroundingText"))

    def show(self, candidates: CandidateList, settings: Settings) -> None:
        """Show the chips, each under the name of its key."""
        chips = {slot: chip for slot, chip in enumerate(candidates.chips) if chip}
        self.slots, table = list(chips), HIDE_CHIPS
        if chips:
            keys = settings.keys_of_chips
            words = [chip.text.replace("\n", " ⏎ ") for chip in chips.values()]
            labels = ["✓ Space" if chip.pending else keys[slot] for slot, chip in chips.items()]
            best = next((at for at, chip in enumerate(chips.values()) if chip.best), None)
            table = Outgoing(
                "UpdateLookupTable", "vb", (bus.lookup_table(words, labels, best), True)
            )
        if table != self._table:
            self._table = table
            self._signals.append(table)

    def show_again(self) -> None:
        """Send the next chips even if they are the same, as the cursor has moved on."""
        if self.slots:
            self._table = None

    def hide(self) -> None:
        """Hide the chips, whatever is thought to be shown."""
        self.slots, self._table = [], HIDE_CHIPS
        self._signals.append(HIDE_CHIPS)

    def set_menu(self, items: list[bus.Variant], afresh: bool) -> None:
        """Fill the panel's menu. GNOME Shell reads the list once, and then only the changes."""
        self._signals.append(Outgoing("RegisterProperties", "v", (bus.menu(items),)))
        changed = [item for item in items if afresh or item not in self._menu]
        self._signals += [Outgoing("UpdateProperty", "v", (item,)) for item in changed]
        self._menu = items
