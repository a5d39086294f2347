"""A real window on the tiny model, and a user who answers its dialogs."""

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import (
    QApplication,
    QFileDialog,
    QInputDialog,
    QLineEdit,
    QListView,
    QMessageBox,
)

from foretype.app.engine import Engine
from foretype_desktop.jobs.waiting import CallSoon, wait_for
from foretype_desktop.window import Window


class Answerer:
    """``answer("Save")`` clicks that button in the next message box, or gives that path to the next
    file dialog, or that item to the next list. ``seen`` holds what each message box said.

    A message box that nobody expected is cancelled, and fails the test instead of hanging it.
    """

    def __init__(self):
        self.waiting, self.seen, self.unexpected = [], [], []
        self.timer = QTimer(interval=5)
        self.timer.timeout.connect(self._look)
        self.timer.start()

    def __call__(self, *answers):
        self.waiting += map(str, answers)

    def _look(self):
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QMessageBox):
            self.seen.append(dialog.text())
            buttons = {button.text().replace("&", ""): button for button in dialog.buttons()}
            if self.waiting and self.waiting[0] in buttons:
                buttons[self.waiting.pop(0)].click()
            else:
                self.unexpected.append(dialog.text())
                dialog.reject()
                if isinstance(dialog.parent(), QFileDialog):
                    dialog.parent().reject()
        elif isinstance(dialog, QFileDialog) and self.waiting:
            dialog.findChild(QListView, "listView").clearSelection()
            dialog.findChild(QLineEdit, "fileNameEdit").setText(self.waiting.pop(0))
            self.timer.stop()  # on Windows it could come round again first, with the next answer
            QTimer.singleShot(0, self.timer.start)
            QTimer.singleShot(0, dialog.accept)  # it may ask a question of its own
        elif isinstance(dialog, QInputDialog) and self.waiting:
            dialog.setTextValue(self.waiting.pop(0))
            dialog.accept()


@pytest.fixture
def answer(qapp):
    answerer = Answerer()
    yield answerer
    answerer.timer.stop()
    assert not answerer.unexpected
    assert not answerer.waiting


@pytest.fixture
def show_window(qtbot):
    """Shows a window and waits for it. Its text is given up when the test ends."""
    windows = []

    def show(window):
        windows.append(window)
        window.show()
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        return window

    yield show
    for window in windows:
        for document in window.tabs.documents:
            document.notice_loss()
            document.give_up()
        window.close()
        window.deleteLater()


@pytest.fixture
def make_window(show_window, tiny_model):
    """Makes a window as another start of the editor would, with no files."""
    return lambda model=tiny_model: show_window(Window(Engine(CallSoon(), model, wait_for)))


@pytest.fixture
def window(make_window):
    return make_window()


@pytest.fixture
def choose(window):
    """``choose("Save As…")`` triggers that menu item."""

    def trigger(label):
        actions = [action for name in window.menus for action in window.menu_items(name)]
        (action,) = [action for action in actions if action.text().replace("&", "") == label]
        action.trigger()

    return trigger
