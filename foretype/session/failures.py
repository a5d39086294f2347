"""Keeps an error in prediction from stopping the typing, and the user's text out of the log."""

import logging
import traceback
from collections.abc import Callable, Iterator
from typing import TypeVar

from foretype.base.signals import Signal

T = TypeVar("T")


class FailureGuard:
    """Runs calls to the predictor."""

    def __init__(self) -> None:
        self.failed = Signal[[]]()  # once for each place in the code that has failed
        self._logged: set[str] = set()

    def call(self, function: Callable[[], T], otherwise: T) -> T:
        """The function's result, or ``otherwise`` if it fails."""
        try:
            return function()
        except Exception as error:
            self._log(error)
            return otherwise

    def iterate(self, function: Callable[[], Iterator[T]]) -> Iterator[T]:
        """The function's items, up to any failure."""
        try:
            yield from function()
        except Exception as error:
            self._log(error)

    def _log(self, error: Exception) -> None:
        """An error's message may quote the text, so only its type and place are logged."""
        where = "".join(traceback.format_tb(error.__traceback__))
        if where not in self._logged:
            self._logged.add(where)
            log = logging.getLogger(__name__)
            log.error("Prediction failed with %s at:\n%s", type(error).__name__, where)
            self.failed.emit()
