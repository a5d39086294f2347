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
    """Rows of equal width, from the top: five, and one more for a language's extra keys."""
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
    keys = [
        [*before, *commands(wide, width=max(taken) + 2 - width), *after, *commands(side)]
        for (before, wide, after), width, side in zip(rows, taken, SIDE_KEYS, strict=True)
    ]
    if language.extra_keys:
        keys.insert(1, _extra_row(language.extra_keys, sum(key.width for key in keys[0])))
    return keys


def _extra_row(characters: list[str], columns: int) -> list[KeyCap]:
    """Keys that share the row's width. The first ones take what is left over."""
    width, wider = divmod(columns, len(characters))
    return [
        KeyCap(character, _capital(character), width=width + (number < wider))
        for number, character in enumerate(characters)
    ]


def _letter_rows(language: Language, order: KeyOrder) -> list[list[KeyCap]]:
    rows = language.keyboard or _QWERTY
    letters = list("".join(rows))
    if order == "alphabetical":
        letters.sort(key=lambda letter: (_AFTER_Z.find(letter), letter))
    keys = [KeyCap(letter, _capital(letter)) for letter in letters]
    wanted = "".join([*language.accents, *language.spelt_out, *language.alike, _ACCENTED])
    others = [c for c in dict.fromkeys(wanted) if c not in letters + language.extra_keys]
    keys[: len(others)] = (replace(k, symbol=c) for k, c in zip(keys, others, strict=False))
    remaining = iter(keys)
    return [list(islice(remaining, len(row))) for row in rows]


def _capital(letter: str) -> str:
    """One character still: the capital of ß would be SS."""
    return letter.upper() if len(letter.upper()) == 1 else letter
