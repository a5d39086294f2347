import pytest
from PySide6.QtCore import Qt

from foretype.app.engine import Engine
from foretype_desktop.jobs.waiting import CallSoon, wait_for
from foretype_desktop.window import Window


@pytest.fixture
def make_window(show_window, english_model, monkeypatch):
    """A window with a profile on disk. The shipped model is not unpacked again for each test."""
    monkeypatch.setattr("foretype.model.shipped._cached_path", lambda _code: english_model)

    return lambda: show_window(Window(Engine(CallSoon(), None, wait_for)))


@pytest.fixture
def write(qtbot, window):
    """Presses keys in the page in front; "\\b" is Backspace."""

    def write(text):
        for character in text:
            key = Qt.Key.Key_Backspace if character == "\b" else character
            qtbot.keyClick(window.page.editor, key)

    return write


@pytest.fixture
def listed(window):
    """Each word in the profile, with its status and uses."""
    return lambda: {
        entry.word.lower(): (entry.status, entry.uses)
        for entry in window.engine.models.predictor.profile.entries()
    }


@pytest.fixture
def shown(qtbot, window):
    """Waits for a dialog of this class, and returns it."""

    def shown(kind):
        def found():
            return [dialog for dialog in window.findChildren(kind) if dialog.isVisible()]

        qtbot.waitUntil(lambda: bool(found()), timeout=60_000)
        return found()[0]

    return shown
