"""The Language menu, and the button in the status bar that names the cursor's language."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QToolButton

from foretype.text.language import LANGUAGES
from foretype_desktop.page import Page
from foretype_desktop.widgets.messages import attempt, literal
from foretype_desktop.workspace import Workspace


class LanguageMenu(QObject):
    """Ticks the languages that the user writes in, and sets one for a document."""

    def __init__(self, window: Workspace) -> None:
        super().__init__(window)
        self._window, self._models = window, window.engine.models
        self.menu = window.menus["language"]
        self.menu.aboutToShow.connect(self._fill)
        self.menu.addAction("English")  # macOS hides a menu that is empty
        self.button = window.status.add_button("Language")
        self.button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the menu bar serves the keyboard
        self.button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.button.setMenu(self.menu)
        self.button.setToolTip("The language of this paragraph")
        self._shown = ""
        self._follow(window.page)
        window.page_added.connect(self._follow)
        window.page_changed.connect(self._describe)
        window.predictor_changed.connect(self._describe)
        self._describe()

    def _follow(self, page: Page) -> None:
        page.offered.connect(self._describe)

    def _describe(self) -> None:
        name = _name(self._window.page.session.language.code)
        if name != self._shown:
            self._shown = name
            self.button.setText(literal(name))
            self.button.setAccessibleName(f"Language: {name}")

    def _fill(self) -> None:
        self.menu.clear()
        attempt(self._window, self._models.wait_until_ready)
        ticked = self._models.ticked_languages
        for code in self._models.available_languages:
            switch = partial(self._switch, code, code not in ticked)
            self._add(_name(code), code in ticked, switch)
        languages = self._window.page.session.languages
        if len(languages.ticked.predictors) < 2:
            return
        self.menu.addSeparator()
        chosen = languages.set_by_user
        self._add("Each Paragraph in Its Own Language", not chosen, partial(self._set, ""))
        for code in languages.ticked.predictors:
            label = f"This Document Is All in {_name(code)}"
            self._add(label, code == chosen, partial(self._set, code))

    def _add(self, label: str, is_ticked: bool, slot: Callable[[], None]) -> None:
        action = self.menu.addAction(literal(label), slot)
        action.setCheckable(True)
        action.setChecked(is_ticked)

    def _switch(self, code: str, on: bool) -> None:
        if self._models.ticked_languages == [code]:
            self._window.say("One language must stay on. Tick another first.")
        else:
            self._models.switch_language(code, on)

    def _set(self, code: str) -> None:
        self._window.page.session.set_language(code)
        self._describe()
        self._window.document_language_changed.emit()


def _name(code: str) -> str:
    return LANGUAGES.get(code, "Your Model's Language")
