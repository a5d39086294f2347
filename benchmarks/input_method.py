"""The input method beside ibus-typing-booster: one client types the same lines into each."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import numpy as np

from benchmarks.input_method_client import (
    ANSWER,
    Client,
    News,
    candidates_of,
    daemon,
    scratch_environment,
)
from benchmarks.peers import typing_booster
from benchmarks.run import GENRES, Run
from benchmarks.tables import table
from foretype.base.settings import Settings
from foretype.base.suggestion import CHIPS
from foretype.text.tokens import key_of
from foretype_builder.evaluate import WORD
from foretype_ibus import bus
from foretype_ibus.input_source import NAME
from foretype_ibus.keyboard import ALT, RELEASE

LINES = 5  # of each genre
SHIFT, F1, RETURN = 0xFFE1, 0xFFBE, 0xFF0D
DIRECTIONS = "\u202a\u202b\u202c"  # marks that the peer puts round a candidate
QUIET = 0.02  # seconds without a signal, after which an engine is asked whether it has finished
HEADER = (
    *("Engine", "Keys saved, %", "Answer, median ms", "95th percentile"),
    *("Candidates, median ms", "95th percentile"),
)


class Typist:
    """A GTK 3 text field with exact reports, and a person who takes each word when it shows."""

    def __init__(self, client: Client, engine: str) -> None:
        self.pressed = self.unaided = 0
        self.answers: list[float] = []  # seconds from a key to its answer,
        self.rankings: list[float] = []  # and to its candidates, where it has any
        self.candidates: list[str] = []
        self._client, self._engine = client, engine
        self._text, self._shown_at = "", 0.0

    def write(self, line: str) -> None:
        """Type a line into an empty field. Keys are counted as in ``foretype-model evaluate``."""
        self._client.send("FocusOut")
        self._client.send("FocusIn")
        self._drain()
        self._change("")
        self.candidates, done = [], 0
        for word in WORD.finditer(line):
            for character in line[done : word.start()]:
                self.press(ord(character))
            typed = self._word(word[0])
            done = word.end() + (typed < len(word[0]) and line[word.end() :].startswith(" "))
            self.pressed += typed + 1
            self.unaided += len(word[0]) + 1
        self.press(RETURN)

    def press(self, symbol: int, state: int = 0) -> None:
        """Press a key, and wait for all that comes of it."""
        self.candidates, started = [], time.perf_counter()
        self._client.key(symbol, 0, state)
        while (news := self._next()).name != ANSWER:
            pass
        self.answers.append(time.perf_counter() - started)
        if not news.body[0] and symbol < 0x7F:
            self._change(self._text + chr(symbol))
        with suppress(TimeoutError):
            while not self.candidates:
                self._next(QUIET)
        self._drain()
        if self.candidates:
            self.rankings.append(self._shown_at - started)

    def _word(self, word: str) -> int:
        """Type a word until it can be taken, and return how many letters that took."""
        for typed, letter in enumerate(word):
            keys = [key_of(candidate.strip(DIRECTIONS)) for candidate in self.candidates[:CHIPS]]
            if key_of(word) in keys:
                slot = keys.index(key_of(word))
                self.press(*((ord("1") + slot, ALT) if self._engine == NAME else (F1 + slot, 0)))
                return typed
            self.press(ord(letter))
        return len(word)

    def _drain(self) -> None:
        """A key's release is answered once the engine has finished what it was doing."""
        self._client.key(SHIFT, 0, RELEASE)
        while self._next().name != ANSWER:
            pass

    def _next(self, *timeout: float) -> News:
        name, body = news = self._client.receive(*timeout)
        if name == "CommitText":
            self._change(self._text + bus.string_of(body[0]))
        elif name == "DeleteSurroundingText":
            self._change(self._text[: body[0]])
        elif name == "UpdateLookupTable" and body[1]:
            self.candidates, self._shown_at = candidates_of(body[0]), time.perf_counter()
        return news

    def _change(self, text: str) -> None:
        self._text = text
        self._client.report(text, len(text), len(text))


def measure(run: Run) -> str:
    """Keys saved, and the time from a key to its answer and to its candidates."""
    Settings.update(boost=None, spelling="american")
    # The peer takes a digit as a choice among its candidates.
    plain = ([x for x in run.test_lines(f"{genre}.txt") if _is_plain(x)] for genre in GENRES)
    lines = [line for genre in plain for line in genre[:LINES]]
    database = typing_booster.trained("capstone", run.corpus_lines("capstone"), run.folder("train"))
    rivals = {
        "Foretype, without the boost": (NAME, None),
        "ibus-typing-booster, untrained": (typing_booster.ENGINE, None),
        "ibus-typing-booster, trained on `capstone`": (typing_booster.ENGINE, database),
    }
    rows = []
    for number, (label, rival) in enumerate(rivals.items()):
        with _typist(run.folder(str(number)), *rival) as typist:
            for line in lines:
                typist.write(line)
        times = np.r_[*(np.percentile(x, (50, 95)) for x in (typist.answers, typist.rankings))]
        saved = 100 - 100 * typist.pressed / typist.unaided
        rows.append([label, f"{saved:.1f}", *(f"{1000 * each:.2f}" for each in times)])
    words = sum(len(WORD.findall(line)) for line in lines)
    return f"{table(HEADER, rows)}\n\n{len(lines)} lines, of {words:,} words."


def _is_plain(line: str) -> bool:
    return line.isascii() and line.isprintable() and not any(map(str.isdigit, line))


@contextmanager
def _typist(home: Path, engine: str, database: Path | None) -> Iterator[Typist]:
    """A typist at an engine that has finished loading."""
    environment = scratch_environment(home)
    with ExitStack() as cleanup:
        if engine != NAME:
            typing_booster.set_up(environment, database)
        client = Client(cleanup.enter_context(daemon(environment)), "gtk3-im:benchmark")
        cleanup.callback(client.close)
        client.send("FocusIn")
        if engine == NAME:
            command = [sys.executable, "-m", "foretype_ibus", "try"]
            trial = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE)
            cleanup.enter_context(trial)
            cleanup.callback(trial.terminate)
            assert trial.stdout and trial.stdout.readline()
        else:
            client.ask_daemon("SetGlobalEngine", "s", engine)
        time.sleep(3)  # the peer prunes its database in the background
        Typist(client, engine).write("Warming up takes a moment")
        yield Typist(client, engine)
