"""Keeps a keyboard under the chips, and puts one in each dialog that has a field to type in."""

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QDialog,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from foretype.session.sentences import capitalised
from foretype_desktop.documents.saving import save
from foretype_desktop.keyboard.board import Board, Shift
from foretype_desktop.keyboard.fitting import fit_on_screen, spare_height
from foretype_desktop.keyboard.layout import SIDE_KEYS, KeyCap, key_rows
from foretype_desktop.keyboard.next_keys import likely_keys
from foretype_desktop.keyboard.talk import Talk
from foretype_desktop.page import Page
from foretype_desktop.speech import Speech
from foretype_desktop.workspace import Workspace

HEIGHT = 0.38  # of the window
LEAST_TEXT = 52  # pixels of height that the text keeps on a short screen
PAUSE = 30  # milliseconds; the chips are painted before the keys' tints are worked out

_RESHAPING = (QEvent.Type.LayoutRequest, QEvent.Type.WindowActivate)
_CHIP_CASES = {Shift.ONCE: capitalised, Shift.LOCKED: str.upper}


class Keyboard(QObject):
    """Exists only while the keyboard is switched on."""

    def __init__(self, window: Workspace, speech: Speech) -> None:
        super().__init__(window)
        self._window = window
        self._talk = Talk(window, speech)
        self._pause = QTimer(self, singleShot=True, interval=PAUSE)
        self._pause.timeout.connect(self._tint)
        self._fitted_to = 0  # the window's least height when it was last put on the screen
        self._fitting = QTimer(self, singleShot=True, interval=0)
        self._fitting.timeout.connect(self._fit)
        self.board = self._make_board()
        for page in window.pages:
            self._follow_page(page)
        window.page_added.connect(self._follow_page)
        window.page_changed.connect(self._follow_settings)
        window.document_language_changed.connect(self._follow_settings)
        window.restyled.connect(self._follow_settings)
        window.predictor_changed.connect(self._follow_settings)
        window.installEventFilter(self)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)
        self._follow_settings()

    def remove(self) -> None:
        """Take the keyboard away for good."""
        self._pause.timeout.disconnect()
        self._fitting.timeout.disconnect()
        for page in self._window.pages:
            page.session.took.disconnect(self._use_shift)
        self._drop_board()
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.board.prefer_height(round(HEIGHT * self._window.height()))
        if event.type() in _RESHAPING:
            self._fitting.start()
        return False

    def _fit(self) -> None:
        """Nothing must be pushed off a short screen by a notice or a review."""
        window, board = self._window, self.board
        if window.page.bar.wanted and board.isHidden():
            board.show()
        elif window.page.bar.wanted:
            board.fit_into(board.minimumSizeHint().height() + spare_height(window))
        elif spare_height(window) < 0:  # a review has buttons of its own, and needs the room
            board.hide()
        least = window.minimumHeight()  # which follows the board only at the next layout
        if least != self._fitted_to and window.isVisible():  # else the user has put it there
            self._fitted_to = least
            fit_on_screen(window)

    def _rows(self) -> list[list[KeyCap]]:
        return key_rows(self._window.page.session.languages.usual, self._window.settings.key_order)

    def _make_board(self) -> Board:
        window = self._window
        board = Board(self._rows(), window.theme, window)
        board.prefer_height(round(HEIGHT * window.height()))
        board.commanded.connect(self._carry_out)
        board.shifted.connect(self._recase_chips)
        window.foot.addWidget(board)
        return board

    def _drop_board(self) -> None:
        self.board.release_shift()
        self.board.hide()
        self.board.deleteLater()

    def _follow_settings(self) -> None:
        if self._rows() != self.board.rows:
            self._drop_board()
            self.board = self._make_board()
        self.board.apply_theme(self._window.page.editor.font(), self._window.theme)
        self._tint_soon()

    def _follow_page(self, page: Page) -> None:
        page.editor.setMinimumHeight(LEAST_TEXT)
        page.offered.connect(self._tint_soon)
        page.session.took.connect(self._use_shift)
        self._recase_chips()

    def _use_shift(self, _accepted: str) -> None:
        self.board.use_shift()

    def _recase_chips(self) -> None:
        for page in self._window.pages:
            page.session.offers.recase_chips(_CHIP_CASES.get(self.board.shift))

    def _tint_soon(self) -> None:
        self._pause.start()

    def _tint(self) -> None:
        page, language = self._window.page, self._window.page.session.language
        in_text = self._window.focusWidget() is page.editor
        self.board.tint(likely_keys(page.session, language) if in_text else {})

    def _carry_out(self, command: str) -> None:
        window, editor = self._window, self._window.page.editor
        if command == "Save":
            save(window, window.document)
        elif command == "Speak":
            self._talk.speak()
        elif command == "Repeat":
            self._talk.repeat()
        elif command == "Clear":
            self._talk.clear()
        elif command == "Paste":
            focused = window.focusWidget()
            (focused if isinstance(focused, QLineEdit) else editor).paste()
        elif editor.textCursor().hasSelection():
            editor.copy()
            window.say("Copied the selection.")
        else:
            window.copy_everything(clear=False)

    def _follow_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        dialog = new.window() if new else None
        if dialog is self._window:
            self._tint_soon()
        elif isinstance(dialog, QDialog) and _has_field(dialog) and not _has_board(dialog):
            board = Board(self._rows(), self._window.theme, dialog)
            board.apply_theme(self._window.page.editor.font(), self._window.theme)
            DialogKeyboard(dialog, board)


class DialogKeyboard(QObject):
    """A dialog shuts its window's keyboard out, so it gets its own, in a margin at its foot."""

    def __init__(self, dialog: QDialog, board: Board) -> None:
        super().__init__(dialog)
        self._dialog, self._board = dialog, board
        for key in board.keys:
            key.setEnabled(key.cap.command == "Copy" or key.cap.command not in SIDE_KEYS)
        for field in dialog.findChildren(QLineEdit):
            field.setCompleter(None)  # type: ignore[arg-type]  # its list would cover the keys
        board.commanded.connect(self._carry_out)
        board.fit_into(spare_height(dialog))
        size = board.minimumSizeHint()
        height = dialog.height() + size.height()
        dialog.setContentsMargins(0, 0, 0, size.height())
        dialog.setMinimumWidth(max(dialog.minimumWidth(), size.width()))
        dialog.installEventFilter(self)
        dialog.resize(dialog.width(), height)
        fit_on_screen(dialog)
        self._place()
        board.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        height = self._board.minimumSizeHint().height()
        self._board.setGeometry(0, self._dialog.height() - height, self._dialog.width(), height)

    def _carry_out(self, command: str) -> None:
        field = self._dialog.focusWidget()
        if isinstance(field, QLineEdit | QPlainTextEdit):
            (field.paste if command == "Paste" else field.copy)()


def _has_board(dialog: QDialog) -> bool:
    return any(isinstance(child, Board) for child in dialog.children())


def _has_field(dialog: QDialog) -> bool:
    """A number's field does not count: it has arrows."""
    fields: list[QLineEdit | QPlainTextEdit] = [*dialog.findChildren(QLineEdit)]
    fields += dialog.findChildren(QPlainTextEdit)
    return any(
        field.window() is dialog
        and field.isVisibleTo(dialog)
        and not field.isReadOnly()
        and not isinstance(field.parent(), QAbstractSpinBox)
        for field in fields
    )
