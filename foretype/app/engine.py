"""The one application layer behind every front end.

The predictor's modules are imported where they are used, so that a window can be up before them.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from foretype.app.boost import BoostService
from foretype.app.usage import UsageHistory
from foretype.base.errors import ForetypeError, reason
from foretype.base.settings import Settings
from foretype.base.settings_store import SettingsStore
from foretype.base.signals import CallSoon, Signal, Timer
from foretype.base.startup import Wait, load_in_background
from foretype.session import Excerpt, Session, TextField
from foretype.session.failures import FailureGuard
from foretype.text.decoding import release_tables

if TYPE_CHECKING:
    from foretype.predictor import Predictor
    from foretype.profile import Entry

PROFILE_WRITE = 6.0  # seconds; by then a write has succeeded or failed, even behind a lock


def _at_once(
    doing: str, work: Callable[[], object], share: Callable[[], float] | None = None
) -> object:
    return work()


class Engine:
    """Owns the settings, the predictor, private mode, learning and the boost, and makes sessions.

    ``model`` overrides the settings' model for this run. Use an engine from one thread, the one
    that ``call_soon`` calls back on.

    An engine that is made to load ``later`` works at once, but its sessions offer nothing until
    ``load`` has finished. Whatever needs the predictor before then waits for it.
    """

    def __init__(
        self,
        call_soon: CallSoon,
        model: Path | None = None,
        wait: Wait = _at_once,
        *,
        later: bool = False,
    ) -> None:
        self.settings_changed = Signal[[Settings, Settings]]()  # the old and the new
        self.predictor_changed = Signal[[]]()  # it has loaded, or the model or topics are others
        self.delayed = Signal[[str]]()  # loading will take a while, for this reason
        self.load_failed = Signal[[BaseException]]()
        self.profile_changed = Signal[[]]()
        self.noticed = Signal[[]]()  # there is news in ``take_notices`` or ``settings_problem``
        self._call_soon, self._wait = call_soon, wait
        self._predictor: Predictor | None = None
        self._loading: Future[Predictor] | None = None
        self._unlearned: list[Excerpt] = []  # kept by the user before the profile was open
        self._notices: list[str] = []
        self._sessions: list[Session] = []
        self._store = SettingsStore()
        self._written = Timer(call_soon, PROFILE_WRITE, self.noticed.emit)
        self._models_changed = Timer(call_soon, 0, self._follow_models)
        self._own_model = model
        self.settings = self._store.read()
        self.usage = UsageHistory(self.may_store)
        self.boost = BoostService(call_soon)
        if not later:
            self._adopt(self._open(wait, self._notify))

    # Loading

    @property
    def is_loaded(self) -> bool:
        return self._predictor is not None

    @property
    def predictor(self) -> Predictor:
        """Before it has loaded, this waits for it, and raises if it cannot be opened."""
        if self._loading:
            self._wait("Opening the model…", self._loading.exception)
            self._finish_loading()
        return self._predictor or self._adopt(self._open(self._wait, self._notify))

    def load(self) -> None:
        """Begin to open the predictor on a thread."""

        def wait(doing: str, work: Callable[[], object], share: object = None) -> object:
            self._call_soon(partial(self.delayed.emit, doing))
            return work()

        if not (self._predictor or self._loading):
            release_tables()  # the first files are open, and the model can have that memory
            self._loading = load_in_background(partial(self._open, wait, self._notices.append))
            self._loading.add_done_callback(lambda _: self._call_soon(self._finish_loading))

    def warm_up(self) -> Iterator[object]:
        """Load what some later key would wait for, a short step for each item."""
        return FailureGuard().iterate(self._predictor.warm_up) if self._predictor else iter(())

    def _finish_loading(self) -> None:
        loading, self._loading = self._loading, None
        if loading and (error := loading.exception()):
            self.load_failed.emit(error)
        elif loading:
            self._adopt(loading.result())

    def _adopt(self, predictor: Predictor) -> Predictor:
        self._predictor = predictor
        self._configure()
        self.predictor_changed.emit()
        self._learn([])
        self.noticed.emit()
        return predictor

    # Sessions

    def open_session(self, field: TextField) -> Session:
        """A session for a text field, which follows the engine until ``close_session``."""
        session = Session(field, self._predictor, self.settings)
        session.kept.connect(self._learn)
        session.keys_saved.connect(lambda keys: self.usage.add_keys(keys, self.settings.private))
        self._sessions.append(session)
        return session

    def close_session(self, session: Session) -> None:
        self._sessions.remove(session)
        self.boost.leave(session)

    def focus(self, session: Session) -> None:
        """The user has come to this session, perhaps from another of Foretype's programs."""
        self.refresh_settings()
        self.refresh_profile()
        self.boost.serve(session)

    # Settings and private mode

    @property
    def settings_problem(self) -> str:
        """Why the settings cannot be read. Private mode is then on, until the user chooses."""
        return self._store.problem

    def change_settings(self, **changes: Any) -> None:
        """Change some settings, store them and apply them."""
        try:
            self._store.change(**changes)
        except (OSError, ForetypeError) as error:
            self._notify(f"The settings could not be stored. {reason(error)}")
        self.refresh_settings()

    def refresh_settings(self) -> None:
        """Take in what another program has changed."""
        old, problem = self.settings, self.settings_problem
        self.settings = new = self._store.read()
        if old.private != new.private:
            self._forget_typed_text()
        if new != old:
            self._configure()
            self.settings_changed.emit(old, new)
        if (old.model, old.topics) != (new.model, new.topics):
            self._models_changed.start()  # later, since the caller may be using the predictor
        if problem != self.settings_problem:
            self.noticed.emit()

    def may_store(self) -> bool:
        """Whether what the user is doing may be written down. Ask just before each write."""
        was_private = self.settings.private
        self.refresh_settings()
        return not (was_private or self.settings.private)

    def take_notices(self) -> list[str]:
        """What the user has yet to be told."""
        notices = [self._notices.pop(0) for _ in range(len(self._notices))]  # loading may add some
        return notices + (self._predictor.profile.take_notices() if self._predictor else [])

    # The user's words

    def put_words(self, entries: Iterable[Entry]) -> None:
        """Add or forget words, or set rules. These are stored in private mode too."""
        self.refresh_settings()
        self.predictor.profile.put(entries)
        self._follow_profile()

    def delete_words(self, entries: list[Entry]) -> None:
        """Remove words and rules, and raise unless they are gone from the file too."""
        self.predictor.profile.delete(entries)
        self._follow_profile()
        self.flush("Deleting…")

    def refresh_profile(self) -> None:
        """Take in what another process has learned or deleted."""
        if self._predictor and self._predictor.profile.refresh():
            self._follow_profile()
        self.noticed.emit()

    def flush(self, doing: str = "Storing your words…") -> None:
        """Wait until the profile is on disk, or raise with the reason why it is not."""
        self._wait(doing, self.predictor.profile.flush)

    def erase(self, *further_steps: Callable[[], object]) -> list[str]:
        """Remove the profile, the user's models and the history, and return what went wrong.

        A step that fails stops none of the others.
        """
        from foretype.app.user_models import erase_models

        self._forget_typed_text()
        self.predictor.profile.erase()
        problems = []
        steps: list[Callable[[], object]] = [
            partial(self.flush, "Erasing…"),
            partial(self._release, self.own_models),
            erase_models,
            self.usage.erase,
            *further_steps,
        ]
        for step in steps:
            try:
                step()
            except ForetypeError as error:
                problems.append(str(error))
            except OSError as error:
                problems.append(f"{error.filename}: {reason(error)}")
        self._follow_profile()
        return problems

    # Models

    @property
    def model(self) -> Path | None:
        """The main model's file. None is the shipped one."""
        from foretype.model import is_shipped

        path = self.predictor.model.path
        return None if is_shipped(path) else path

    @property
    def own_models(self) -> list[Path]:
        """The models that the user has built."""
        from foretype.app.user_models import own_models

        return own_models()

    def use_model(self, path: Path | None) -> None:
        """Predict with this model. Topics that do not suit it go off."""
        from foretype.app.opener import open_model

        language, topics = self.predictor.language, self.predictor.topics
        self._swap(partial(open_model, path, self._wait))
        self._own_model = None
        topics = [each for each in topics if self.predictor.language is language and each != path]
        self.use_topics(topics)
        self.change_settings(model=path and str(path))

    def use_topics(self, topics: Iterable[Path]) -> None:
        """Mix these models over the main one. If one cannot be used, nothing changes."""
        from foretype.app.opener import convert_models

        paths = list(dict.fromkeys(topics))
        convert_models(paths, self._wait)
        self.predictor.set_topics(paths)
        if (names := tuple(map(str, paths))) != self.settings.topics:
            self.change_settings(topics=names)
        self._configure()
        self.predictor_changed.emit()

    def delete_model(self, path: Path) -> None:
        """Stop using one of the user's models, and remove it."""
        from foretype.app.user_models import delete_model

        self._release([path])
        delete_model(path)

    def close(self) -> None:
        """Finish writing, and end the boost's process."""
        if self._loading or self._unlearned:
            with suppress(ForetypeError, ImportError):  # the user has been told
                self.flush()
        self.usage.store_keys()
        self._written.stop()
        self._models_changed.stop()
        self.boost.close()
        if self._predictor:
            self._predictor.close()

    @property
    def _wanted_model(self) -> Path | None:
        return self._own_model or _path(self.settings.model)

    def _follow_models(self) -> None:
        """Use the model and the topics that another program has chosen."""
        wanted = self._wanted_model, [*map(Path, self.settings.topics)]
        if wanted != (self.model, self.predictor.topics):
            self._swap(partial(self._open, self._wait, self._notify))
            self.predictor_changed.emit()

    def _swap(self, open_predictor: Callable[[], Predictor]) -> None:
        with suppress(ForetypeError):  # the profile reports its own troubles
            self.flush()  # so that the next predictor reads all of it
        old, self._predictor = self.predictor, open_predictor()
        self._configure()
        old.close()

    def _open(self, wait: Wait, notify: Callable[[str], None]) -> Predictor:
        from foretype.app.opener import open_what_works

        return open_what_works(self._wanted_model, self.settings.topics, wait, notify)

    def _release(self, paths: Collection[Path]) -> None:
        """Stop using these models, so that their files can be removed."""
        self.use_topics(topic for topic in self.predictor.topics if topic not in paths)
        if self.model in paths:
            self.use_model(None)
        elif _path(self.settings.model) in paths:  # this run has another
            self.change_settings(model=None)

    def _configure(self) -> None:
        """Bring the predictor, the sessions and the boost in step with the settings."""
        predictor, settings = self._predictor, self.settings
        if predictor:
            predictor.meaningful, predictor.blocklist = settings.meaningful, settings.blocklist
            predictor.spelling, predictor.profile.private = settings.spelling, settings.private
            self.boost.configure(predictor, settings.boost)
        for session in self._sessions:
            session.configure(predictor, settings)

    def _learn(self, excerpts: list[Excerpt]) -> None:
        if (excerpts or self._unlearned) and self.may_store():
            self._unlearned += excerpts
            if self._predictor:
                while self._unlearned:
                    self._predictor.profile.learn(*self._unlearned.pop(0))
                self._follow_profile()

    def _forget_typed_text(self) -> None:
        self._unlearned.clear()
        for session in self._sessions:
            session.forget_typed_text()

    def _follow_profile(self) -> None:
        self._configure()
        self.profile_changed.emit()
        self._written.start()

    def _notify(self, text: str) -> None:
        self._notices.append(text)
        self.noticed.emit()


def _path(name: str | None) -> Path | None:
    return Path(name) if name else None
