"""Which models are wanted, and whether they are loading, ready or have failed."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from concurrent.futures import Future
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from foretype.app.other_languages import OtherLanguages
from foretype.app.user_models import own_models
from foretype.base.errors import ModelError
from foretype.base.settings import Settings, language_of_locale
from foretype.base.settings_store import SettingsStore
from foretype.base.signals import CallSoon, Signal, Timer
from foretype.base.startup import Wait, load_in_background, quick_imports
from foretype.session.failures import FailureGuard
from foretype.session.language_choice import Languages
from foretype.text.language import NEUTRAL, Language, language_for

if TYPE_CHECKING:
    from foretype.app.opener import Opened, Opener
    from foretype.predictor import Predictor


class ModelState(Enum):
    UNOPENED = auto()
    LOADING = auto()
    READY = auto()
    FAILED = auto()  # not even the built-in model opens


class _Choice(NamedTuple):
    main: Path | None  # None is the built-in model
    topics: tuple[Path, ...]


class Models:
    """Opens the models that the settings name, or the nearest to them that work.

    No attribute or property waits or raises. The methods that may wait do so through ``wait``.
    """

    def __init__(
        self,
        settings: SettingsStore,
        call_soon: CallSoon,
        wait: Wait,
        main: Path | None,
        personal: bool = True,
    ) -> None:
        self.state = ModelState.UNOPENED
        self.predictor: Predictor | None = None  # for the engine; front ends ask a session
        self.main: Path | None = None  # the main model in use; None is the built-in one
        self.languages = Languages()  # for the engine too: the ticked ones that are ready
        self.changed = Signal[[]]()  # one has loaded, or the models, topics or languages are others
        self.replacing = Signal[[]]()  # another predictor is about to be opened
        self.delayed = Signal[[str]]()  # loading will take a while, for this reason
        self.failed = Signal[[BaseException]]()
        self.noticed = Signal[[str]]()  # why a wanted model is not in use
        self._settings, self._call_soon, self._wait = settings, call_soon, wait
        self._main_for_this_run, self._is_personal = main, personal
        self._is_main_forced = main is not None  # so its language is on, whatever is ticked
        self._loading: Future[Opened] | None = None
        self._tried: _Choice | None = None  # what was last opened, as far as it would open
        # A change is followed later, since whoever noticed it may be using the predictor.
        self._following = Timer(call_soon, 0, self._follow_choice)
        self._others = OtherLanguages(call_soon, self._opener)
        self._others.loaded.connect(self._follow_languages)
        self._others.noticed.connect(self.noticed.emit)
        self._ticked: list[str] = []  # as they were last followed
        settings.changed.connect(self._follow_settings)

    @property
    def language(self) -> Language:
        """The main model's language. It is English until a model is ready."""
        return self.predictor.language if self.predictor else language_for("en")

    @property
    def topics(self) -> list[Path]:
        """The topics in use."""
        return self.predictor.topics if self.predictor else []

    @property
    def wanted_topics(self) -> list[Path]:
        """The topics that the user has switched on, with any that do not open just now."""
        return [Path(name) for name in self._settings.current.topics]

    @property
    def available_languages(self) -> list[str]:
        """The codes that can be ticked: the main model's, and those of the shipped models."""
        if not self.predictor:
            return []
        shipped = self._opener(self._wait).shipped_languages
        return list(dict.fromkeys([self.language.code, *shipped]))

    @property
    def ticked_languages(self) -> list[str]:
        """The codes that are ticked, ready or not. A document starts in the first."""
        main, available = self.language.code, self.available_languages
        ticked = [code for code in self._settings.current.languages if code in available]
        if not ticked:
            system = [code for code in available if code == language_of_locale()]
            ticked = [main] if main == NEUTRAL else [main, *system]  # it might be the system's
        return list(dict.fromkeys([main, *ticked] if self._is_main_forced else ticked))

    @property
    def predictors(self) -> list[Predictor]:
        """Every predictor that is open. The main model's is first, whether or not it is ticked."""
        return [self.predictor, *self._others.predictors.values()] if self.predictor else []

    def path_for(self, code: str) -> Path | None:
        """What names the model of a ticked language to another process. None is the built-in."""
        other = self._others.predictors.get(code)
        return other.model.path if other else self.main

    # Loading

    def load(self) -> None:
        """Begin to open the models on a thread, unless they are open or opening."""
        if self.state in (ModelState.LOADING, ModelState.READY):
            return

        def announce(doing: str, work: Callable[[], object], share: object = None) -> object:
            self._call_soon(partial(self.delayed.emit, doing))
            return work()

        def open_models(choice: _Choice) -> Opened:
            with quick_imports():
                opener = self._opener(announce)
            return opener.open_what_works(*choice)

        self.state = ModelState.LOADING
        self._tried = self._wanted()
        self._loading = load_in_background(partial(open_models, self._tried))
        self._loading.add_done_callback(lambda _future: self._call_soon(self._take_loaded))

    def finish_loading(self) -> None:
        """Wait for any loading that is under way. A failure is told through ``failed``."""
        if self._loading:
            self._wait("Opening the model…", self._loading.exception)
            self._take_loaded()
        self._others.finish_loading(self._wait)

    def wait_until_ready(self) -> None:
        """Open the models if they are not open yet, and raise if none opens."""
        self.finish_loading()
        if self.state is not ModelState.READY:
            self._open_wanted()
            self._others.finish_loading(self._wait)

    def warm_up(self) -> Iterator[object]:
        """Load what some later key would wait for, a short step for each item."""
        languages = self.languages
        for predictor in languages.predictors.values():
            for step in FailureGuard().iterate(predictor.warm_up):
                yield step
                if languages is not self.languages:  # this predictor may have been closed
                    return

    def close(self) -> None:
        self._following.stop()
        self._others.close()
        if self.predictor:
            self.predictor.close()

    # The user's choices

    def use_main(self, path: Path | None) -> None:
        """Predict with this model, or raise and change nothing. Unsuitable topics go off."""
        self.finish_loading()
        self.replacing.emit()
        opener = self._opener(self._wait)
        opened = opener.open_main(path)
        is_same_language = opened.predictor.language is self.language
        unsuited = [path] if is_same_language else self.topics
        topics = [topic for topic in self.wanted_topics if topic not in unsuited]
        opener.add_topics(opened.predictor, topics)
        self._main_for_this_run = None
        self._tried = _Choice(path, tuple(topics))
        self._adopt(opened)
        ticked = self._settings.current.languages
        self._settings.change(
            model=path and str(path),
            topics=tuple(map(str, topics)),
            languages=ticked and tuple(dict.fromkeys([self.language.code, *ticked])),
        )
        self._follow_choice()

    def switch_language(self, code: str, on: bool) -> None:
        """Tick or untick a language. The last one stays ticked. Its model loads on a thread."""
        ticked = self.ticked_languages
        self._is_main_forced &= on or code != self.language.code
        ticked = [*ticked, code] if on else [each for each in ticked if each != code]
        if ticked:
            self._settings.change(languages=tuple(dict.fromkeys(ticked)))
            self._follow_choice()

    def switch_topic(self, path: Path, on: bool) -> None:
        """Switch one topic on or off. If it cannot be used, this raises and nothing changes."""
        if on:
            self.wait_until_ready()
        wanted = [topic for topic in self.wanted_topics if topic != path]
        if self.predictor:
            opener = self._opener(self._wait)
            others = [topic for topic in self.topics if topic != path]
            opener.set_topics(self.predictor, [*others, path] if on else others)
        if on:
            wanted.append(path)
        self._tried = self._tried and self._tried._replace(topics=tuple(wanted))
        self._settings.change(topics=tuple(map(str, wanted)))
        self.changed.emit()

    def delete(self, path: Path) -> None:
        """Stop using one of the user's own models, and remove it."""
        self._release([path])
        self._opener(self._wait).delete_model(path)

    def erase_own(self) -> None:
        """Remove all the models that the user has built."""
        try:
            self._release(own_models())
        finally:
            self._opener(self._wait).erase_models()

    def _release(self, paths: Collection[Path]) -> None:
        """Stop using and wanting these models, so that their files can be removed."""
        self.finish_loading()
        for topic in self.wanted_topics:
            if topic in paths:
                self.switch_topic(topic, on=False)
        if self.main in paths:
            self._leave_main()
        elif _path(self._settings.current.model) in paths:
            self._settings.change(model=None)

    def _leave_main(self) -> None:
        """Go back to the built-in model, or to none at all if that does not open."""
        try:
            self.use_main(None)
        except (ModelError, OSError) as error:
            old, self.predictor, self.main = self.predictor, None, None
            self._main_for_this_run = None
            self._settings.change(model=None)
            self._fail(error)
            self._follow_languages()
            if old:
                old.close()

    def _wanted(self) -> _Choice:
        if not self._is_personal:
            return _Choice(None, ())
        main = self._main_for_this_run or _path(self._settings.current.model)
        return _Choice(main, tuple(self.wanted_topics))

    def _open_wanted(self) -> None:
        self.replacing.emit()
        self._tried = self._wanted()
        self._adopt(self._opener(self._wait).open_what_works(*self._tried))

    def _take_loaded(self) -> None:
        loading, self._loading = self._loading, None
        if loading is None:
            return
        if error := loading.exception():
            self._fail(error)
        else:
            self._adopt(loading.result())
        self._follow_choice()  # the settings may have changed meanwhile

    def _fail(self, error: BaseException) -> None:
        self.state = ModelState.FAILED
        self.failed.emit(error)

    def _adopt(self, opened: Opened) -> None:
        old, self.predictor, self.main = self.predictor, opened.predictor, opened.main
        self.state = ModelState.READY
        self._follow_languages()
        for notice in opened.notices:
            self.noticed.emit(notice)
        if old:
            old.close()

    def _follow_languages(self) -> None:
        """Put the ticked languages that are ready to use, and begin to open the rest."""
        self._ticked = self.ticked_languages if self.predictor else []
        unwanted = self._others.want([c for c in self._ticked if c != self.language.code])
        ready = {predictor.language.code: predictor for predictor in self.predictors}
        in_use = [ready[code] for code in self._ticked if code in ready] or self.predictors
        self.languages = Languages(in_use, is_missing=self._others.is_loading)
        self._configure()
        self.changed.emit()
        for predictor in unwanted:
            predictor.close()

    def _follow_settings(self, old: Settings, new: Settings) -> None:
        self._configure()
        if (old.model, old.topics, old.languages) != (new.model, new.topics, new.languages):
            self._following.start()

    def _follow_choice(self) -> None:
        """Use the models and languages that the settings name, as another program may."""
        if self._wanted() == self._tried:
            if self.predictor and self.ticked_languages != self._ticked:
                self._follow_languages()
            return
        if self.state is ModelState.FAILED:
            self.load()
        elif self.state is ModelState.READY:
            try:
                self._open_wanted()
            except (ModelError, OSError) as error:
                self.noticed.emit(f"{error} The model that was open stays in use.")

    def _configure(self) -> None:
        settings = self._settings.current
        for predictor in self.predictors:
            predictor.meaningful = settings.meaningful
            predictor.blocklist = settings.blocklist
            predictor.spelling = settings.spelling

    def _opener(self, wait: Wait) -> Opener:
        """It brings in NumPy and SQLAlchemy, so its first import is on the loading thread."""
        from foretype.app.opener import Opener

        return Opener(wait, self._is_personal)


def _path(name: str | None) -> Path | None:
    return Path(name) if name else None
