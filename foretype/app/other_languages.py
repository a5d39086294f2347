"""The models of the ticked languages, apart from the main model."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING

from foretype.base.errors import ForetypeError
from foretype.base.signals import CallSoon, Signal
from foretype.base.startup import Wait, load_in_background, wait_silently
from foretype.text.language import LANGUAGES

if TYPE_CHECKING:
    from foretype.app.opener import Opener
    from foretype.predictor import Predictor


class OtherLanguages:
    """Opens each on a thread, after the main model, so that the first chips wait for none."""

    def __init__(self, call_soon: CallSoon, opener: Callable[[Wait], Opener]) -> None:
        self.predictors: dict[str, Predictor] = {}  # those that are ready, by their codes
        self.failed: set[str] = set()  # these are not tried again until they are ticked anew
        self.loaded = Signal[[]]()  # one more is ready, or has failed
        self.noticed = Signal[[str]]()
        self._call_soon, self._opener = call_soon, opener
        self._wanted: Sequence[str] = ()
        self._loading: tuple[str, Future[Predictor]] | None = None

    @property
    def is_loading(self) -> bool:
        return self._loading is not None

    def want(self, codes: Sequence[str]) -> list[Predictor]:
        """Begin to open these. Returns those no longer wanted, for the caller to close."""
        self._wanted = codes
        self.failed.intersection_update(codes)
        unwanted = [self.predictors.pop(code) for code in set(self.predictors).difference(codes)]
        self._load_next()
        return unwanted

    def finish_loading(self, wait: Wait) -> None:
        """Wait until every wanted language is ready or has failed."""
        while self._loading:
            code, loading = self._loading
            wait(f"Opening {LANGUAGES[code]}…", loading.exception)
            self._take_loaded()

    def close(self) -> None:
        self._wanted = ()
        self.finish_loading(wait_silently)
        for predictor in self.want(()):
            predictor.close()

    def _load_next(self) -> None:
        missing = [code for code in self._wanted if code not in {*self.predictors, *self.failed}]
        if missing and not self._loading:
            opener = self._opener(wait_silently)
            loading = load_in_background(partial(opener.open_language, missing[0]))
            self._loading = missing[0], loading
            loading.add_done_callback(lambda _future: self._call_soon(self._take_loaded))

    def _take_loaded(self) -> None:
        if self._loading is None or not self._loading[1].done():
            return
        (code, loading), self._loading = self._loading, None
        if error := loading.exception():
            self.failed.add(code)
            cause = error if isinstance(error, ForetypeError) else "Its model does not open."
            self.noticed.emit(f"{LANGUAGES[code]} is off for now. {cause}")
        elif code in self._wanted:
            self.predictors[code] = loading.result()
        else:
            loading.result().close()
        self._load_next()
        self.loaded.emit()
