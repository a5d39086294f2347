"""What the items of the Words menu do, where that needs the profile or a dialog."""

from functools import partial

from PySide6.QtWidgets import QCheckBox

from foretype.profile import Entry, Status
from foretype_builder.learning import learn_from
from foretype_desktop.dialogs.chooser import FORMATS, TextChooser
from foretype_desktop.dialogs.words import WordsDialog
from foretype_desktop.jobs.profile_job import run_on_profile
from foretype_desktop.menus.erasing import erase_everything
from foretype_desktop.widgets.messages import attempt, open_dialog
from foretype_desktop.workspace import Workspace

_LEARN = "Learn from My Writing"
_EXPLANATION = (
    f"Choose texts that you wrote: {FORMATS}. "
    "Foretype learns their words and phrases, but not typos, numbers, addresses or "
    "passwords. The files are not changed, and nothing leaves this computer."
)
_SENTENCES = "Also remember my &sentences, from now on. They are stored as plain text."


class WordActions:
    """The actions, for one window."""

    def __init__(self, window: Workspace) -> None:
        self._window = window

    def add(self, word: str, language: str) -> None:
        if self._put(Entry(Status.ADDED, word), language):
            self._window.say(f"“{word}” is one of your words now.")

    def never_suggest(self, word: str) -> None:
        if self._put(Entry(Status.FORGOTTEN, word), self._window.page.session.language.code):
            self._window.say(f"“{word}” will not be suggested. Words > My Words can undo that.")

    def show_words(self) -> None:
        if attempt(self._window, self._window.engine.models.wait_until_ready):
            open_dialog(WordsDialog(self._window))

    def choose_writing(self) -> None:
        """Ask for files to learn from, and whether to remember sentences unless that is on."""
        window = self._window
        chooser = TextChooser(window, _LEARN, _EXPLANATION, "&Learn")
        sentences = QCheckBox(_SENTENCES)
        if not window.settings.sentences:
            chooser.form.addRow(sentences)

        def learn() -> None:
            if sentences.isChecked():
                window.engine.change_settings(sentences=True, sentences_offered=True)
            models = window.engine.models
            if attempt(window, models.wait_until_ready):
                others = [models.path_for(code) for code in models.languages.predictors][1:]
                work = partial(learn_from, chooser.paths, other_models=others)
                run_on_profile(window.engine, window, _LEARN, work)

        chooser.accepted.connect(learn)
        open_dialog(chooser)

    def erase(self) -> None:
        erase_everything(self._window)

    def _put(self, entry: Entry, language: str) -> bool:
        return attempt(self._window, partial(self._window.engine.user.put_words, [entry], language))
