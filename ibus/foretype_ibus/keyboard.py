"""Turns IBus's key events into the session's keys, and composes dead keys, with libxkbcommon."""

import ctypes
import os
from ctypes import c_char_p, c_int, c_size_t, c_uint32, c_void_p
from functools import cache
from typing import NamedTuple

from foretype.base.errors import ForetypeError
from foretype.session import Key

SHIFT, CONTROL, ALT, SUPER, RELEASE = 1, 4, 8, 1 << 6 | 1 << 26 | 1 << 27, 1 << 30
ALT_KEYS = range(0xFFE7, 0xFFEB)
COMMAND_KEYS = {0xFFE3: "Ctrl", 0xFFE4: "Ctrl", 0xFFEB: "Meta", 0xFFEC: "Meta"}

_MODIFIERS = {CONTROL: "Ctrl", ALT: "Alt", SHIFT: "Shift", SUPER: "Meta"}
# Shift to Hyper; the level and group keys, such as AltGr; Mode_switch and Num Lock
_MODIFIER_KEYS = {*range(0xFFE1, 0xFFEF), *range(0xFE01, 0xFE14), 0xFF7E, 0xFF7F}
_DIGIT_ROW = dict(enumerate("1234567890", 2))  # by key code, which is the same on every layout
_NAMES = {"ISO_Left_Tab": "Tab", "KP_Enter": "Return", "Prior": "PgUp", "Next": "PgDown"}
_SPACE = 0x20
_COMPOSING, _COMPOSED, _CANCELLED = 1, 2, 3


class KeyEvent(NamedTuple):
    """What ``ProcessKeyEvent`` carries."""

    symbol: int
    code: int
    state: int

    @property
    def is_release(self) -> bool:
        return bool(self.state & RELEASE)

    @property
    def is_modifier(self) -> bool:
        return self.symbol in _MODIFIER_KEYS

    @property
    def is_command(self) -> bool:
        return bool(self.state & (CONTROL | ALT | SUPER))

    def key(self, repeat: bool = False) -> Key:
        """The key as the session knows it."""
        name, text = _describe(self.symbol)
        name = _DIGIT_ROW.get(self.code, name)
        held = [modifier for mask, modifier in _MODIFIERS.items() if self.state & mask]
        return Key("+".join([*held, name]), "" if self.is_command else text, repeat)


class Composer:
    """Dead keys and Compose, by the locale's table and the user's own ~/.XCompose.

    Programs leave this to the input method, even in fields where it does nothing else.
    """

    def __init__(self) -> None:
        xkb = self._xkb = _library()
        names = (os.environ.get(name) for name in ("LC_ALL", "LC_CTYPE", "LANG"))
        context = xkb.xkb_context_new(1)  # with no keyboard maps
        tables = (
            xkb.xkb_compose_table_new_from_locale(context, locale.encode(), 0)
            for locale in (next(filter(None, names), "C"), "en_US.UTF-8")
        )
        if not (table := next(filter(None, tables), None)):
            raise ForetypeError("There is no Compose table. Debian has it in libx11-data.")
        self._state = xkb.xkb_compose_state_new(table, 0)
        self._begun: list[int] = []

    def feed(self, event: KeyEvent) -> str | None:
        """What a key press types: nothing while a sequence is open, and None outside of one."""
        if event.is_command:
            self.reset()
            return None
        status = self._feed(event.symbol)
        if status == _COMPOSING:
            self._begun.append(event.symbol)
            return ""
        text = self._result() if status == _COMPOSED else None
        if status == _CANCELLED:
            name, letter = _describe(event.symbol)
            if letter not in ("", "\n"):  # an accent that does not fit stands before the letter
                text = self._accent() + letter
            elif name in ("BackSpace", "Escape"):
                text = ""
        self.reset()
        return text

    def reset(self) -> None:
        """Drop an open sequence."""
        self._begun.clear()
        self._xkb.xkb_compose_state_reset(self._state)

    def _accent(self) -> str:
        self._xkb.xkb_compose_state_reset(self._state)
        for symbol in (*self._begun, _SPACE):
            self._feed(symbol)
        return self._result()

    def _feed(self, symbol: int) -> int:
        self._xkb.xkb_compose_state_feed(self._state, symbol)
        return int(self._xkb.xkb_compose_state_get_status(self._state))

    def _result(self) -> str:
        buffer = ctypes.create_string_buffer(1024)
        self._xkb.xkb_compose_state_get_utf8(self._state, buffer, len(buffer))
        return buffer.value.decode(errors="replace")


def _describe(symbol: int) -> tuple[str, str]:
    """A key symbol's name, and what it types."""
    xkb, buffer = _library(), ctypes.create_string_buffer(64)
    xkb.xkb_keysym_get_name(symbol, buffer, len(buffer))
    name = _NAMES.get(name := buffer.value.decode(), name)
    character = chr(xkb.xkb_keysym_to_utf32(symbol))
    if name == "Return":
        return name, "\n"
    if character < " " or "\x7f" <= character <= "\x9f":
        return name, ""
    return name if character == " " else character, character


@cache
def _library() -> ctypes.CDLL:
    try:
        xkb = ctypes.CDLL("libxkbcommon.so.0")
    except OSError:
        raise ForetypeError("libxkbcommon is missing. Debian has it in libxkbcommon0.") from None
    signatures: dict[str, list[type | None]] = {  # the result, and then the arguments
        "context_new": [c_void_p, c_int],
        "keysym_get_name": [c_int, c_uint32, c_char_p, c_size_t],
        "keysym_to_utf32": [c_uint32, c_uint32],
        "compose_table_new_from_locale": [c_void_p, c_void_p, c_char_p, c_int],
        "compose_state_new": [c_void_p, c_void_p, c_int],
        "compose_state_feed": [c_int, c_void_p, c_uint32],
        "compose_state_reset": [None, c_void_p],
        "compose_state_get_status": [c_int, c_void_p],
        "compose_state_get_utf8": [c_int, c_void_p, c_char_p, c_size_t],
    }
    for name, (result, *arguments) in signatures.items():
        function = getattr(xkb, f"xkb_{name}")
        function.restype, function.argtypes = result, arguments
    return xkb
