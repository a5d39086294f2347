"""A guessed encoding is never silent, and is never made permanent before it is confirmed."""

import random

import pytest

from foretype_desktop.documents.opening import open_file
from foretype_desktop.documents.previews import previews
from foretype_desktop.documents.same_bytes import keep_bytes

WELSH = "Siân is at the café.\n"
# Shift-JIS has two ways to write each of these three characters, and Python writes the other one.
SECOND_FORMS = b"\x87\x90\xfa\x4a\xfa\x5b"
JAPANESE = "これは日本語の文章です。".encode("cp932")


@pytest.fixture
def opened(window, tmp_path):
    def open_with(data):
        path = tmp_path / "file.txt"
        path.write_bytes(data)
        open_file(window, path)
        return path

    return open_with


def text_of(window):
    return window.document.lines().text


@pytest.mark.parametrize(
    "data", [b"plain\n", WELSH.encode(), WELSH.encode("utf_16"), b"from DOS\r\n\x1a", b""]
)
def test_unicode_opens_without_a_notice(window, opened, data):
    path = opened(data)
    assert window.document.origin.path == path
    assert not window.notices.showing


@pytest.mark.parametrize("data", [b"\x92" + WELSH.encode(), WELSH.encode() * 9000 + b"\xe9"])
def test_a_stray_byte_harms_nothing_else(window, choose, opened, data):
    path = opened(data)
    assert WELSH in text_of(window)
    assert "UTF-8" in window.notices.showing[0].label.text()
    window.page.editor.insertPlainText("Ω")
    choose("Save")
    assert path.read_bytes() == "Ω".encode() + data


def test_a_guess_is_shown_until_it_is_confirmed(window, choose, opened):
    path = opened(WELSH.encode("cp1252"))
    window.page.editor.insertPlainText("1")
    for step in ("Save", "Close"):
        choose(step)
    open_file(window, path)
    assert window.status.encoding.text().startswith("Guessed")
    window.notices.showing[0].buttons["It Looks Right"].click()
    choose("Close")
    open_file(window, path)
    assert not window.notices.showing
    assert "Guessed" not in window.status.encoding.text()


def test_another_encoding_is_chosen_by_its_preview(window, answer, opened):
    opened(WELSH.encode("cp1252"))
    answer("Siвn is at the cafй.   —   Windows-1251")
    window.notices.showing[0].buttons["Other Encodings…"].click()
    assert text_of(window) == "Siвn is at the cafй.\n"
    assert not window.notices.showing


def test_a_preview_shows_the_line_that_differs():
    lines = previews(b"plain\ncaf\xe9\n5 \x80\n", "cp1252")
    assert (lines["cp1252"], lines["cp1251"], lines["cp1250"]) == ("café", "cafй", "")
    assert lines["iso8859_15"].startswith("5 ")


def test_utf_8_is_offered_only_after_the_guess_is_confirmed(window, choose, answer, opened):
    path = opened(WELSH.encode("cp1252"))
    window.page.editor.insertPlainText("🎉")
    answer("Cancel")
    choose("Save")
    assert "UTF-8" not in answer.seen[0]
    assert path.read_bytes() == WELSH.encode("cp1252")
    answer("It Looks Right", "Save as UTF-8")
    choose("Save")
    assert path.read_bytes() == f"🎉{WELSH}".encode()


def test_shift_jis_keeps_its_unedited_bytes(window, choose, opened):
    data = (JAPANESE + SECOND_FORMS + b"\r\n") * 3
    assert data.decode("cp932").encode("cp932") != data
    path = opened(data)
    window.page.editor.insertPlainText("1")
    choose("Save")
    assert path.read_bytes() == b"1" + data


@pytest.mark.parametrize("seed", range(20))
def test_kept_bytes_always_read_as_the_new_text(seed):
    chance = random.Random(seed)
    pieces = [SECOND_FORMS, SECOND_FORMS.decode("cp932").encode("cp932"), JAPANESE, b"\n", b"a"]
    old = b"".join(chance.choices(pieces, k=30))
    text = old.decode("cp932")
    position = chance.randrange(len(text))
    edited = f"{text[:position]}新{text[position:]}"
    kept = keep_bytes(edited.encode("cp932"), old, "cp932")
    assert kept.decode("cp932") == edited
    assert kept.replace("新".encode("cp932"), b"") == old
