"""Fills Words > Models and Topics."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from foretype.app.user_models import own_models
from foretype_desktop.dialogs.report import Report
from foretype_desktop.jobs.job import Job
from foretype_desktop.widgets.messages import ask, attempt, literal, open_dialog
from foretype_desktop.widgets.path_dialog import Mode, ask_for_paths
from foretype_desktop.workspace import Workspace


class ModelMenu(QObject):
    """Switches models and topics, builds new ones and deletes them."""

    def __init__(self, window: Workspace) -> None:
        super().__init__(window)
        self.window, self._models = window, window.engine.models
        menu = window.add_submenu("words", "&Models and Topics")
        window.add_submenu(menu, "&Main Model", self._list_models)
        window.add_submenu(menu, "&Topics", self._list_topics)
        self._new = window.add_action(menu, "&New Model from My Texts…", self._ask_for_texts)
        window.add_submenu(menu, "&Delete a Model", self._list_deletable)
        self._indicator = window.add_indicator("Model and topics")
        window.predictor_changed.connect(self._describe)
        self._describe()

    def _describe(self) -> None:
        main, topics = self._models.main, [topic.stem for topic in self._models.topics]
        self._indicator.setText(" + ".join([main.stem if main else "English", *topics]))
        self._indicator.setVisible(bool(main or topics))

    def _list_models(self, menu: QMenu) -> None:
        for path in dict.fromkeys([None, *own_models(), self._models.main]):
            name = path.stem if path else "English (built in)"
            self._add_choice(
                menu, name, path == self._models.main, partial(self._models.use_main, path)
            )
        menu.addSeparator()
        menu.addAction("From a &File…", lambda: self._open(self._models.use_main))

    def _list_topics(self, menu: QMenu) -> None:
        on = self._models.wanted_topics
        for path in dict.fromkeys([*own_models(), *on]):
            if path != self._models.main:
                switch = partial(self._switch_topic, path, path not in on)
                is_missing = path in on and path not in self._models.topics
                name = f"{path.stem} (does not open)" if is_missing else path.stem
                self._add_choice(menu, name, path in on, switch)
        menu.addSeparator()
        menu.addAction("From a &File…", lambda: self._open(self._switch_topic))

    def _list_deletable(self, menu: QMenu) -> None:
        for path in own_models():
            menu.addAction(literal(f"{path.stem}…"), partial(self._delete, path))
        if menu.isEmpty():
            menu.addAction("You have built no models").setEnabled(False)

    def _add_choice(self, menu: QMenu, name: str, on: bool, change: Callable[[], None]) -> None:
        action = menu.addAction(literal(name), lambda: attempt(self.window, change))
        action.setCheckable(True)
        action.setChecked(on)

    def _open(self, use: Callable[[Path], None]) -> None:
        kinds = "Models (*.sqlite);;All files (*)"
        for path in ask_for_paths(self.window, "Choose a Model", Mode.ExistingFile, kinds):
            attempt(self.window, partial(use, path))

    def _switch_topic(self, path: Path, on: bool = True) -> None:
        self._models.switch_topic(path, on)

    def _delete(self, path: Path) -> None:
        question = f"Delete the model “{path.stem}”?"
        detail = "The texts that it was made from stay."
        if ask(self.window, question, ["Delete"], detail, destructive=True):
            attempt(self.window, partial(self._models.delete, path))

    def _ask_for_texts(self) -> None:
        from foretype_desktop.dialogs.new_model import TITLE, NewModelDialog  # slow to import

        def start() -> None:
            job = Job(self.window, TITLE, dialog.work, self._report_failure)
            job.succeeded.connect(partial(self._adopt, dialog.output, dialog.is_topic))
            job.destroyed.connect(self._allow_new)
            self._new.setEnabled(False)  # one build takes every core
            job.show()

        dialog = NewModelDialog(self.window)
        dialog.accepted.connect(start)
        open_dialog(dialog)

    def _allow_new(self) -> None:
        self._new.setEnabled(True)

    def _report_failure(self, why: str) -> None:
        self.window.notify(f"The model was not built. {why}")

    def _adopt(self, path: Path, as_topic: bool, info: dict[str, Any]) -> None:
        """Put a finished model to use. The user may be typing, so no dialog takes the keys."""
        words, skipped = sum(source["words"] for source in info["sources"]), info["skipped"]
        language = info["language_name"]
        summary = f"“{path.stem}” was built from {words:,} words in {language}"
        if as_topic and info["language"] == self._models.language.code:
            attempt(self.window, partial(self._switch_topic, path))
            summary += ", and is on as a topic."
        else:
            attempt(self.window, partial(self._models.use_main, path))
            why = ", since it is in another language" if as_topic else ""
            summary += f", and is now the main model{why}."
        summary += info["notice"]
        label = f"Show the {len(skipped):,} Skipped"
        actions = {label: lambda: open_dialog(Report(self.window, summary, skipped))}
        self.window.notify(summary, actions if skipped else {})
