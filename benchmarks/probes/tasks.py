"""What the editor's probe can be asked to do."""

import sys
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from benchmarks.probes.driver import (
    PAUSES_MS,
    ExitOnPaint,
    go_to_middle,
    time_each,
    type_text,
    wait,
)
from foretype_desktop.documents.saving import save
from foretype_desktop.window import Window

STOPS = 20  # of the review
READING_MS = 500  # at each of them; a quick reader


def take_a_key(window: Window) -> None:
    """The key is sent from the event loop, where a real one would come from."""
    editor = window.page.editor
    key = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_T, Qt.KeyboardModifier.NoModifier, "t")
    QTimer.singleShot(0, lambda: QApplication.sendEvent(editor, key))
    ExitOnPaint(editor.viewport(), editor.toPlainText)


def show_chips(window: Window) -> None:
    chip = window.page.bar.chips[0]
    ExitOnPaint(chip, lambda: chip.word)


def turn_on(window: Window, feature: str) -> None:
    """``feature`` is "engine", "inspector", or the name of an installed boost."""
    if feature == "engine":
        while not window.engine.models.predictor:
            wait(10)
    elif feature == "inspector":
        window.inspector.action.trigger()
    else:
        window.engine.change_settings(boost=feature)
        state = window.boost_menu.indicator
        while state.text() != "Boost on":
            if state.text().startswith("Boost off"):
                sys.exit(f"{state.text()}. {state.accessibleDescription()}")
            wait(100)


def type_keys(window: Window, text: str, pause_ms: int) -> None:
    save(window, window.document)  # people do, and what a save loads stays in memory
    chips = window.page.bar.chips
    type_text(window.page.editor, text, pause_ms, lambda: [button.chip for button in chips])


def click_keys(window: Window, text: str) -> None:
    """Click the text's letters and spaces on the on-screen keyboard."""
    from PySide6.QtTest import QTest

    window.engine.change_settings(keyboard=True)
    assert window.access.keyboard
    keys = {key.cap.plain or key.cap.command: key for key in window.access.keyboard.board.keys}
    keys[" "] = keys["Space"]
    go_to_middle(window.page.editor)
    clicked = (keys[character] for character in text.lower() if character in keys)
    left = Qt.MouseButton.LeftButton
    time_each((partial(QTest.mouseClick, key, left) for key in clicked), pause_ms=60)


def step_review(window: Window, _text: str) -> None:
    """Press F7 again and again. Each is timed until the next finding is shown, or the summary."""
    from PySide6.QtTest import QTest

    def step() -> None:
        QTest.keyClick(window.page.editor, Qt.Key.Key_F7)
        while window.review.reviewer.state.name not in ("ASKING", "FINISHED"):
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    go_to_middle(window.page.editor)
    time_each([step] * STOPS, READING_MS)


STARTS = {"start": take_a_key, "chips": show_chips}
WORK: dict[str, Callable[[Window, str], None]] = {"click": click_keys, "review": step_review}
WORK |= {pace: partial(type_keys, pause_ms=pause) for pace, pause in PAUSES_MS.items()}
