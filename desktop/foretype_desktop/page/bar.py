"""The row of chips, which lies under the text or floats by the caret."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from foretype.base.suggestion import CHIP_COUNTS
from foretype.session import CandidateList, Session
from foretype_desktop.page import keys
from foretype_desktop.page.chip import ChipButton, KeepButton, Pad
from foretype_desktop.widgets.theme import TARGET, Theme

PADDING = 8  # pixels around the chips in the bar
GAP = 1  # pixels between the caret's line and floating chips
INDENT = 8  # floating chips start so far before the word, so that their letters line up with it


class _KeepPlace(QWidget):
    """Reserves room for the Keep button, so that showing it moves and repaints nothing else."""

    def __init__(self, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self.button = KeepButton(theme, self)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return self.button.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self.button.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.button.resize(event.size())


class ChipBar(QWidget):
    """Shows a session's candidates. Nothing changes while a mouse button is down on a chip."""

    chosen = Signal(object)  # a Chip
    noticed = Signal(str)  # a chip has got the focus, or the pointer is over it
    menu_wanted = Signal(ChipButton, QPoint)
    keep_clicked = Signal()
    left = Signal()  # the focus should go back to the text

    def __init__(self, session: Session, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self._buttons = [ChipButton(slot, theme, self) for slot in range(CHIP_COUNTS[-1])]
        self._keep_place = _KeepPlace(theme, self)
        self.keep = self._keep_place.button
        self._session = session
        self._theme = theme
        self._column_width = 0
        self.wanted = True  # unless something else, such as a review, stands in for the chips
        self.held: CandidateList | None = None  # what was seen when the mouse button went down
        self.setAccessibleName("Suggestions")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # so nothing under it is painted
        self._row = QHBoxLayout(self)
        self._row.setSpacing(2)
        for button in self._buttons:
            self._row.addWidget(button)
            button.pressed.connect(self._hold)
            button.noticed.connect(self.noticed)
            button.customContextMenuRequested.connect(partial(self.menu_wanted.emit, button))
            button.clicked.connect(partial(self._choose, button.slot))
            button.installEventFilter(self)
        self._row.addWidget(self._keep_place)
        self.keep.clicked.connect(self.keep_clicked)
        self.keep.installEventFilter(self)
        self.keep.hide()

    @property
    def chips(self) -> list[ChipButton]:
        """The buttons in use, from the left."""
        return self._buttons[: self._session.settings.chips]

    @property
    def floating(self) -> bool:
        """Whether the chips follow the caret."""
        return self._session.settings.chips_follow_caret

    def apply_theme(self, font: QFont, theme: Theme, column_width: int) -> None:
        """Follow the text's font and width, the session's settings, and a theme."""
        self._theme, self._column_width = theme, column_width
        for chip in self._buttons:
            chip.setVisible(chip in self.chips)
        for button in (*self._buttons, self.keep):
            button.slim = self.floating
            button.least_height = TARGET if self._session.settings.by_pointer else 0
            button.apply_theme(font, theme)
        for index, _ in enumerate(self._buttons):
            self._row.setStretch(index, 0 if self.floating else 1)
        self._keep_place.setVisible(not (self.floating and self.keep.isHidden()))
        self._keep_place.updateGeometry()
        self._pad()
        self.update()

    def present(self) -> None:
        """Show what the session offers now."""
        candidates = self.held or self._session.candidates
        names = self._session.settings.keys_of_chips
        for button, chip, name in zip(self.chips, candidates.chips, names, strict=False):
            button.present(chip, keys.key_label(name))
        pending = candidates.pending is not None and not candidates.pending.capital
        if self.keep.hasFocus() and not pending:
            self.left.emit()
        self.keep.setVisible(pending)
        self._keep_place.setVisible(pending or not self.floating)

    def float_by(self, line: QRect, room: QRect, hidden_by: Callable[[QRect], int]) -> None:
        """Go under a place on a line of text, or over it if that hides less or has more room."""
        if self.held:
            return
        self._row.activate()
        size = self.sizeHint().boundedTo(room.size())
        left = max(0, min(line.left() - INDENT, room.right() - size.width()))
        below = QRect(QPoint(left, line.bottom() + GAP), size)
        above = QRect(QPoint(left, line.top() - GAP - size.height() + 1), size)
        fitting = [place for place in (below, above) if room.contains(place)]
        self.setGeometry(min(fitting, key=hidden_by, default=below))

    def enter(self) -> None:
        """Give the focus to the best chip."""
        best = next((b for b in self.chips if b.chip and b.chip.best), self.chips[0])
        best.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(watched, Pad):
            return False
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            return self._navigate(watched, event)
        ends = (QEvent.Type.MouseButtonRelease, QEvent.Type.Hide)
        if self.held and event.type() in ends:
            watched.event(event)  # may be a click, which must still find what was held
            self.held = None
            self.present()
            return True
        return False

    def minimumSizeHint(self) -> QSize:
        """The size without the margins, since they shrink when the window narrows."""
        width = (len(self.chips) + 1) * (TARGET + self._row.spacing()) + 2 * PADDING
        return QSize(width, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._pad()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.floating:
                painter.fillRect(self.rect(), QColor(self._theme.page))
            else:
                painter.fillRect(self.rect(), QColor(self._theme.window))
                painter.fillRect(0, 0, self.width(), 1, QColor(self._theme.border))

    def _pad(self) -> None:
        """In the bar, line the chips up with the text's column, and put Keep in the margin.

        Many chips need more room than the column has, and spread beyond it.
        """
        if self.floating:
            self._row.setContentsMargins(0, 0, 0, 0)
            return
        wanted = max(self._column_width, sum(chip.sizeHint().width() for chip in self.chips))
        side = (self.width() - wanted) // 2
        right = side - self.keep.sizeHint().width() - self._row.spacing()
        self._row.setContentsMargins(max(PADDING, side), PADDING, max(PADDING, right), PADDING)

    def _hold(self) -> None:
        self.held = self._session.seen
        self.present()

    def _choose(self, slot: int) -> None:
        chip, self.held = (self.held or self._session.seen).chips[slot], None
        if chip:
            self.chosen.emit(chip)

    def _navigate(self, button: Pad, event: QKeyEvent) -> bool:
        key = Qt.Key
        steps = {key.Key_Left: -1, key.Key_Backtab: -1, key.Key_Right: 1, key.Key_Tab: 1}
        if event.key() in steps and keys.modifiers(event) in keys.SHIFT_AT_MOST:
            row: list[Pad] = [b for b in (*self.chips, self.keep) if not b.isHidden()]
            target = row[(row.index(button) + steps[key(event.key())]) % len(row)]
            target.setFocus(Qt.FocusReason.TabFocusReason)
        elif keys.is_plain(event, key.Key_Space, key.Key_Return, key.Key_Enter):
            button.clicked.emit()
        elif keys.is_plain(event, key.Key_Escape, key.Key_Up, key.Key_Down):
            self.left.emit()
        else:
            return False
        return True
