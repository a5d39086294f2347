"""Late answers and grey text, with answers that the test hands over when it chooses."""

import numpy as np
import pytest
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from foretype.app import boost_scheduler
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

    def ask(self, text, passages):
        self.asked.append(text)
        if self.prompt:
            self.answer(text)

    def answer(self, text, final=True):
        word, probability = SURE_OF.get(text, ("the", 0.1))
        words = np.full(len(self.vocabulary.keys), 1e-7, np.float32)
        words[self.vocabulary.id(word)] = probability
        answer = NextWordDistribution(text, words, {}, {}, 1, final)
        QTimer.singleShot(0, self, lambda: self.answered.emit(answer))


@pytest.fixture
def follow_script():
    schedulers = []

    def follow(window):
        script = Script(window)
        schedulers.append(BoostScheduler(window.page.session, script, CallSoon()))
        return script

    yield follow
    for scheduler in schedulers:
        scheduler.stop()


@pytest.fixture
def script(window, follow_script):
    return follow_script(window)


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


@pytest.fixture
def patient(window, follow_script, monkeypatch):
    """A script that the chips wait for, however slow the test's machine."""
    monkeypatch.setattr(boost_scheduler, "WAIT", 60)
    return follow_script(window)


def painted(window):
    """A list that collects the best chip of each new row of chips."""
    rows, best = [[button.chip for button in window.page.bar.chips]], []

    def note():
        if (row := [button.chip for button in window.page.bar.chips]) != rows[-1]:
            rows.append(row)
            best.append(next(chip.text for chip in row if chip.best))

    window.page.offered.connect(note)
    return best


def type_until_asked(qtbot, window, script, text):
    qtbot.keyClicks(window.page.editor, text)
    qtbot.waitUntil(lambda: script.asked[-1:] == [window.page.editor.toPlainText()])


def give(qtbot, script, text, final=True):
    with qtbot.waitSignal(script.answered):
        script.answer(text, final)
    qtbot.wait(10)


def test_after_a_word_the_chips_are_painted_once_with_the_final_answer(qtbot, window, patient):
    best = painted(window)
    type_until_asked(qtbot, window, patient, "We saw ")
    give(qtbot, patient, "We saw ", final=False)
    assert (window.page.editor.toPlainText(), best) == ("We saw ", [])
    give(qtbot, patient, "We saw ")
    assert best == ["purple"]


def test_tab_during_the_wait_accepts_the_best_chip_of_the_ngrams(qtbot, window, patient):
    (expected,) = window.engine.models.predictor.suggest("We saw ", 1)
    type_until_asked(qtbot, window, patient, "We saw ")
    give(qtbot, patient, "We saw ", final=False)
    qtbot.keyClick(window.page.editor, Qt.Key.Key_Tab)
    assert window.page.editor.toPlainText() == f"We saw {expected.text} "


def test_a_letter_ends_the_wait(qtbot, window, patient):
    type_until_asked(qtbot, window, patient, "We saw ")
    best = painted(window)
    qtbot.keyClicks(window.page.editor, "t")
    qtbot.waitUntil(lambda: len(best) == 1)
    assert best[0].startswith("t")


def test_space_corrects_though_no_chip_was_ever_painted(
    qtbot, make_window, english_model, follow_script
):
    window = make_window(english_model)
    follow_script(window)
    qtbot.keyClicks(window.page.editor, "We left becuase I did not recieve it ")
    assert window.page.editor.toPlainText() == "We left because I did not receive it "


def test_chips_that_had_the_quick_answer_hold_still_for_the_final_one(
    qtbot, window, patient, monkeypatch
):
    best = painted(window)
    type_until_asked(qtbot, window, patient, "We saw ")
    give(qtbot, patient, "We saw ", final=False)
    window.page.session.offers.stop_waiting()
    qtbot.waitUntil(lambda: best == ["purple"])
    monkeypatch.setitem(SURE_OF, "We saw ", ("goats", 0.3))
    give(qtbot, patient, "We saw ")
    assert best == ["purple"]


def test_the_chips_do_not_wait_long_and_a_late_answer_still_counts(qtbot, window, script):
    best = painted(window)
    qtbot.keyClicks(window.page.editor, "We saw ")
    qtbot.waitUntil(lambda: len(best) == 1)
    give(qtbot, script, "We saw ")
    assert best[1:] == ["purple"]
