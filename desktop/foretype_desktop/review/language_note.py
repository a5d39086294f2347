"""Says in the status bar why a sentence in another language has no underlines or corrections."""

from functools import partial

from PySide6.QtCore import QObject, QTimer

from foretype.text.language import language_for
from foretype_desktop.page.page import Page
from foretype_desktop.widgets.notices import Notice
from foretype_desktop.workspace import Workspace

DELAY = 300  # milliseconds after the last key, so that the note does not flicker


class LanguageNote(QObject):
    """It tells of the sentence that the cursor is in, and offers its language if that is off."""

    def __init__(self, window: Workspace) -> None:
        super().__init__(window)
        self._window = window
        self._offers: dict[str, Notice] = {}  # by language
        self.label = window.add_indicator("Other language")
        self._soon = QTimer(self, singleShot=True, interval=DELAY)
        self._soon.timeout.connect(self.update)
        for page in window.pages:
            self._follow(page)
        window.page_added.connect(self._follow)
        window.page_changed.connect(self._soon.start)
        window.predictor_changed.connect(self._soon.start)
        window.predictor_changed.connect(self._withdraw_offers)
        window.document_language_changed.connect(self._soon.start)

    def update(self) -> None:
        """Show the note or hide it."""
        page = self._window.page
        name = page.session.proofreading.other_language_at(page.editor.textCursor().position())
        self.label.setText(f"Not checked: this looks like {name}" if name else "")
        self.label.setVisible(bool(name))
        if name:
            self._offer(name)

    def _offer(self, name: str) -> None:
        """Offer a language that Foretype has, once."""
        window, models = self._window, self._window.engine.models
        offered = window.settings.languages_offered
        for code in models.available_languages:
            is_new = code not in offered and code not in models.ticked_languages
            if is_new and language_for(code).name == name:
                window.engine.change_settings(languages_offered=(*offered, code))
                self._offers[code] = window.notices.offer_now(
                    f"This looks like {name}. Foretype can suggest and check {name} words too.",
                    {f"Turn On {name}": partial(models.switch_language, code, on=True)},
                )

    def _withdraw_offers(self) -> None:
        """The user may have ticked the language in the menu instead."""
        for code in self._offers.keys() & self._window.engine.models.ticked_languages:
            self._offers.pop(code).dismiss()

    def _follow(self, page: Page) -> None:
        page.editor.cursorPositionChanged.connect(self._soon.start)
        page.editor.textChanged.connect(self._soon.start)
