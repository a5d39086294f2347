"""The Words menu. Dialogs and the profile are imported when they are first needed."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from foretype.base.suggestion import Kind
from foretype_desktop.jobs.job import stop_jobs
from foretype_desktop.menus.boost import BoostMenu
from foretype_desktop.menus.model import ModelMenu
from foretype_desktop.page import Page
from foretype_desktop.workspace import Workspace

if TYPE_CHECKING:
    from foretype_desktop.menus.word_actions import WordActions


class WordsMenu(QObject):
    """The word list, learning from files, the boost, the models, private mode and erasing."""

    def __init__(self, window: Workspace) -> None:
        super().__init__(window)
        self.window = window
        self._has_offered_sentences = False  # in this run
        add = partial(window.add_action, "words")
        add("My &Words and Rules…", lambda: self._actions.show_words(), "Ctrl+Shift+W")
        self._study = add("&Learn from My Writing…", lambda: self._actions.choose_writing())
        window.menus["words"].addSeparator()
        self.boost = BoostMenu(window)
        ModelMenu(window)
        window.menus["words"].addSeparator()
        self._private = add(
            "&Private Mode",
            lambda on: window.engine.change_settings(private=on),
            "Ctrl+Shift+P",
            checked=window.settings.private,
        )
        add("&Erase Everything…", lambda: self._actions.erase())

        window.page_added.connect(self._watch)
        window.settings_changed.connect(self._follow_privacy)
        window.closing.connect(self._stop_jobs)
        window.engine.user.sentences_wanted.connect(self._offer_sentences)
        self._watch(window.page)
        self._follow_privacy()

    def _watch(self, page: Page) -> None:
        page.never_suggest.connect(self._forget)
        page.add_word.connect(self._add)

    def _add(self, word: str, position: int) -> None:
        self._actions.add(word, self.window.page.session.languages.at(position).code)

    def _forget(self, word: str) -> None:
        offered = self.window.page.session.offers.suggestions(1)
        if any(each.kind is Kind.RULE and each.text == word for each in offered):
            self.window.say("That is one of your rules. Words > My Words and Rules can delete it.")
        else:
            self._actions.never_suggest(word)

    def _follow_privacy(self) -> None:
        self._private.setChecked(self.window.settings.private)
        self._study.setEnabled(not self.window.settings.private)

    def _stop_jobs(self) -> None:
        stop_jobs(self.window)

    def _offer_sentences(self) -> None:
        """Ask whether sentences may be stored, until the user has answered once."""
        if self._has_offered_sentences:
            return
        self._has_offered_sentences = True
        change = self.window.engine.change_settings
        notice = self.window.notify(
            "Foretype can finish sentences that you often write, if it may store your sentences "
            "as plain text on this computer.",
            {"Remember My Sentences": partial(change, sentences=True)},
            can_wait=True,
        )
        notice.dismissed.connect(partial(change, sentences_offered=True))

    @cached_property
    def _actions(self) -> "WordActions":
        """They bring in the profile and the builder, which the first key must not wait for."""
        from foretype_desktop.menus.word_actions import WordActions

        return WordActions(self.window)
