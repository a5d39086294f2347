"""Fills the Model menu. Dialogs and the builder are imported when they are first needed."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QMenu

from foretype.app.user_models import own_models
from foretype.errors import ForetypeError
from foretype.model import is_shipped
from foretype_desktop.jobs.building import build_model
from foretype_desktop.menus.standard import add_submenu
from foretype_desktop.menus.switching import release, use_model, use_topics
from foretype_desktop.widgets.messages import ask, literal, reason, show_error
from foretype_desktop.window import Window


class Models(QObject):
    """Switches models and topics, builds new ones and deletes them."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.window = window
        menu = window.menus["model"]
        add_submenu(menu, "&Main Model", self._list_models)
        add_submenu(menu, "&Topics", self._list_topics)
        self._new = window.add_action("model", "&New Model from My Texts…", self._ask_for_texts)
        add_submenu(menu, "&Delete a Model", self._list_deletable)
        menu.addSeparator()
        self._indicator = window.add_indicator("Model and topics")
        window.predictor_changed.connect(self._describe)
        window.settings_changed.connect(self._describe)
        self._describe()

    @property
    def _main(self) -> Path | None:
        path = self.window.predictor.model.path
        return None if is_shipped(path) else path

    def _describe(self) -> None:
        main, topics = self._main, [topic.stem for topic in self.window.predictor.topics]
        self._indicator.setText(" + ".join([main.stem if main else "English", *topics]))
        self._indicator.setVisible(bool(main or topics))

    def _list_models(self, menu: QMenu) -> None:
        for path in dict.fromkeys([None, *own_models(), self._main]):
            name = path.stem if path else "English (built in)"
            self._add_choice(menu, name, path == self._main, partial(use_model, self.window, path))
        menu.addSeparator()
        menu.addAction("From a &File…", lambda: self._open(partial(use_model, self.window)))

    def _list_topics(self, menu: QMenu) -> None:
        on = self.window.predictor.topics
        for path in dict.fromkeys([*own_models(), *on]):
            if path != self._main:
                switch = partial(self._switch_topic, path, path not in on)
                self._add_choice(menu, path.stem, path in on, switch)
        menu.addSeparator()
        menu.addAction("From a &File…", lambda: self._open(self._switch_topic))

    def _list_deletable(self, menu: QMenu) -> None:
        for path in own_models():
            menu.addAction(literal(f"{path.stem}…"), partial(self._delete, path))
        if menu.isEmpty():
            menu.addAction("You have built no models").setEnabled(False)

    def _add_choice(self, menu: QMenu, name: str, on: bool, change: Callable[[], None]) -> None:
        action = menu.addAction(literal(name), lambda: self._attempt(change))
        action.setCheckable(True)
        action.setChecked(on)

    def _attempt(self, change: Callable[[], None]) -> None:
        try:
            change()
        except (ForetypeError, OSError) as error:
            show_error(self.window, reason(error))

    def _open(self, use: Callable[[Path], None]) -> None:
        kinds = "Models (*.sqlite);;All files (*)"
        if name := QFileDialog.getOpenFileName(self.window, "Choose a Model", filter=kinds)[0]:
            self._attempt(partial(use, Path(name)))

    def _switch_topic(self, path: Path, on: bool = True) -> None:
        others = [topic for topic in self.window.predictor.topics if topic != path]
        use_topics(self.window, [*others, path] if on else others)

    def _delete(self, path: Path) -> None:
        def delete() -> None:
            release(self.window, [path])
            path.unlink(missing_ok=True)

        question, detail = (
            f"Delete the model “{path.stem}”?",
            "The texts that it was made from stay.",
        )
        if ask(self.window, question, ["Delete"], detail, destructive=True):
            self._attempt(delete)

    def _ask_for_texts(self) -> None:
        from foretype_desktop.dialogs.new_model import TITLE, NewModelDialog
        from foretype_desktop.jobs.job import Job

        def start() -> None:
            output = dialog.output
            work = partial(build_model, dialog.paths, dialog.language, output)
            job = Job(self.window, TITLE, work, self._report_failure)
            job.succeeded.connect(partial(self._adopt, output, dialog.is_topic))
            job.destroyed.connect(self._allow_new)
            self._new.setEnabled(False)  # one build takes every core
            job.show()

        dialog = NewModelDialog(self.window)
        dialog.accepted.connect(start)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _allow_new(self) -> None:
        self._new.setEnabled(True)

    def _report_failure(self, why: str) -> None:
        self.window.notify(f"The model was not built. {why}")

    def _adopt(self, path: Path, as_topic: bool, info: dict[str, Any]) -> None:
        """Put a finished model to use. The user may be typing, so no dialog takes the keys."""
        from foretype_desktop.dialogs.report import Report

        words, skipped = sum(source["words"] for source in info["sources"]), info["skipped"]
        summary = f"“{path.stem}” was built from {words:,} words"
        if as_topic and info["language"] == self.window.predictor.language.code:
            self._attempt(partial(self._switch_topic, path))
            summary += ", and is on as a topic."
        else:
            self._attempt(partial(use_model, self.window, path))
            why = ", since it is in another language" if as_topic else ""
            summary += f", and is now the main model{why}."
        actions = {
            f"Show the {len(skipped):,} Skipped": lambda: Report(
                self.window, summary, skipped
            ).open()
        }
        self.window.notify(summary, actions if skipped else {})
