"""Where each key of the on-screen keyboard lies, for a language."""

from dataclasses import dataclass, replace
from itertools import islice

from foretype.base.settings import KeyOrder
from foretype.text.language import Language

_QWERTY = ("qwertyuiop", "asdfghjkl", "zxcvbnm")  # for a language that names no rows
_AFTER_Z = "åäöü"  # in this order, which is not Unicode's
_ACCENTED = "éèêëáàâäíîïóôöúûüçñßåøæãõ"
# Each key's character, what it types with Shift, and what it types among the symbols.
_DIGITS = ("1!+", "2@=", "3#[", "4$]", "5%{", "6^}", "7&<", "8*>", "9(\\", "0)|", "-_—")
_APOSTROPHE, _QUESTION, _COMMA, _STOP = "'\"`", "?/~", ",;£", ".:€"
# A column of its own on the right. These keys act on the whole text, and type nothing.
SIDE_KEYS = ("Speak", "Repeat", "Clear", "Copy", "Save")


@dataclass(frozen=True, slots=True)
class KeyCap:
    """A key that types, or else has a ``command``. ``width`` is in letter keys."""

    plain: str = ""
    shifted: str = ""
    symbol: str = ""
    command: str = ""
    width: int = 1

    def text(self, shift: bool, symbols: bool) -> str:
        """What it types with these modifiers on."""
        if symbols and self.symbol:
            return _capital(self.symbol) if shift else self.symbol
        return self.shifted if shift else self.plain


def key_rows(language: Language, order: KeyOrder) -> list[list[KeyCap]]:
    """Five rows of equal width, from the top."""
    top, middle, bottom = _letter_rows(language, order)
    digits = [KeyCap(*key) for key in _DIGITS]
    apostrophe, question, comma, stop = (
        KeyCap(*key) for key in (_APOSTROPHE, _QUESTION, _COMMA, _STOP)
    )

    def commands(*names: str, width: int = 1) -> list[KeyCap]:
        return [KeyCap(command=name, width=width) for name in names]

    # The part of a row before its one wide key, that key's command, and the part after it.
    rows: list[tuple[list[KeyCap], str, list[KeyCap]]] = [
        (digits, "Delete word", []),
        ([*top, apostrophe], "Backspace", []),
        ([*commands("Tab"), *middle, question], "Enter", []),
        ([], "Shift", [*bottom, comma, stop, *commands("Up", "Undo")]),
        (commands("Symbols", width=2), "Space", commands("Left", "Down", "Right")),
    ]
    taken = [sum(key.width for key in before + after) for before, _, after in rows]
    return [
        [*before, *commands(wide, width=max(taken) + 2 - width), *after, *commands(side)]
        for (before, wide, after), width, side in zip(rows, taken, SIDE_KEYS, strict=True)
    ]


def _letter_rows(language: Language, order: KeyOrder) -> list[list[KeyCap]]:
    rows = language.keyboard or _QWERTY
    letters = list("".join(rows))
    if order == "alphabetical":
        letters.sort(key=lambda letter: (_AFTER_Z.find(letter), letter))
    keys = [KeyCap(letter, _capital(letter)) for letter in letters]
    others = [c for c in dict.fromkeys("".join(language.alike) + _ACCENTED) if c not in letters]
    keys[: len(others)] = (replace(k, symbol=c) for k, c in zip(keys, others, strict=False))
    remaining = iter(keys)
    return [list(islice(remaining, len(row))) for row in rows]


def _capital(letter: str) -> str:
    """One character still: the capital of ß would be SS."""
    return letter.upper() if len(letter.upper()) == 1 else letter
