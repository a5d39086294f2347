"""The whole editor with a boost on. Its arguments are a document, some words and the boost.

It types the words at the document's end, waiting for the boost after each, and prints as JSON the
seconds that the boost took and the peak memory of all its processes.
"""

import json
import os
import sys
import time
from pathlib import Path

import psutil
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest

from benchmarks.probes.driver import wait
from benchmarks.probes.tasks import turn_on
from foretype.boost import NextWordDistribution
from foretype_desktop.launch import start
from foretype_desktop.qt_application import make_application
from foretype_desktop.window import Window

KEY_MS = 60  # between the letters of a word; far quicker than a person, so little is read ahead


class Typist:
    """Notes when each of the boost's answers reaches the editor."""

    def __init__(self, window: Window, choice: str) -> None:
        self._window = window
        self._arrivals: dict[tuple[str, bool], float] = {}  # by the text, and whether it is final
        window.engine.change_settings(boost=choice)
        while not (client := window.engine.boost.client):
            wait(1)
        client.answered.connect(self._note)

    def wait_for_answers(self) -> tuple[float, float]:
        """The seconds from now to the first and the final answer for the caret; 0 if it is here."""
        started, text = time.perf_counter(), self._window.page.session.offers.context_text
        while (text, True) not in self._arrivals:
            if not self._window.engine.boost.client:
                sys.exit(self._window.boost_menu.indicator.text())
            wait(5)
        first, final = (max(0, self._arrivals[text, final] - started) for final in (False, True))
        return first, final

    def type_word(self, word: str) -> tuple[float, float]:
        for letter in word:
            QTest.keyClicks(self._window.page.editor, letter)
            wait(KEY_MS)
        QTest.keyClicks(self._window.page.editor, " ")
        return self.wait_for_answers()

    def _note(self, answer: NextWordDistribution) -> None:
        self._arrivals.setdefault((answer.text, answer.final), time.perf_counter())


def memory() -> int:
    editor = psutil.Process()
    return sum(each.memory_info().rss for each in (editor, *editor.children(recursive=True)))


def main() -> None:
    """Run it with ``python -c``. With ``-m`` the boost's process would import Qt too."""
    document, words, choice = sys.argv[1:]
    _application = make_application()
    window = start([Path(document)], None)
    turn_on(window, "engine")
    typist = Typist(window, choice)
    loading, _ = typist.wait_for_answers()
    window.page.editor.moveCursor(QTextCursor.MoveOperation.End)
    QTest.keyClicks(window.page.editor, " ")
    jump, _ = typist.wait_for_answers()
    first, final, memories = zip(
        *((*typist.type_word(word), memory()) for word in words.split()), strict=True
    )
    figures = {"loading": loading, "jump": jump, "first": first, "final": final}
    print(json.dumps(figures | {"memory": max(memories)}), flush=True)
    window.engine.boost.close()
    os._exit(0)  # closing would ask about the unsaved text
