"""Presage, through its C library, and its model builder ``text2ngram``."""

import ctypes
import itertools
from ctypes import POINTER, byref, c_char_p, c_int, c_void_p
from pathlib import Path

from benchmarks.peers.libraries import library, program
from foretype.base.suggestion import Kind, Suggestion

Stream = ctypes.CFUNCTYPE(c_void_p, c_void_p)
CHIPS = 3
SETTINGS = {
    "Selector.SUGGESTIONS": str(CHIPS),
    # Like Foretype's, its answers must depend on the text alone, not on earlier calls.
    "Selector.REPEAT_SUGGESTIONS": "yes",
    "ContextTracker.ONLINE_LEARNING": "no",
}


class Presage:
    """Its stock predictors, on its stock model or on ``model``. It writes to ``$HOME/.presage``."""

    def __init__(self, model: Path | None = None) -> None:
        self._library = library(
            "presage",
            presage_new=[c_int, Stream, c_void_p, Stream, c_void_p, POINTER(c_void_p)],
            presage_config_set=[c_int, c_void_p, c_char_p, c_char_p],
            presage_predict=[c_int, c_void_p, POINTER(POINTER(c_char_p))],
            presage_free_string_array=[None, POINTER(c_char_p)],
        )
        self._before = self._after = ctypes.create_string_buffer(b"")
        # Presage asks for the text through these callbacks, which must outlive it.
        self._past = Stream(lambda _: ctypes.addressof(self._before))
        self._future = Stream(lambda _: ctypes.addressof(self._after))
        self._handle = c_void_p()
        self._library.presage_new(self._past, None, self._future, None, byref(self._handle))
        database = {"Predictors.DefaultSmoothedNgramPredictor.DBFILENAME": model} if model else {}
        for name, value in {**SETTINGS, **database}.items():
            setting = f"Presage.{name}".encode()
            if self._library.presage_config_set(self._handle, setting, str(value).encode()):
                raise RuntimeError(f"Presage refused the setting {name}")

    def suggest(self, before: str, limit: int = CHIPS) -> list[Suggestion]:
        """Its next words or completions."""
        self._before = ctypes.create_string_buffer(before.encode())
        answer = POINTER(c_char_p)()
        if self._library.presage_predict(self._handle, byref(answer)):
            return []
        words = list(itertools.takewhile(bool, (answer[index] for index in range(limit))))
        self._library.presage_free_string_array(answer)
        return [Suggestion(word.decode(errors="replace"), Kind.COMPLETION, 0) for word in words]

    def correct(self, before: str) -> None:
        """Presage corrects nothing."""


def text2ngram(corpus: Path, model: Path) -> list[list[str | Path]]:
    """The commands that build a trigram model, the order that Presage's stock settings read."""
    options = ["--lowercase", "--format", "sqlite", "--output"]
    return [[program("text2ngram"), "--ngrams", order, *options, model, corpus] for order in "123"]
