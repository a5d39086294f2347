"""Key presses, named as in ``settings.json``, whichever toolkit reports them."""

from dataclasses import dataclass
from functools import lru_cache

from foretype.base.settings import Settings

_SYNONYMS = {"escape": "esc", "enter": "return", "delete": "del", "control": "ctrl"}


@dataclass(frozen=True, slots=True)
class Key:
    """A key press.

    ``name`` is Qt's portable one, with its modifiers: "A", "Shift+Tab", "Alt+1". The keys of the
    digit row are named by their digits on every layout, and the system's shortcuts for undoing and
    redoing are "Undo" and "Redo". ``text`` is what the key types; a command types nothing.
    """

    name: str = ""
    text: str = ""
    repeat: bool = False  # it is being held down

    def is_any(self, *names: str) -> bool:
        """Whether this is one of the named keys."""
        return _parts(self.name) in map(_parts, names)


def chip_slot(key: Key, settings: Settings) -> int | None:
    """The slot of the chip that this key accepts, if any. A key that types accepts none."""
    if key.text:
        return None
    return next((i for i, name in enumerate(settings.keys_of_chips) if key.is_any(name)), None)


def canonical_name(name: str) -> str:
    """A key's name with its parts in lower case and in order, as in "1+alt"."""
    return "+".join(sorted(_parts(name)))


@lru_cache(maxsize=256)
def _parts(name: str) -> frozenset[str]:
    """A name's modifiers and key, whatever their order and case."""
    return frozenset(_SYNONYMS.get(part, part) for part in name.lower().replace(" ", "").split("+"))
