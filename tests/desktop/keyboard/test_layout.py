import string

import pytest

from foretype.text.language import LANGUAGES, NEUTRAL, Language
from foretype_desktop.keyboard.layout import key_rows


def typable(rows):
    states = [(shift, symbols) for shift in (False, True) for symbols in (False, True)]
    return {cap.text(*state) for row in rows for cap in row for state in states}


@pytest.mark.parametrize("order", ["layout", "alphabetical"])
@pytest.mark.parametrize("code", [*LANGUAGES, NEUTRAL])
def test_the_rows_are_even_and_have_every_letter_digit_and_mark(code, order):
    language = Language(code)
    rows = key_rows(language, order)
    letters = (
        "".join(language.keyboard + language.alike + language.accents) or string.ascii_lowercase
    )
    assert len({sum(cap.width for cap in row) for row in rows}) == 1
    assert typable(rows) >= set(letters + letters.upper() + string.digits + string.punctuation)


@pytest.mark.parametrize(("code", "keys"), [("es", "áéíóúüñ¿¡"), ("fr", "éèêàçùœ"), ("de", "äöüß")])
def test_a_languages_own_letters_need_no_modifier(code, keys):
    assert {cap.plain for row in key_rows(Language(code), "layout") for cap in row} >= set(keys)


@pytest.mark.parametrize(
    ("code", "order", "start", "end"),
    [
        ("de", "layout", "qwertz", "bnmß"),
        ("en", "alphabetical", "abc", "xyz"),
        ("fi", "alphabetical", "abc", "zåäö"),
        ("ru", "alphabetical", "абв", "эюя"),
    ],
)
def test_the_order_of_the_letters(code, order, start, end):
    caps = [cap for row in key_rows(Language(code), order) for cap in row]
    letters = "".join(cap.plain for cap in caps if cap.plain.isalpha())
    assert (letters[: len(start)], letters[-len(end) :]) == (start, end)
