"""The Words menu. Dialogs and the profile are imported when they are first needed."""

from functools import partial

from PySide6.QtCore import QObject

from foretype.base.suggestion import Kind
from foretype_desktop.jobs.job import stop_jobs
from foretype_desktop.menus.boost import BoostMenu
from foretype_desktop.menus.model import ModelMenu
from foretype_desktop.page import Page
from foretype_desktop.widgets.messages import attempt, open_dialog
from foretype_desktop.workspace import Workspace


class WordsMenu(QObject):
    """The word list, learning from files, the boost, the models, private mode and erasing."""

    def __init__(self, window: Workspace) -> None:
        super().__init__(window)
        self.window = window
        add = partial(window.add_action, "words")
        add("My &Words and Rules…", self._show_words, "Ctrl+Shift+W")
        self._study = add("&Learn from My Writing…", self._choose_writing)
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
        add("&Erase Everything…", self._erase)

        window.page_added.connect(self._watch)
        window.settings_changed.connect(self._follow_privacy)
        window.closing.connect(self._stop_jobs)
        self._watch(window.page)
        self._follow_privacy()

    def _watch(self, page: Page) -> None:
        page.never_suggest.connect(self._forget)
        page.add_word.connect(self._add)

    def _put(self, word: str, wanted: bool) -> bool:
        from foretype.profile import Entry, Status

        entry = Entry(Status.ADDED if wanted else Status.FORGOTTEN, word)
        return attempt(self.window, partial(self.window.engine.user.put_words, [entry]))

    def _forget(self, word: str) -> None:
        offered = self.window.page.session.suggestions(1)
        if any(each.kind is Kind.RULE and each.text == word for each in offered):
            self.window.say("That is one of your rules. Words > My Words and Rules can delete it.")
        elif self._put(word, wanted=False):
            self.window.say(f"“{word}” will not be suggested. Words > My Words can undo that.")

    def _add(self, word: str) -> None:
        if self._put(word, wanted=True):
            self.window.say(f"“{word}” is one of your words now.")

    def _follow_privacy(self) -> None:
        self._private.setChecked(self.window.settings.private)
        self._study.setEnabled(not self.window.settings.private)

    def _stop_jobs(self) -> None:
        stop_jobs(self.window)

    def _show_words(self) -> None:
        from foretype_desktop.dialogs.words import WordsDialog

        if attempt(self.window, self.window.engine.models.wait_until_ready):
            open_dialog(WordsDialog(self.window))

    def _choose_writing(self) -> None:
        from foretype_builder.learning import learn_from
        from foretype_desktop.dialogs.chooser import FORMATS, TextChooser
        from foretype_desktop.jobs.profile_job import run_on_profile

        title = "Learn from My Writing"
        explanation = (
            f"Choose texts that you wrote: {FORMATS}. "
            "Foretype learns their words and phrases, but not typos, numbers, addresses or "
            "passwords. The files are not changed, and nothing leaves this computer."
        )
        chooser = TextChooser(self.window, title, explanation, "&Learn")
        chooser.accepted.connect(
            lambda: run_on_profile(
                self.window.engine, self.window, title, partial(learn_from, chooser.paths)
            )
        )
        open_dialog(chooser)

    def _erase(self) -> None:
        from foretype_desktop.menus.erasing import erase_everything

        erase_everything(self.window)
