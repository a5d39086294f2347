"""IBus's own message bus, and the objects that travel on it.

An object is a variant of a struct that begins with its type's name and an empty dictionary.
"""

import os
import subprocess
from collections.abc import Sequence
from typing import Any

from jeepney import DBusAddress
from jeepney.io.blocking import DBusConnection, open_dbus_connection

from foretype.base.errors import ForetypeError
from foretype_ibus import input_source

Variant = tuple[str, Any]

DAEMON = DBusAddress("/org/freedesktop/IBus", "org.freedesktop.IBus", "org.freedesktop.IBus")
ENGINE = "org.freedesktop.IBus.Engine"
CONTEXT = "org.freedesktop.IBus.InputContext"

# Capabilities of a client
PREEDIT, LOOKUP_TABLE, FOCUS, PROPERTY, SURROUNDING_TEXT = 1, 4, 8, 16, 32

_UNDERLINE = 1
_TOGGLE = 1
_HORIZONTAL = 0


def connect(address: str | None = None) -> DBusConnection:
    """A connection to the daemon at this address, or else to the desktop's."""
    try:
        return open_dbus_connection(address or os.environ.get("IBUS_ADDRESS") or _address())
    except (OSError, ValueError, RuntimeError, subprocess.CalledProcessError):
        raise ForetypeError(
            "IBus is not running. Make it the desktop's input method, or run ibus-daemon -d."
        ) from None


def text(string: str, *, underlined: bool = False) -> Variant:
    """An ``IBusText``."""
    line = _object("IBusAttribute", "uuuu", _UNDERLINE, 1, 0, len(string))
    attributes = _object("IBusAttrList", "av", [line] if underlined else [])
    return _object("IBusText", "sv", string, attributes)


def string_of(ibus_text: Variant) -> str:
    """The characters of an ``IBusText``."""
    return str(ibus_text[1][2])


def lookup_table(words: Sequence[str], labels: Sequence[str], best: int | None) -> Variant:
    """One page of candidates, in a row."""
    texts = [text(word) for word in words], [text(label) for label in labels]
    page = len(words), best or 0, best is not None, False, _HORIZONTAL
    return _object("IBusLookupTable", "uubbiavav", *page, *texts)


def toggle(key: str, label: str, checked: bool, visible: bool = True) -> Variant:
    """An item of the panel's menu. In IBus's floating bar the label is a tip."""
    words = text(label)
    fields = key, _TOGGLE, words, "", words, True, visible, int(checked), menu([]), text("")
    return _object("IBusProperty", "suvsvbbuvv", *fields)


def menu(items: list[Variant]) -> Variant:
    """An ``IBusPropList``."""
    return _object("IBusPropList", "av", items)


def component() -> Variant:
    """What ``RegisterComponent`` takes."""
    names = "name", "longname", "description", "language", "license", "author", "icon", "layout"
    head = [input_source.ENGINE.get(name, "") for name in names]
    tail = ["", input_source.ENGINE["symbol"], *[""] * 6]
    engine = _object("IBusEngineDesc", "s" * 8 + "u" + "s" * 8, *head, 0, *tail)
    about = input_source.BUS_NAME, input_source.DESCRIPTION, *[""] * 6
    return _object("IBusComponent", "s" * 8 + "avav", *about, [], [engine])


def _object(name: str, signature: str, *fields: object) -> Variant:
    return f"(sa{{sv}}{signature})", (name, {}, *fields)


def _address() -> str:
    return subprocess.check_output(
        ["ibus", "address"], stderr=subprocess.DEVNULL, text=True
    ).strip()
