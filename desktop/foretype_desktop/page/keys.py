"""What a key press means."""

import sys
import unicodedata
from functools import cache

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from foretype.session import Key

Modifier = Qt.KeyboardModifier

SHIFT_AT_MOST = (Modifier.NoModifier, Modifier.ShiftModifier)
_COMMAND = Modifier.ControlModifier | Modifier.AltModifier | Modifier.MetaModifier
# What may be held while a key types: Option on macOS, and AltGr as Windows reports it.
_TYPING = {
    "darwin": (Modifier.NoModifier, Modifier.AltModifier),
    "win32": (Modifier.NoModifier, Modifier.ControlModifier | Modifier.AltModifier),
}.get(sys.platform, (Modifier.NoModifier,))
_STANDARD = {
    QKeySequence.StandardKey.Undo: "Undo",
    QKeySequence.StandardKey.Redo: "Redo",
    QKeySequence.StandardKey.MoveToNextChar: "Right",
    QKeySequence.StandardKey.MoveToNextWord: "Ctrl+Right",
}
# The digit row's keys by their place, as the system numbers them: on X11 and Wayland from 10.
_DIGIT_ROW = {"darwin": (18, 19, 20, 21, 23, 22, 26, 28, 25), "win32": range(2, 11)}.get(
    sys.platform, range(10, 19)
)


def modifiers(event: QKeyEvent) -> Qt.KeyboardModifier:
    """The modifier keys that are held. Qt also reports the keypad and the layout as such."""
    return event.modifiers() & (_COMMAND | Modifier.ShiftModifier)


def is_plain(event: QKeyEvent, *keys: Qt.Key) -> bool:
    """Whether this is one of the keys, with no modifier."""
    return event.key() in keys and not modifiers(event)


def typed_text(event: QKeyEvent) -> str:
    """The text that a key types, or "" for a command."""
    held = event.modifiers() & _COMMAND
    if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
        return "" if held else "\n"  # with Shift too, for which Qt would insert U+2028
    return event.text() if is_printable(event) and held in _TYPING else ""


def is_printable(event: QKeyEvent) -> bool:
    """Whether Qt would put this key's text in the document, even with Alt or Super held."""
    return bool(event.text()) and unicodedata.category(event.text()[0]) != "Cc"


def key_of(event: QKeyEvent) -> Key:
    """A key press as a session takes it."""
    name = next((name for key, name in _STANDARD.items() if event.matches(key)), None)
    return Key(name or _name(event), typed_text(event), event.isAutoRepeat())


def _name(event: QKeyEvent) -> str:
    held, key = modifiers(event), Qt.Key(event.key())
    if held == Modifier.AltModifier and event.modifiers() & Modifier.KeypadModifier:
        return ""  # on Windows this spells a character by its code
    place = event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()
    if held & _COMMAND and place in _DIGIT_ROW:  # AZERTY has "&" there, and Czech "+"
        key = Qt.Key(Qt.Key.Key_1 + _DIGIT_ROW.index(place))
    if key == Qt.Key.Key_Backtab:
        held, key = held | Modifier.ShiftModifier, Qt.Key.Key_Tab
    elif Qt.Key.Key_0 <= key <= Qt.Key.Key_9:  # some layouts need Shift for digits
        held &= _COMMAND  # not ~Shift, which on Windows drops every modifier
    return QKeySequence(QKeyCombination(held, key)).toString()


@cache
def key_label(name: str) -> str:
    """A key's portable name as this system writes it."""
    return key_names(name)


def key_names(*keys: str | QKeySequence) -> str:
    """Several keys as this system writes them."""
    native = QKeySequence.SequenceFormat.NativeText
    return ", ".join(QKeySequence(key).toString(native) for key in keys)
