"""The boost in a real window, with a tiny network in a real second process."""

import os
import shutil

import pytest
from PySide6.QtWidgets import QPushButton

from foretype.app.settings import Settings
from foretype.boost.setup import store
from foretype.boost.setup.install import prepared
from foretype_desktop.dialogs.boost import BoostDialog

LOADING = 60_000  # ms


@pytest.fixture
def installed(llama):
    """The tiny network, in the small one's place."""
    shutil.move(prepared(llama), store.place_of("small"))


def press(window, choose, name):
    choose("Boost…")
    dialog = next(d for d in window.findChildren(BoostDialog) if d.isVisible())
    buttons = dialog.findChildren(QPushButton)
    next(b for b in buttons if name in (b.accessibleName(), b.text())).click()


def wait_for_state(qtbot, booster, state):
    qtbot.waitUntil(lambda: booster.indicator.text() == state, timeout=LOADING)


def is_boosted(session):
    return "boost" in {each.origin for each in session.suggestions(10)}


def wait_for_reading(qtbot, page, text):
    session = page.session
    assert session.context_text == text
    qtbot.waitUntil(lambda: is_boosted(session))


def test_turning_it_on_typing_and_removing_it(qtbot, window, choose, installed):
    booster = window.boost_menu
    press(window, choose, "Use: the small boost")
    wait_for_state(qtbot, booster, "Boost on")
    assert Settings.load().boost == "small"
    process = window.engine.boost.client.process
    assert process.pid != os.getpid()

    qtbot.keyClicks(window.page.editor, "We hope to see you ")
    wait_for_reading(qtbot, window.page, "We hope to see you ")

    choose("New")
    qtbot.keyClicks(window.page.editor, "Another pa")
    wait_for_reading(qtbot, window.page, "Another ")

    press(window, choose, "Remove: the small boost")
    assert not process.is_alive()
    assert not store.is_installed("small")
    assert (Settings.load().boost, booster.indicator.isVisible()) == (None, False)
    assert not any(is_boosted(page.session) for page in window.pages)


def test_when_its_process_dies_the_ngrams_carry_on(qtbot, window, installed):
    booster = window.boost_menu
    window.engine.change_settings(boost="small")
    wait_for_state(qtbot, booster, "Boost on")
    window.engine.boost.client.process.kill()
    qtbot.keyClicks(window.page.editor, "Thank ")
    wait_for_state(qtbot, booster, "Boost off: it failed")
    assert "carry on" in window.statusBar().currentMessage()
    assert window.page.session.candidates.best.text == "you"


def test_one_that_is_missing_says_so(qtbot, window):
    booster = window.boost_menu
    window.engine.change_settings(boost="large")
    wait_for_state(qtbot, booster, "Boost off: it failed")
    assert "large boost is not installed" in booster.indicator.toolTip()


def test_it_stays_off_for_another_language(qtbot, window, build_model):
    booster = window.boost_menu
    window.engine.use_model(build_model("Vielen Dank für alles.\n", language="de"))
    window.engine.change_settings(boost="small")
    wait_for_state(qtbot, booster, "Boost off: English only")
    assert window.engine.boost.client is None


def test_a_folder_with_the_wrong_files_leaves_it_off(qtbot, window, answer, llama):
    booster = window.boost_menu
    answer("OK")
    booster.use("small", llama)
    qtbot.waitUntil(lambda: bool(answer.seen), timeout=LOADING)
    assert "is not HuggingFaceTB/SmolLM2-135M's" in answer.seen[0]
    assert window.settings.boost == "auto"


def test_a_new_user_is_told_once_and_not_at_the_very_first_sight(make_window):
    def notices(window):
        return [notice.label.text() for notice in window.notices.showing]

    first = make_window()
    assert notices(first) == []
    first.engine.change_settings(chips_explained=True)

    second = make_window()
    (line,) = notices(second)
    assert "271 MB download (Apache-2.0 licence)" in line

    third = make_window()
    third.text_kept.emit(third.page)
    assert notices(third) == []
