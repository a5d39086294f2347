"""Whatever Foretype saves, it opens again as it was."""

import random

import pytest
from PySide6.QtGui import QGuiApplication

from foretype.session import Edit
from foretype_desktop.documents.limits import MAX_LINE
from foretype_desktop.documents.opening import open_file, reopen
from foretype_desktop.documents.saving import close_document, save
from foretype_desktop.documents.text_file import ENCODINGS, decode


@pytest.fixture
def path(window, tmp_path):
    open_file(window, tmp_path / "note.txt", may_be_new=True)
    return tmp_path / "note.txt"


def paste(window, text):
    QGuiApplication.clipboard().setText(text)
    window.page.editor.paste()


def saved_and_reopened(window, path):
    assert save(window, window.document)
    close_document(window, window.document)
    open_file(window, path)
    return window.document.lines().text


@pytest.mark.parametrize(
    "text", ["½ cup, ¼ tsp, ¾ lb", "©", "a\x01", "\x1b[0m \x1b$B", "%PDF-1.4 is a header", "+AGE-"]
)
def test_any_text(window, path, text):
    paste(window, text)
    assert saved_and_reopened(window, path) == text


def test_a_pasted_nul_is_left_out(window, path):
    paste(window, "a\0b")
    assert saved_and_reopened(window, path) == "ab"


def test_a_short_text_in_a_code_page(window, tmp_path):
    path = tmp_path / "old.txt"
    path.write_bytes("“Don’t”, said the café’s owner.".encode("cp1252"))
    open_file(window, path)
    window.page.editor.selectAll()
    paste(window, "à è")
    assert saved_and_reopened(window, path) == "à è"


@pytest.mark.parametrize("codec", ["cp932", "euc_jis_2004", "gb18030", "big5hkscs", "cp949"])
def test_east_asian_encodings_can_be_named(codec):
    assert codec in ENCODINGS
    assert decode("中文".encode(codec), codec)[0].text == "中文"


def test_a_stray_byte_is_a_mark_and_is_saved_as_it_was(qtbot, window, tmp_path):
    path, data = tmp_path / "stray.txt", "naïve “x” ".encode() + b"\xff end\xc3"
    path.write_bytes(data)
    open_file(window, path)
    reopen(window, window.document, "utf_8")
    assert len(window.document.lines().text) == len("naïve “x” ? end?")
    assert "stray" in window.status.encoding.text()
    qtbot.keyClicks(window.page.editor, "1")
    assert saved_and_reopened(window, path).startswith("1naïve")
    assert path.read_bytes() == b"1" + data


@pytest.mark.parametrize("seed", range(20))
def test_any_bytes_read_as_utf_8_are_written_back(seed):
    pieces = [
        b"a",
        b"\xff",
        b"\xc3",
        b"\xa9",
        b"\r\n",
        b"\n",
        b"\xed\xa0\x80",
        "\U0010ff01".encode(),
    ]
    data = b"".join(random.Random(seed).choices(pieces, k=12))
    lines, format_ = decode(data, "utf_8")
    assert format_.encode(lines) == data


def test_typing_and_replacing_stop_at_the_line_limit(qtbot, window, path):
    line = "1 " * (MAX_LINE // 2 - 1)
    paste(window, line)
    qtbot.keyClicks(window.page.editor, "234")
    assert not window.page.session.replace([Edit(0, 1, "11"), Edit(2, 3, "11")])
    assert "the most for" in window.statusBar().currentMessage()
    assert saved_and_reopened(window, path) == line + "23"


def test_lines_joined_past_the_limit_are_not_saved_until_they_are_broken(
    qtbot, window, path, answer
):
    line = "1 " * (MAX_LINE // 3)
    paste(window, f"{line}\n{line}")
    window.page.editor.select(len(line), len(line) + 1)
    window.page.editor.cut()
    answer("OK")
    assert not save(window, window.document)
    qtbot.keyClick(window.page.editor, "\r")
    assert saved_and_reopened(window, path) == f"{line}\n{line}"


@pytest.mark.parametrize("name", ["a.odt", "a.doc", "a.RTF", "a.epub"])
def test_plain_text_is_not_saved_under_another_formats_name(window, choose, answer, tmp_path, name):
    paste(window, "words")
    answer(tmp_path / name, "OK")
    choose("Save As…")
    assert "plain text" in answer.seen[0]
    assert not (tmp_path / name).exists()
