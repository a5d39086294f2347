"""Connects the profile to the window. Dialogs are imported when they are first opened."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from foretype.app.settings import Settings
from foretype.errors import ForetypeError
from foretype.profile import Entry, Profile, Status
from foretype.suggestion import Kind
from foretype_desktop.page import Page
from foretype_desktop.widgets.messages import show_error
from foretype_desktop.window import Window

if TYPE_CHECKING:
    from foretype_desktop.jobs.learning import Outcome
    from foretype_desktop.jobs.worker import Progress

_WRITE_MS = 6000  # by then a write has succeeded or failed, even if it waited for a lock


class Learning(QObject):
    """Learns typed text once it is kept, and fills the Words menu."""

    changed = Signal()  # the list of words may be different

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.window = window
        add = partial(window.add_action, "words")
        add("My &Words and Rules…", self._show_words, "Ctrl+Shift+W")
        self._study = add("&Learn from My Writing…", self._choose_writing)
        window.menus["words"].addSeparator()
        self._private = add(
            "&Private Mode",
            lambda on: window.change_settings(private=on),
            "Ctrl+Shift+P",
            checked=window.settings.private,
        )
        add("&Erase Everything…", self._erase)

        self._written = QTimer(self, singleShot=True, interval=_WRITE_MS)
        self._written.timeout.connect(self._tell_notices)
        window.text_kept.connect(self._learn)
        window.selection_kept.connect(self._learn)
        window.page_added.connect(self._watch)
        window.settings_changed.connect(self._follow_settings)
        window.predictor_changed.connect(self._adopt_profile)
        window.closing.connect(self._stop_jobs)
        window.installEventFilter(self)
        for page in window.pages:
            self._watch(page)
        self._adopt_profile()

    @property
    def profile(self) -> Profile:
        return self.window.predictor.profile

    def put(self, entry: Entry) -> bool:
        """Add or forget a word, or set a rule. Where that cannot be done, the user is told why."""
        try:
            self.profile.put([entry])
        except ForetypeError as error:
            show_error(self.window, str(error))
            return False
        self.follow_change()
        return True

    def follow_change(self) -> None:
        """Bring chips, underlines and the word list in step with the profile."""
        for page in self.window.pages:
            page.refresh()
        self.changed.emit()
        self._written.start()

    def run(
        self, parent: QWidget, title: str, work: "Callable[[Path, Path, Progress], Outcome]"
    ) -> None:
        """Run ``work(model, profile, progress)`` in another process, and report on it."""
        from foretype_desktop.dialogs.report import Report
        from foretype_desktop.jobs.job import Job
        from foretype_desktop.jobs.waiting import wait_for

        path = self.profile.path
        try:
            if path is None:
                raise ForetypeError("This window keeps no profile.")
            wait_for(parent, "Storing your words…", self.profile.flush)
        except ForetypeError as error:
            show_error(parent, str(error))
            return
        job = Job(parent, title, partial(work, self.window.predictor.model.path, path))
        job.finished.connect(self._refresh)
        job.succeeded.connect(lambda outcome: Report(parent, *outcome).open())
        job.open()

    def drop_typed(self) -> None:
        """See to it that what has been typed so far is never learned."""
        for page in self.window.pages:
            page.take_typed()

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.WindowActivate:  # the user may come from another copy
            self._refresh()
        return False

    def _watch(self, page: Page) -> None:
        page.never_suggest.connect(self._forget)
        page.add_word.connect(self._add)

    def _learn(self, page: Page, start: int = 0, end: int | None = None) -> None:
        if text := page.take_typed(start, end):
            self.profile.learn(text)
            self.follow_change()

    def _forget(self, word: str) -> None:
        offered = self.window.page.session.suggestions(1)
        if any(each.kind is Kind.RULE and each.text == word for each in offered):
            self.window.say("That is one of your rules. Words > My Words and Rules can delete it.")
        elif self.put(Entry(Status.FORGOTTEN, word)):
            self.window.say(f"“{word}” will not be suggested. Words > My Words can undo that.")

    def _add(self, word: str) -> None:
        if self.put(Entry(Status.ADDED, word)):
            self.window.say(f"“{word}” is one of your words now.")

    def _follow_settings(self, old: Settings, new: Settings) -> None:
        if old.private and not new.private:
            self.drop_typed()
        self._follow_privacy()

    def _adopt_profile(self) -> None:
        self._follow_privacy()
        self._tell_notices()

    def _follow_privacy(self) -> None:
        private = self.profile.private = self.window.settings.private
        self._private.setChecked(private)
        self._study.setEnabled(not private)

    def _refresh(self) -> None:
        if self.profile.refresh():
            self.follow_change()
        self._tell_notices()

    def _tell_notices(self) -> None:
        for notice in self.profile.take_notices():
            self.window.notify(notice)

    def _stop_jobs(self) -> None:
        from foretype_desktop.jobs.job import stop_jobs

        stop_jobs(self.window)

    def _show_words(self) -> None:
        from foretype_desktop.dialogs.words import WordsDialog

        dialog = WordsDialog(self)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _choose_writing(self) -> None:
        from foretype_desktop.dialogs.chooser import TextChooser
        from foretype_desktop.jobs.learning import learn_from

        title = "Learn from My Writing"
        explanation = (
            "Choose texts that you wrote: plain text, Markdown, Word, OpenDocument or HTML. "
            "Foretype learns their words and phrases, but not slips, numbers, addresses or "
            "passwords. The files are not changed, and nothing leaves this computer."
        )
        chooser = TextChooser(self.window, title, explanation, "&Learn")
        chooser.accepted.connect(
            lambda: self.run(self.window, title, partial(learn_from, chooser.paths))
        )
        chooser.finished.connect(chooser.deleteLater)
        chooser.open()

    def _erase(self) -> None:
        from foretype_desktop.menus.erasing import erase_everything

        erase_everything(self)
