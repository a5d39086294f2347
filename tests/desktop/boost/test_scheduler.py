"""Late answers and grey text, with answers that the test hands over when it chooses."""

import numpy as np
import pytest
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from foretype.app.boost_scheduler import BoostScheduler
from foretype.boost import NextWordDistribution
from foretype.profile.entries import Entry, Status
from foretype.session import SEEN
from foretype_desktop.jobs.waiting import CallSoon

SURE_OF = {
    "We saw ": ("purple", 0.9),
    "We saw purple ": ("mountain", 0.9),
    "We saw purple mountain ": ("goats", 0.9),
    "We saw purple mountain goats ": ("dancing", 0.3),
}


class Script(QObject):
    """Stands where the client would, since no tiny network is ever sure of anything."""

    answered = Signal(object)

    def __init__(self, window):
        super().__init__(window)
        self.vocabulary = window.engine.models.predictor.model.vocabulary
        self.asked, self.prompt = [], False

    def score(self, *question):
        pass

    def wake(self):
        pass

    def ask(self, text):
        self.asked.append(text)
        if self.prompt:
            self.answer(text)

    def answer(self, text):
        word, probability = SURE_OF.get(text, ("the", 0.1))
        words = np.full(len(self.vocabulary.keys), 1e-7, np.float32)
        words[self.vocabulary.id(word)] = probability
        QTimer.singleShot(
            0, self, lambda: self.answered.emit(NextWordDistribution(text, words, {}, {}, 1, True))
        )


@pytest.fixture
def script(window):
    script = Script(window)
    BoostScheduler(window.page.session, script, CallSoon())
    return script


def test_it_asks_once_a_word_and_a_stale_answer_changes_nothing(qtbot, window, script):
    for word in ("", "We ", "saw ", "the "):
        qtbot.keyClicks(window.page.editor, word)
        qtbot.waitUntil(lambda: script.asked[-1:] == [window.page.editor.toPlainText()])
    assert script.asked == ["", "We ", "We saw ", "We saw the "]
    chips = window.page.session.candidates.chips
    with qtbot.waitSignal(script.answered):
        script.answer("We saw ")
    assert window.page.session.candidates.chips == chips

    for _ in "the ":  # back to where that answer holds
        qtbot.keyClick(window.page.editor, Qt.Key.Key_Backspace)
    qtbot.waitUntil(lambda: window.page.session.candidates.best.text == "purple")
    assert script.asked.count("We saw ") == 1


def test_grey_text_goes_as_far_as_it_is_sure(qtbot, window, script):
    script.prompt, editor, session = True, window.page.editor, window.page.session
    qtbot.keyClicks(editor, "We saw pu")
    qtbot.waitUntil(lambda: session.candidates.continuation == "rple mountain goats")
    qtbot.wait(round(SEEN * 1000) + 50)
    qtbot.keyClick(editor, Qt.Key.Key_Right, Qt.KeyboardModifier.ControlModifier)
    assert editor.toPlainText() == "We saw purple "
    qtbot.keyClick(editor, Qt.Key.Key_Right)
    assert editor.toPlainText() == "We saw purple mountain goats "


def test_the_longest_grey_text_has_each_answer_made_once(qtbot, window, script, monkeypatch):
    words = ["purple", "mountain", "goats", "dancing", "near", "water"]
    for count, word in enumerate(words):
        monkeypatch.setitem(SURE_OF, " ".join(["We saw", *words[:count], ""]), (word, 1.0))
    script.prompt = True
    qtbot.keyClicks(window.page.editor, "We saw ")
    qtbot.waitUntil(lambda: window.page.session.candidates.continuation == " ".join(words))
    assert len(script.asked) == len(set(script.asked))


def test_grey_text_stops_before_a_forgotten_word(qtbot, window, script):
    window.engine.models.predictor.profile.put([Entry(Status.FORGOTTEN, "goats")])
    script.prompt = True
    qtbot.keyClicks(window.page.editor, "We saw ")
    qtbot.waitUntil(lambda: window.page.session.candidates.continuation == "purple mountain")
