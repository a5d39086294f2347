"""The review's panel. It takes no focus, and its buttons stay in their places for the pointer."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QResizeEvent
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
        self._font = self.font()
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
        self._font = QFont(font)
        self._font.setBold(is_best)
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
        """A long word shrinks, since its every letter may matter."""
        self.word.setFont(self._font)
        room, width = self.width() - 14, self.word.fontMetrics().horizontalAdvance(self.word.text())
        if 0 < room < width:
            smaller = QFont(self._font)
            smaller.setPointSizeF(max(6.0, self._font.pointSizeF() * room / width))
            self.word.setFont(smaller)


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
        self._font = self.font()
        self._middle, self._row = QWidget(), QHBoxLayout()
        self._stack = QStackedLayout(self._middle)
        self._lay_out()
        self.hide()

    def apply_theme(self, font: QFont, theme: Theme) -> None:
        """The cards' words are in the text's font, which the user has chosen as easy to read."""
        self._font = font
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
        word = QFontMetrics(font).height()
        self._middle.setFixedHeight(word + 3 * self.fontMetrics().height() + 16)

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
        column.setContentsMargins(24, 10, 24, 8)
        column.setSpacing(8)
        column.addLayout(top)
        column.addWidget(self._middle)
        column.addLayout(self._row)
