"""The toolbar: the six things that a writer should find without reading a menu."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QToolBar, QToolButton

from foretype_desktop.documents.opening import choose_and_open
from foretype_desktop.documents.saving import save
from foretype_desktop.page.keys import key_names
from foretype_desktop.review import Review
from foretype_desktop.review.counter import MistakeCounter
from foretype_desktop.review.keys import NEXT
from foretype_desktop.speech import Speech
from foretype_desktop.widgets import icons
from foretype_desktop.widgets.tremor import TremorGuard
from foretype_desktop.workspace import Workspace

_MOST_MISTAKES = 99  # a larger number is shown as "99+"

Key = QKeySequence.StandardKey


class Toolbar(QToolBar):
    """Its buttons leave the focus in the text. ``buttons`` holds them by their labels."""

    def __init__(self, window: Workspace, speech: Speech, review: Review) -> None:
        super().__init__("Toolbar", window, movable=False)
        self._window = window
        self._icon_names: dict[QAction, str] = {}
        self._colour = ""
        self.buttons: dict[str, QToolButton] = {}
        self.setAccessibleName("Toolbar")
        self.setIconSize(QSize(icons.SIZE, icons.SIZE))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toggleViewAction().setVisible(False)  # or a stray right click could hide it

        self._add("Open", "folder-open", Key.Open, lambda: choose_and_open(window))
        self._add("Save", "save", Key.Save, lambda: save(window, window.document))
        self._add("Undo", "undo-2", Key.Undo, lambda: window.page.editor.undo())
        self._add("Read Aloud", "volume-2", "Ctrl+R", speech.read_selection)
        self._check = self._add("Check", "spell-check", NEXT, lambda: review.reviewer.next())
        self._keyboard = self._add("Keyboard", "keyboard", "Ctrl+Shift+K", self._switch_keyboard)
        self._keyboard.setCheckable(True)
        self._switch = window.add_action("view", "&Toolbar", self._set_wanted, checked=True)
        self._counter = MistakeCounter(window)
        self._counter.counted.connect(self._show_count)
        window.addToolBar(self)
        window.restyled.connect(self._follow_settings)
        self._follow_settings()

    def _add(self, label: str, icon: str, key: Key | str, command: Callable[[], object]) -> QAction:
        action = self.addAction(label)
        action.setToolTip(f"{label} ({key_names(QKeySequence(key))})")
        action.triggered.connect(lambda: command())
        button = self.widgetForAction(action)
        assert isinstance(button, QToolButton)
        button.setAccessibleName(label)
        TremorGuard(button, may_double=label == "Undo")
        self.buttons[label] = button
        self._icon_names[action] = icon
        return action

    def _set_wanted(self, wanted: bool) -> None:
        self._window.engine.change_settings(toolbar=wanted)

    def _switch_keyboard(self) -> None:
        self._window.engine.change_settings(keyboard=not self._window.settings.keyboard)

    def _follow_settings(self) -> None:
        settings, colour = self._window.settings, self._window.theme.text
        is_shown = settings.toolbar and not settings.compact
        self._switch.setChecked(settings.toolbar)
        self._keyboard.setChecked(settings.keyboard or settings.switch)
        self._keyboard.setEnabled(not settings.switch)  # a switch cannot type without the keys
        if colour != self._colour:
            self._colour = colour
            for action, name in self._icon_names.items():
                action.setIcon(icons.icon(name, colour))
            self._keep_room_for_count()
        self.setVisible(is_shown)
        self._counter.set_on(is_shown and settings.autocorrect != "off")

    def _keep_room_for_count(self) -> None:
        """The button keeps one width, so that its neighbour never moves under the pointer."""
        button, label = self.buttons["Check"], self._check.text()
        self._check.setText(f"Check ({_MOST_MISTAKES}+)")
        button.setMinimumWidth(button.sizeHint().width())
        self._check.setText(label)

    def _show_count(self, mistakes: int, is_all: bool) -> None:
        more = "" if is_all and mistakes <= _MOST_MISTAKES else "+"
        label = f"Check ({min(mistakes, _MOST_MISTAKES)}{more})" if mistakes else "Check"
        self._check.setText(label)
        self.buttons["Check"].setAccessibleName(label)
