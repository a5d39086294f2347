"""What a key press means."""

import unicodedata

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from foretype.app.settings import Settings

Modifier = Qt.KeyboardModifier

SHIFT_AT_MOST = (Modifier.NoModifier, Modifier.ShiftModifier)
_COMMAND = Modifier.ControlModifier | Modifier.AltModifier | Modifier.MetaModifier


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
    text = event.text()
    if not text or unicodedata.category(text[0]) == "Cc" or held == Modifier.ControlModifier:
        return ""  # Control with Alt is how Windows reports AltGr, which does type
    return text


def chip_slot(event: QKeyEvent, settings: Settings) -> int | None:
    """The place of the chip that this key takes, if any. A key that types is never a chip's."""
    held = modifiers(event)
    if not held & _COMMAND and typed_text(event):
        return None
    if held == Modifier.AltModifier and event.modifiers() & Modifier.KeypadModifier:
        return None  # on Windows this spells a character by its code
    key = Qt.Key(event.key())
    pressed = [QKeySequence(QKeyCombination(held, key))]
    if Qt.Key.Key_0 <= key <= Qt.Key.Key_9:  # some layouts need Shift for digits
        pressed.append(QKeySequence(QKeyCombination(held & ~Modifier.ShiftModifier, key)))
    chosen = (QKeySequence(name) for name in settings.chip_keys)
    return next((slot for slot, keys in enumerate(chosen) if keys in pressed), None)


def key_label(name: str) -> str:
    """A key's portable name as this system writes it."""
    return QKeySequence(name).toString(QKeySequence.SequenceFormat.NativeText)
