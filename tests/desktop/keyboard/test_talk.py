"""The Speak, Repeat and Clear keys."""

import pytest

from foretype.base.settings import Settings
from foretype_desktop.documents.opening import open_file


@pytest.fixture
def window(make_window, english_model):
    Settings.update(keyboard=True)
    return make_window(english_model)


@pytest.fixture
def press(window):
    keys = {key.text(): key for key in window.access.keyboard.board.keys}
    return lambda *names: [keys[name].click() for name in names]


@pytest.fixture
def said(monkeypatch, window):
    texts = []
    monkeypatch.setattr(window.speech, "say", texts.append)
    return texts


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I am cold|", ["I am cold"]),
        ("Hello. I am cold. |", ["I am cold."]),
        ("Hello. I am cold\n|", ["I am cold"]),
        ("Hello. Are you there?\n\n  \n|", ["Are you there?"]),
        ("🎉 Yes! Ask Dr. Lee now.|", ["Ask Dr. Lee now."]),
        ("One is here. Two |is here. Three.", ["Two is here."]),
        ("One is here. |Two is here.", ["One is here."]),
        (" \n|", []),
    ],
)
def test_speak_says_the_last_sentence(window, press, said, text, expected):
    before, after = text.split("|")
    editor = window.page.editor
    editor.insertPlainText(before)
    position = editor.textCursor().position()
    editor.insertPlainText(after)
    editor.select(position, position)
    press("Speak")
    assert said == expected


def test_speak_says_the_selection(window, press, said):
    window.page.editor.insertPlainText("One. Two. Three.")
    window.page.editor.select(0, 9)
    press("Speak")
    assert said == ["One. Two."]


def test_repeat_says_it_again_after_the_page_is_cleared(window, press, said):
    press("Repeat", *"no", "Speak", "Clear", *"ok", "Repeat")
    assert (said, window.document.lines().text) == (["no", "no"], "ok")


def test_only_what_was_typed_and_spoken_is_learned_and_only_once(qtbot, window, press, said):
    learned, editor = [], window.page.editor
    window.page.session.kept.connect(learned.extend)
    qtbot.keyClicks(editor, "Not this one. I want ")
    editor.insertPlainText("pasted")
    press("Speak", "Speak", "Repeat", "Clear")
    typed = [each.text[start:end].strip() for each in learned for start, end in each.typed]
    assert (typed, said[0]) == (["I want"], "I want pasted")


def test_clear_never_empties_a_file(window, press, tmp_path):
    (tmp_path / "essay.txt").write_text("An essay")
    open_file(window, tmp_path / "essay.txt")
    press("Clear")
    assert [each.lines().text for each in window.tabs.documents] == ["An essay", ""]
    assert window.document.blank
