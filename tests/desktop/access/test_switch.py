"""One switch, with real key and mouse events and a clock that the test winds."""

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QAction, QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog

from foretype.base.settings import Settings
from foretype_desktop.access.scan_order import stops, surface
from foretype_desktop.dialogs.settings import SettingsDialog


def name_of(target):
    meaning = target.meaning
    if isinstance(meaning, QAction):
        meaning = meaning.text()
    elif isinstance(meaning, tuple):  # a row of a list
        meaning = meaning[-1]
    elif hasattr(target.widget, "tabText"):
        meaning = target.widget.tabText(meaning)
    word = getattr(target.widget, "word", "")  # of a chip or a card
    word = word if isinstance(word, str) else word.text()
    name = word or meaning or target.widget.accessibleName()
    return str(name).replace("&", "").split("\n")[0]


class User:
    """Watches the frame, and can do nothing but press the switch."""

    def __init__(self, window):
        self.now, self.window, self.switch = 0.0, window, Qt.Key.Key_Space
        self.scanner = window.access.scanner
        self.scanner.clock = lambda: self.now
        self.scanner._restart()

    @property
    def framed(self):
        return [name_of(target) for target in self.scanner.stop or ()]

    def wait(self, seconds):
        for _ in range(round(seconds / 0.1)):
            self.now += 0.1
            self.scanner.look()
        QApplication.processEvents()
        return self

    def press(self):
        handle = surface(self.window).windowHandle()
        if self.switch == Qt.MouseButton.LeftButton:
            QTest.mouseClick(handle, self.switch, pos=QPoint(30, 90))
        else:
            QTest.keyClick(handle, self.switch)
        for _ in range(3):  # the press, the click that it posts, and what that brings about
            QApplication.processEvents()
        return self

    def pick(self, *names):
        for name in names:
            for _ in range(400):
                framed = self.wait(0.3).framed
                if name in framed:
                    self.press()
                    if len(framed) == 1:
                        break
            else:
                pytest.fail(f"The frame never reached {name}.")
        return self


def in_dialog(window, act):
    """Have ``act(dialog)`` done in the next dialog, which blocks its caller."""

    def look():
        if dialog := QApplication.activeModalWidget():
            timer.stop()
            try:
                act(dialog)
            except BaseException:
                dialog.reject()
                raise

    timer = QTimer(window, interval=5, timeout=look)
    timer.start()


@pytest.fixture
def window(make_window, english_model):
    Settings.update(switch=True)
    window = make_window(english_model)
    window.setGeometry(10, 10, 780, 780)
    QApplication.processEvents()
    return window


@pytest.fixture
def user(window):
    return User(window)


def text(window):
    return window.document.lines().text


@pytest.mark.parametrize(
    "switch", [Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.MouseButton.LeftButton]
)
def test_it_writes_corrects_and_speaks(monkeypatch, window, user, switch):
    said, user.switch = [], switch
    monkeypatch.setattr(window.speech, "say", said.append)
    user.pick("Shift", *"Thankx", "Backspace", "Space", "you", ".", "Speak")
    assert said == [text(window).strip()] == ["Thank you."]


def test_the_chips_come_first_and_then_the_rows(qtbot, window, user):
    qtbot.keyClicks(window.page.editor, "th")
    QApplication.processEvents()
    firsts = [name_of(stop[0]) for stop in stops(window)]
    chips = [chip.word for chip in window.page.bar.chips]
    assert firsts[:10] == [*chips, "q", "Tab", "Shift", "Symbols", "Speak", "1", "File"]


@pytest.mark.parametrize("scan_time", [500, 3000])
def test_the_frame_moves_at_the_speed_that_is_set(window, user, scan_time):
    window.engine.change_settings(scan_time=scan_time)
    first = user.wait(0.3).framed
    while user.framed == first:
        user.wait(0.1)
    second = user.framed
    assert user.wait(scan_time / 1000 - 0.1).framed == second
    assert user.wait(0.2).framed != second


def test_a_bounce_presses_once(window, user):
    while "q" not in user.framed:
        user.wait(0.1)
    QTest.keyPress(window.windowHandle(), user.switch)
    user.wait(0.5)
    QTest.keyRelease(window.windowHandle(), user.switch)
    user.press()
    assert (user.framed, text(window)) == (["q"], "")


def test_backspace_is_offered_again_at_once(window, user):
    user.pick(*"abc", "Backspace").wait(0.3).press()
    assert text(window) == "a"


def test_doing_nothing_leaves_a_row_or_a_menu_and_presses_nothing(window, user):
    while "q" not in user.framed:
        user.wait(0.1)
    user.press().pick("Edit")
    assert QApplication.activePopupWidget()
    user.wait(200)
    assert (QApplication.activePopupWidget(), user.scanner.frame) == (None, None)
    assert user.press().wait(0.3).framed  # it only wakes the frame
    assert text(window) == ""


def test_the_toolbar_is_within_reach(window, user):
    assert {"Open", "Read Aloud"} <= {name_of(target) for stop in stops(window) for target in stop}


def test_a_press_does_not_answer_a_question_that_has_only_just_come(window, user):
    user.wait(0.3)
    dialog = SettingsDialog(window, window.speech)
    dialog.open()
    user.press()
    assert (dialog.isVisible(), text(window)) == (True, "")
    dialog.reject()


def test_a_mistake_is_corrected_in_the_review(qtbot, window, user):
    window.page.editor.insertPlainText("I stayed becuase it rained. ")
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_F7)
    qtbot.waitUntil(lambda: "because" in map(name_of, stops(window)[0]))
    user.pick("because")
    assert text(window) == "I stayed because it rained. "


def test_on_quitting_the_text_is_named_and_saved(qtbot, window, user, tmp_path):
    def name_it(dialog):
        assert isinstance(dialog, QFileDialog)
        dialog.setDirectory(str(tmp_path))
        qtbot.waitUntil(lambda: any(name_of(stop[0]) == "q" for stop in stops(window)))
        user.pick(*"jo", "Save")

    def answer(_question):
        user.wait(0.3)
        assert user.framed != ["Quit"]
        while user.framed != ["Save"]:
            user.wait(0.1)
        QTimer.singleShot(0, lambda: in_dialog(window, name_it))
        QTest.keyClick(surface(window).windowHandle(), user.switch)

    user.pick(*"hi", "File")
    in_dialog(window, answer)
    user.pick("Quit")
    qtbot.waitUntil(lambda: not window.isVisible())
    assert (tmp_path / "jo.txt").read_text() == "hi"


def test_it_sets_its_own_speed_but_cannot_turn_itself_off(qtbot, window, user):
    dialog = SettingsDialog(window, window.speech)
    with qtbot.waitActive(dialog):
        dialog.open()
    user.pick("Pointer")
    assert dialog.controls["switch"] not in [t.widget for stop in stops(window) for t in stop]
    user.pick("Move after")
    qtbot.wait(QApplication.doubleClickInterval() + 50)  # until then a list ignores clicks
    user.pick("2.0 seconds", "Close")
    assert (window.settings.scan_time, dialog.isVisible()) == (2000, False)


def test_the_pointer_follows_a_dialog_when_the_switch_is_a_click(qtbot, window, user):
    user.switch = Qt.MouseButton.LeftButton
    user.pick("a")
    dialog = QDialog(window)
    with qtbot.waitActive(dialog):
        dialog.open()
    QCursor.setPos(dialog.geometry().topLeft() - QPoint(20, 20))
    user.wait(0.5)
    assert dialog.geometry().contains(QCursor.pos())
    dialog.reject()


def test_f11_turns_it_off_and_space_types_again(qtbot, window, user):
    for key in (Qt.Key.Key_A, Qt.Key.Key_F11, Qt.Key.Key_Space):
        QTest.keyClick(window.windowHandle(), key)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert (window.settings.switch, window.access.scanner, text(window)) == (False, None, "a ")
