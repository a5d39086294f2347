"""A typist who presses real keys and clicks real chips."""

from dataclasses import replace

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from foretype.base.settings import Settings
from foretype.session import Session
from foretype_desktop.page import Page
from foretype_desktop.page.positions import read, select, units
from foretype_desktop.widgets.theme import LIGHT
from tests.foretype.session.typist import Typist, parse

_KEYS = {
    "Undo": QKeySequence.StandardKey.Undo,
    "Redo": QKeySequence.StandardKey.Redo,
    "CtrlRight": QKeySequence.StandardKey.MoveToNextWord,
    "End": QKeySequence.StandardKey.MoveToEndOfLine,
    "Backtab": "Shift+Backtab",
    "Delete": "Del",
}


class Keyboard(Typist):
    """Works any ``QPlainTextEdit``."""

    def __init__(self, editor, marked):
        self.editor = editor
        text, start, end = parse(marked)
        editor.setPlainText(text)
        self.select(start, end)

    @property
    def text(self):
        return read(self.editor.document(), 0, self.editor.document().characterCount())

    @property
    def selection(self):
        cursor, document = self.editor.textCursor(), self.editor.document()
        return [
            len(read(document, 0, at)) for at in (cursor.selectionStart(), cursor.selectionEnd())
        ]

    @property
    def can_undo(self):
        return self.editor.document().isUndoAvailable()

    @property
    def focused(self):
        return self.editor.window().focusWidget() or self.editor

    def type(self, text):
        if text == "\n":
            self.press("Return")
        elif text.isascii():
            QTest.keyClicks(self.focused, text)
        else:  # keyClicks would abort the process
            event = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, text)
            QApplication.sendEvent(self.focused, event)

    def press(self, key):
        keys = QKeySequence(_KEYS.get(key, key))[0]
        QTest.keyClick(self.focused, keys.key(), keys.keyboardModifiers())

    def compose(self, text):
        self.preedit("x")
        event = QInputMethodEvent()
        event.setCommitString(text)
        QApplication.sendEvent(self.editor, event)

    def preedit(self, text):
        QApplication.sendEvent(self.editor, QInputMethodEvent(text, []))

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.press("Ctrl+V")

    def click(self, position):
        self.select(int(position), int(position))

    def select(self, start, end):
        text = self.text
        cursor = select(self.editor.textCursor(), units(text[:start]), units(text[:end]))
        self.editor.setTextCursor(cursor)


class Person(Keyboard):
    """Works a page."""

    def __init__(self, qtbot, predictor, marked="", **settings):
        self.predictor, self._qtbot, chosen = predictor, qtbot, Settings(**settings)
        self.page = Page(lambda field: self.watch(Session(field, predictor, chosen)), LIGHT)
        super().__init__(self.page.editor, marked)
        qtbot.addWidget(self.page)
        self.page.resize(900, 500)
        with qtbot.waitActive(self.page):
            self.page.show()
            self.page.activateWindow()
        self.page.setFocus()

    def play(self, script):
        super().play(script)
        self.look()
        return self

    def look(self):
        """Let the text be painted, and then the chips."""
        for _ in range(3):
            QApplication.processEvents()

    @property
    def chips(self):
        self.look()
        return [button.chip.text if button.chip else None for button in self.page.bar.chips]

    @property
    def underlined(self):
        self.rest()
        return [self.editor.field.read(a, b) for a, b, _ in self.page.overlay.underlined()]

    @property
    def menu(self):
        """The items of the open menu."""
        return {action.text(): action for action in QApplication.activePopupWidget().actions()}

    def change(self, theme=LIGHT, **settings):
        self.session.configure(self.predictor, replace(self.session.settings, **settings))
        self.page.apply_theme(theme)

    def take(self, slot):
        QTest.mouseClick(self.page.bar.chips[slot], Qt.MouseButton.LeftButton)

    def choose(self, text):
        menu = QApplication.activePopupWidget()
        QTest.mouseClick(
            menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(self.menu[text]).center()
        )

    def rest(self):
        """Wait until the underlines are there."""
        findings = self.page.findings
        self._qtbot.waitUntil(lambda: not findings.job.busy)

    def record(self, signal):
        """A list that collects what a signal says from now on."""
        heard = []
        signal.connect(lambda *values: heard.append(values[0] if len(values) == 1 else values))
        return heard
