"""The one application layer behind every front end."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from foretype.app.boost import BoostService
from foretype.app.paths import profile_path
from foretype.app.settings import Settings
from foretype.app.settings_store import SettingsStore
from foretype.app.signals import CallSoon, Signal, Timer
from foretype.app.usage import UsageHistory
from foretype.app.user_models import delete_model, erase_models, own_models
from foretype.errors import ForetypeError, reason
from foretype.model import convert, is_shipped, is_unpacked, needs_conversion, shipped_model
from foretype.predictor import Predictor
from foretype.profile import Entry
from foretype.session import Excerpt, Session, TextField

PROFILE_WRITE = 6.0  # seconds; by then a write has succeeded or failed, even behind a lock


class Wait(Protocol):
    """Does work that may be slow. A front end can show what it is, and the share that is done."""

    def __call__(
        self, doing: str, work: Callable[[], object], share: Callable[[], float] | None = None
    ) -> object: ...


def _at_once(
    doing: str, work: Callable[[], object], share: Callable[[], float] | None = None
) -> object:
    return work()


class Engine:
    """Owns the settings, the predictor, private mode, learning and the boost, and makes sessions.

    ``model`` overrides the settings' model for this run. Use an engine from one thread, the one
    that ``call_soon`` calls back on.
    """

    def __init__(
        self, call_soon: CallSoon, model: Path | None = None, wait: Wait = _at_once
    ) -> None:
        self.settings_changed = Signal[[Settings, Settings]]()  # the old and the new
        self.predictor_changed = Signal[[]]()  # the model or the topics
        self.profile_changed = Signal[[]]()
        self.noticed = Signal[[]]()  # there is news in ``take_notices`` or ``settings_problem``
        self._wait = wait
        self._notices: list[str] = []
        self._sessions: list[Session] = []
        self._store = SettingsStore()
        self._written = Timer(call_soon, PROFILE_WRITE, self.noticed.emit)
        self._models_changed = Timer(call_soon, 0, self._follow_models)
        self._own_model = model
        self.settings = self._store.read()
        self.usage = UsageHistory(self.may_store)
        self.predictor = self._open_what_works(model or _path(self.settings.model))
        self.boost = BoostService(call_soon)
        self._configure()

    # Sessions

    def open_session(self, field: TextField) -> Session:
        """A session for a text field, which follows the engine until ``close_session``."""
        session = Session(field, self.predictor, self.settings)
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
        notices, self._notices = self._notices + self.predictor.profile.take_notices(), []
        return notices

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
        if self.predictor.profile.refresh():
            self._follow_profile()
        self.noticed.emit()

    def flush(self, doing: str = "Storing your words…") -> None:
        """Wait until the profile is on disk, or raise with the reason why it is not."""
        self._wait(doing, self.predictor.profile.flush)

    def erase(self, *further_steps: Callable[[], object]) -> list[str]:
        """Remove the profile, the user's models and the history, and return what went wrong.

        A step that fails stops none of the others.
        """
        self._forget_typed_text()
        self.predictor.profile.erase()
        problems = []
        steps: list[Callable[[], object]] = [
            partial(self.flush, "Erasing…"),
            partial(self._release, own_models()),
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
        path = self.predictor.model.path
        return None if is_shipped(path) else path

    def use_model(self, path: Path | None) -> None:
        """Predict with this model. Topics that do not suit it go off."""
        language, topics = self.predictor.language, self.predictor.topics
        self._swap(partial(self._open, path))
        self._own_model = None
        topics = [each for each in topics if self.predictor.language is language and each != path]
        self.use_topics(topics)
        self.change_settings(model=path and str(path))

    def use_topics(self, topics: Iterable[Path]) -> None:
        """Mix these models over the main one. If one cannot be used, nothing changes."""
        paths = list(dict.fromkeys(topics))
        self._convert(paths)
        self.predictor.set_topics(paths)
        if (names := tuple(map(str, paths))) != self.settings.topics:
            self.change_settings(topics=names)
        self._configure()
        self.predictor_changed.emit()

    def delete_model(self, path: Path) -> None:
        """Stop using one of the user's models, and remove it."""
        self._release([path])
        delete_model(path)

    def close(self) -> None:
        """Finish writing, and end the boost's process."""
        self.usage.store_keys()
        self._written.stop()
        self._models_changed.stop()
        self.boost.close()
        self.predictor.close()

    def _follow_models(self) -> None:
        """Use the model and the topics that another program has chosen."""
        model = self._own_model or _path(self.settings.model)
        if (model, [*map(Path, self.settings.topics)]) != (self.model, self.predictor.topics):
            self._swap(partial(self._open_what_works, model))
            self.predictor_changed.emit()

    def _swap(self, open_predictor: Callable[[], Predictor]) -> None:
        with suppress(ForetypeError):  # the profile reports its own troubles
            self.flush()  # so that the next predictor reads all of it
        old, self.predictor = self.predictor, open_predictor()
        self._configure()
        old.close()

    def _open(self, model: Path | None) -> Predictor:
        if model is None and not is_unpacked():
            self._wait("Unpacking the built-in model. This happens only once.", shipped_model)
        self._convert([model] if model else [])
        return Predictor(model, profile_path())

    def _convert(self, models: Iterable[Path]) -> None:
        """Bring models of an older format up to date, in the cache."""
        for path in filter(needs_conversion, models):
            shares = [0.0]
            doing = f"Converting “{path.stem}”. This happens only once."
            self._wait(doing, partial(convert, path, shares.append), partial(max, shares))

    def _open_what_works(self, model: Path | None) -> Predictor:
        """The predictor that was asked for or, with a notice, the nearest to it that opens."""
        predictor = None
        if model:
            with self._or_else("The built-in model is in use instead."):
                predictor = self._open(model)
        predictor = predictor or self._open(None)
        with self._or_else("Topics are off for now."):
            self._convert(map(Path, self.settings.topics))
            predictor.set_topics(self.settings.topics)
        return predictor

    @contextmanager
    def _or_else(self, instead: str) -> Iterator[None]:
        try:
            yield
        except ForetypeError as error:
            self._notify(f"{error} {instead}")

    def _release(self, paths: Collection[Path]) -> None:
        """Stop using these models, so that their files can be removed."""
        self.use_topics(topic for topic in self.predictor.topics if topic not in paths)
        if self.model in paths:
            self.use_model(None)
        elif _path(self.settings.model) in paths:  # this run has another
            self.change_settings(model=None)

    def _configure(self) -> None:
        """Bring the predictor, the sessions and the boost in step with the settings."""
        predictor, settings = self.predictor, self.settings
        predictor.meaningful, predictor.blocklist = settings.meaningful, settings.blocklist
        predictor.spelling, predictor.profile.private = settings.spelling, settings.private
        for session in self._sessions:
            session.configure(predictor, settings)
        self.boost.configure(predictor, settings.boost)

    def _learn(self, excerpts: list[Excerpt]) -> None:
        if self.may_store():
            for text, typed in excerpts:
                self.predictor.profile.learn(text, typed)
            self._follow_profile()

    def _forget_typed_text(self) -> None:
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
