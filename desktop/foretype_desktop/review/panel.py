"""The review's panel. It takes no focus, and its buttons stay in their places for the pointer."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QMoveEvent, QResizeEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QStackedLayout,
    QVBoxLayout,
    QWidget,
)

from foretype_desktop.widgets.messages import literal, plain_label
from foretype_desktop.widgets.theme import TARGET, Theme
from foretype_desktop.widgets.tremor import TremorGuard

FIXES = 4  # places for a finding's fixes; the last card keeps the text as it is

_SMALLEST, _LARGE = 6, 20  # points
_WORD_SIZE, _KEYS_SIZE = 1.2, 0.8  # on a card, as shares of the reader's size
_MARGIN = 24  # pixels on each side of the panel
_CARD_PADDING, _BUTTON_PADDING = 16, 28  # pixels round a label, both sides together
# So that the text stays in view, a line is at most this share of the window's height.
_TALLEST_HEADING, _TALLEST_BUTTON = 1 / 18, 1 / 24

Actions = Mapping[str, Callable[[], object] | None]  # by label; None shows the button greyed out


class Option(NamedTuple):
    """What a card shows."""

    word: str
    example: str
    keys: str


class _Button(QPushButton):
    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumSize(TARGET, TARGET)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        TremorGuard(self)


class Card(_Button):
    """One choice: a word, an example of its use, and the keys that take it."""

    noticed = Signal()  # the pointer has come over it

    def __init__(self) -> None:
        super().__init__()
        self.word, self.example, self.keys = plain_label(), plain_label(), plain_label(muted=True)
        self.example.setWordWrap(True)
        self._font, self._is_best = self.font(), False
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 6, 6, 5)
        column.setSpacing(1)
        column.addStretch()
        for label in (self.word, self.example, self.keys):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            column.addWidget(label)
        column.insertStretch(3)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        policy.setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)

    def present(self, option: Option, is_best: bool, font: QFont) -> None:
        self.word.setText(option.word)
        self.example.setText(option.example)
        self.example.setVisible(bool(option.example))
        self.keys.setText(option.keys)
        self.setAccessibleName(option.word)
        self.setAccessibleDescription(f"{option.example}. {option.keys}".removeprefix(". "))
        self._font, self._is_best = font, is_best
        self._fit()
        self.setProperty("best", is_best)
        self.style().polish(self)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Enter:
            self.noticed.emit()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """Text shrinks where it has no room, since its every letter may matter."""
        width, font = self.width() - _CARD_PADDING, _scaled(self._font, _KEYS_SIZE)
        self.keys.setFont(_fitted(font, partial(_fits_line, self.keys.text(), width)))
        font = _scaled(self._font, _WORD_SIZE)
        font.setBold(self._is_best)
        self.word.setFont(_fitted(font, partial(_fits_line, self.word.text(), width)))
        taken = self.word.fontMetrics().height() + self.keys.fontMetrics().height()
        room = QRect(0, 0, width, self.height() - taken - _CARD_PADDING)

        def example_fits(metrics: QFontMetrics) -> bool:
            needed = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, self.example.text())
            return needed.width() <= room.width() and needed.height() <= room.height()

        self.example.setFont(_fitted(self._font, example_fits))


def _fitted(font: QFont, fits: Callable[[QFontMetrics], bool]) -> QFont:
    """The font, made smaller until it fits or is as small as it may be."""
    font = QFont(font)
    while font.pointSize() > _SMALLEST and not fits(QFontMetrics(font)):
        font.setPointSize(font.pointSize() - 1)
    return font


def _fits_line(text: str, width: int, metrics: QFontMetrics) -> bool:
    return metrics.horizontalAdvance(text) <= width


def _fits_height(height: float, metrics: QFontMetrics) -> bool:
    return metrics.height() <= height


def _scaled(font: QFont, share: float) -> QFont:
    scaled = QFont(font)
    scaled.setPointSize(round(share * font.pointSize()))
    return scaled


class Panel(QFrame):
    """A heading, then the cards or a text, and then a row of buttons."""

    chosen = Signal(int)  # a card's place
    noticed = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Review")
        self.count, self.heading = plain_label(muted=True), plain_label()
        self.heading.setWordWrap(True)
        self.heading.setObjectName("heading")
        self.cards = [Card() for _ in range(FIXES + 1)]
        self.details = QPlainTextEdit(readOnly=True)
        self.details.setAccessibleName("Details")
        self.details.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.buttons: dict[str, QPushButton] = {}
        self._actions: Actions = {}
        self._readers_font = self.font()
        self._font = self.font()  # the same, or smaller in a low window
        self._window_height = 0  # when the text was last fitted
        self._middle, self._row = QWidget(), QHBoxLayout()
        self._stack = QStackedLayout(self._middle)
        self._lay_out()
        self.hide()

    def apply_theme(self, font: QFont, theme: Theme) -> None:
        """All text is in the page's font and size, which the user has chosen as easy to read."""
        self._readers_font = font
        self.setStyleSheet(
            f"Panel {{ background: {theme.window}; border-top: 1px solid {theme.border}; }}"
            f"QLabel#heading {{ font-weight: 600; }}"
            f"QPushButton {{ padding: 3px 8px; }}"
            f"Card {{ border-radius: 10px; }}"
            f"Card:hover {{ background: {theme.chip}; border-color: {theme.accent}; }}"
            f"Card[best=true] {{ background: {theme.chip_best};"
            f" border: 2px solid {theme.accent}; }}"
            f"QPlainTextEdit {{ background: {theme.window}; border: none; }}"
        )
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._has_window_shrunk() or event.size().width() != event.oldSize().width():
            self._fit()

    def moveEvent(self, event: QMoveEvent) -> None:
        if self._has_window_shrunk():
            self._fit()

    def show_options(self, options: Sequence[Option | None], best: int) -> None:
        """Fill the cards, in their order. None leaves a place empty."""
        for place, (card, option) in enumerate(zip(self.cards, options, strict=True)):
            card.setVisible(option is not None)
            if option:
                card.present(option, place == best, self._font)
        self._stack.setCurrentIndex(0)
        self._middle.show()

    def show_details(self, text: str | None) -> None:
        """Put a text in the cards' place. With None, the panel shrinks."""
        self.details.setPlainText(text or "")
        self._stack.setCurrentIndex(1)
        self._middle.setVisible(text is not None)

    def show_heading(self, heading: str, actions: Actions) -> None:
        """Say what is going on, and offer these buttons. The last stands apart, at the end."""
        self.heading.setText(heading)
        self._actions = actions
        if list(actions) != list(self.buttons):
            self._make_buttons()
        self._fit()
        for label, action in actions.items():
            self.buttons[label].setEnabled(action is not None)
        self.show()

    def _make_buttons(self) -> None:
        while item := self._row.takeAt(0):
            if widget := item.widget():
                widget.hide()
                widget.deleteLater()
        self.buttons = {label: _Button() for label in self._actions}
        for label, button in self.buttons.items():
            button.setText(literal(label).replace(" (", "\n").removesuffix(")"))  # the key below
            button.setAccessibleName(label)
            button.clicked.connect(partial(self._act, label))
            self._row.addWidget(button)
        self._row.insertStretch(len(self.buttons) - 1)

    def _fit(self) -> None:
        """Use the reader's size, as far as that leaves the text in view and the buttons whole."""
        height = self._window_height = self.window().height()
        self._font = _fitted(self._readers_font, partial(_fits_height, _TALLEST_HEADING * height))
        for widget in (self.heading, self.count, self.details):
            widget.setFont(self._font)
        # A long heading gives up some of its size before it takes a second line from the text.
        bold = QFont(self._font)
        bold.setBold(True)
        beside = 2 * _MARGIN + self.count.sizeHint().width() + _CARD_PADDING
        one_line = _fitted(bold, partial(_fits_line, self.heading.text(), self.width() - beside))
        if one_line.pointSize() >= _LARGE:
            self.heading.setFont(one_line)
        font = _fitted(self._font, partial(_fits_height, _TALLEST_BUTTON * height))
        word = QFontMetrics(_scaled(self._font, _WORD_SIZE)).height()
        self._middle.setFixedHeight(word + 3 * QFontMetrics(font).height() + _CARD_PADDING)
        room = self.width() - 2 * _MARGIN - len(self.buttons) * _BUTTON_PADDING
        labels = [button.text() for button in self.buttons.values()]

        def labels_fit(metrics: QFontMetrics) -> bool:
            return sum(metrics.size(0, label).width() for label in labels) <= room

        font = _fitted(font, labels_fit)
        for button in self.buttons.values():
            button.setFont(font)
            button.setMinimumHeight(max(TARGET, button.sizeHint().height()))

    def _has_window_shrunk(self) -> bool:
        """On a short screen the window is too high at first, until the keyboard has made way."""
        return self.window().height() < self._window_height

    def _act(self, label: str, _checked: bool = False) -> None:
        if action := self._actions.get(label):
            action()

    def _lay_out(self) -> None:
        top, cards = QHBoxLayout(), QWidget()
        top.addWidget(self.heading, 1)
        top.addWidget(self.count)
        row = QHBoxLayout(cards)
        row.setContentsMargins(0, 0, 0, 0)
        for place, card in enumerate(self.cards):
            card.clicked.connect(lambda _=False, place=place: self.chosen.emit(place))
            card.noticed.connect(partial(self.noticed.emit, place))
            row.addWidget(card, 1)
        self._stack.addWidget(cards)
        self._stack.addWidget(self.details)
        column = QVBoxLayout(self)
        column.setContentsMargins(_MARGIN, 10, _MARGIN, 8)
        column.setSpacing(8)
        column.addLayout(top)
        column.addWidget(self._middle)
        column.addLayout(self._row)
