"""The engine, which every front end runs: it wires the owners together, and makes sessions."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from foretype.app.boost import BoostService
from foretype.app.models import Models
from foretype.app.user_data import UserData
from foretype.base.errors import ForetypeError, reason
from foretype.base.settings import Settings
from foretype.base.settings_store import SettingsStore
from foretype.base.signals import CallSoon, Signal
from foretype.base.startup import Wait, wait_silently
from foretype.session import Session, TextField


class Engine:
    """Keeps the sessions and the boost in step with the settings, the models and the user's data.

    ``model`` overrides the settings' model for this run. Use an engine from one thread, the one
    that ``call_soon`` calls back on.

    An engine that is made to load ``later`` works at once, but its sessions offer nothing until
    ``models.load`` has finished.

    An engine that is not ``personal`` follows the settings, but has no profile and none of the
    user's own models. It can serve a place that must not find out what the user has written.
    """

    def __init__(
        self,
        call_soon: CallSoon,
        model: Path | None = None,
        wait: Wait = wait_silently,
        *,
        later: bool = False,
        personal: bool = True,
    ) -> None:
        self.noticed = Signal[[]]()  # there is news in ``take_notices`` or ``settings_problem``
        self._notices: list[str] = []
        self._sessions: list[Session] = []

        self._store = SettingsStore()
        self._store.noticed.connect(self._notify)
        self._store.problem_changed.connect(self.noticed.emit)
        self._store.refresh()
        self.models = Models(self._store, call_soon, wait, model, personal)
        self.user = UserData(self._store, call_soon, wait)
        self.boost = BoostService(call_soon)

        self.settings_changed = self._store.changed  # gives the old settings and the new
        self.settings_changed.connect(lambda _old, _new: self._configure())
        self.models.noticed.connect(self._notify)
        self.models.replacing.connect(self.user.try_to_flush)  # so that the next one reads it all
        self.models.changed.connect(self._follow_models)
        self.user.noticed.connect(self.noticed.emit)
        self.user.words_changed.connect(self._reconsider)
        self.user.typed_text_forgotten.connect(self._forget_typed_text)
        if not later:
            self.models.wait_until_ready()

    # Settings

    @property
    def settings(self) -> Settings:
        return self._store.current

    @property
    def settings_problem(self) -> str:
        """Why the settings cannot be read, or "". Nothing is learned while there is a problem."""
        return self._store.problem

    def change_settings(self, **changes: Any) -> None:
        """Change some settings, store them and apply them."""
        self._store.change(**changes)

    def refresh_settings(self) -> None:
        """Take in what another program has changed."""
        self._store.refresh()

    def take_notices(self) -> list[str]:
        """What the user has yet to be told."""
        notices, self._notices = self._notices, []
        return notices + self.user.take_notices()

    # Sessions

    def open_session(self, field: TextField) -> Session:
        """A session for a text field, which follows the engine until ``close_session``."""
        session = Session(field, None, self.settings)
        session.use(self.models.languages, self.settings)
        session.kept.connect(lambda kept: self.user.learn(kept, session.languages.document))
        session.keys_saved.connect(self.user.count_keys)
        self._sessions.append(session)
        return session

    def close_session(self, session: Session) -> None:
        self._sessions.remove(session)
        self.boost.leave(session)

    def focus(self, session: Session) -> None:
        """The user has come to this session, perhaps from another of Foretype's programs."""
        self.refresh_settings()
        self.user.refresh()
        self.boost.serve(session)

    # Erasing and closing

    def erase(self, *further_steps: Callable[[], object]) -> list[str]:
        """Remove the user's data and models, and return what went wrong. It needs no model.

        A step that fails stops none of the others.
        """
        problems = []
        steps = (
            self.models.finish_loading,  # or the profile could be read just before it is erased
            self.user.erase_profile,
            self.models.erase_own,
            self.user.history.erase,
            *further_steps,
        )
        for step in steps:
            try:
                step()
            except ForetypeError as error:
                problems.append(str(error))
            except OSError as error:
                problems.append(f"{error.filename}: {reason(error)}")
        return problems

    def close(self) -> None:
        """Finish writing, and end the boost's process."""
        if self.user.has_unlearned_text:
            self.models.load()
        self.models.finish_loading()
        self.user.close()
        self.boost.close()
        self.models.close()

    def _follow_models(self) -> None:
        self._configure()
        self._reconsider()
        self.user.use(self.models.predictors, self.models.languages)

    def _configure(self) -> None:
        if predictor := self.models.languages.boosted:
            self.boost.configure(predictor, self.settings.boost)
        for session in self._sessions:
            session.use(self.models.languages, self.settings)

    def _reconsider(self) -> None:
        for session in self._sessions:
            session.reconsider()

    def _forget_typed_text(self) -> None:
        for session in self._sessions:
            session.forget_typed_text()

    def _notify(self, text: str) -> None:
        self._notices.append(text)
        self.noticed.emit()
