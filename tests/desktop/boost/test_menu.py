"""The boost in a real window, with a tiny network in a real second process."""

import multiprocessing
import shutil

import pytest
from PySide6.QtWidgets import QPushButton

from foretype.app import boost as service
from foretype.base.settings import Settings
from foretype.boost.messages import Cause, Failure
from foretype.boost.setup import default, store
from foretype.boost.setup.install import prepared
from foretype_desktop.dialogs.boost import BoostDialog

LOADING = 60_000  # ms


@pytest.fixture
def installed(llama):
    """The tiny network, in the small one's place."""
    shutil.move(prepared(llama), store.place_of("small"))


@pytest.fixture
def suitable(home, monkeypatch):
    """A computer with enough memory, on which the boost starts at once."""
    monkeypatch.setattr(default, "LEAST_MEMORY", 0)
    monkeypatch.setattr(service, "START_DELAY", 0)


def press(window, choose, name):
    choose("Boost…")
    dialog = next(d for d in window.findChildren(BoostDialog) if d.isVisible())
    buttons = dialog.findChildren(QPushButton)
    next(b for b in buttons if name in (b.accessibleName(), b.text())).click()


def wait_for_state(qtbot, menu, state):
    qtbot.waitUntil(lambda: menu.indicator.text() == state, timeout=LOADING)


def is_boosted(session):
    return "boost" in {each.origin for each in session.offers.suggestions(10)}


def wait_for_answer(qtbot, page, text):
    session = page.session
    assert session.offers.context_text == text
    qtbot.waitUntil(lambda: is_boosted(session))


def test_turning_it_on_typing_and_removing_it(qtbot, window, choose, installed):
    menu = window.boost_menu
    press(window, choose, "Use: the small boost")
    wait_for_state(qtbot, menu, "Boost on")
    assert Settings.load().boost == "small"
    (process,) = multiprocessing.active_children()

    qtbot.keyClicks(window.page.editor, "We hope to see you ")
    wait_for_answer(qtbot, window.page, "We hope to see you ")

    choose("New")
    qtbot.keyClicks(window.page.editor, "Another pa")
    wait_for_answer(qtbot, window.page, "Another ")

    press(window, choose, "Remove: the small boost")
    assert not process.is_alive()
    assert not store.is_installed("small")
    assert (Settings.load().boost, menu.indicator.isVisible()) == (None, False)
    assert not any(is_boosted(page.session) for page in window.pages)


def test_when_its_process_dies_the_ngrams_carry_on(qtbot, window, installed):
    menu = window.boost_menu
    window.engine.change_settings(boost="small")
    wait_for_state(qtbot, menu, "Boost on")
    (process,) = multiprocessing.active_children()
    process.kill()
    qtbot.keyClicks(window.page.editor, "Thank ")
    wait_for_state(qtbot, menu, "Boost off: it failed")
    assert "carry on" in window.statusBar().currentMessage()
    assert window.page.session.candidates.best.text == "you"


def test_after_a_busy_spell_it_comes_back_unasked(qtbot, make_window, installed, monkeypatch):
    monkeypatch.setattr(service, "PAUSE", 0.05)
    window = make_window()
    window.engine.change_settings(boost="small")
    wait_for_state(qtbot, window.boost_menu, "Boost on")
    window.engine.boost.client.failed.emit(Failure("Later.", Cause.BUSY_COMPUTER))
    assert window.boost_menu.indicator.text() == "Boost paused: computer busy"
    assert multiprocessing.active_children() == []
    wait_for_state(qtbot, window.boost_menu, "Boost on")
    qtbot.keyClicks(window.page.editor, "We hope ")
    wait_for_answer(qtbot, window.page, "We hope ")


def test_one_that_is_missing_says_so(qtbot, window):
    menu = window.boost_menu
    window.engine.change_settings(boost="large")
    wait_for_state(qtbot, menu, "Boost off: it failed")
    assert "large boost is not installed" in menu.indicator.toolTip()


def test_it_stays_off_for_another_language(qtbot, window, build_model):
    menu = window.boost_menu
    window.engine.models.use_main(build_model("Vielen Dank für alles.\n", language="de"))
    window.engine.change_settings(boost="small")
    wait_for_state(qtbot, menu, "Boost off: English only")
    assert window.engine.boost.client is None


def test_a_folder_with_the_wrong_files_leaves_it_off(qtbot, window, answer, llama):
    menu = window.boost_menu
    answer("OK")
    menu.actions.use("small", llama)
    qtbot.waitUntil(lambda: bool(answer.seen), timeout=LOADING)
    assert "is not HuggingFaceTB/SmolLM2-135M's" in answer.seen[0]
    assert window.settings.boost == "auto"


def settled(qtbot, window):
    """The window's notices, once the boost has had time to start."""
    qtbot.wait(150)
    return window.notices.showing


def test_the_first_start_offers_it_until_dismissed_and_takes_no_key(qtbot, suitable, make_window):
    first = make_window()
    qtbot.waitUntil(lambda: bool(first.notices.showing))
    (notice,) = first.notices.showing
    assert "271 MB download from huggingface.co" in notice.label.text()
    assert [button.shortcut().isEmpty() for button in notice.buttons.values()] == [True]
    qtbot.keyClicks(first.focusWidget(), "So we")
    assert first.page.editor.toPlainText() == "So we"
    assert not Settings.load().boost_offered
    notice.dismiss()
    assert settled(qtbot, make_window()) == []


def test_the_offer_does_not_hide_the_first_lessons(window):
    lessons = window.notify("The lessons, or else some trouble.", can_wait=True)
    window.engine.boost.missing.emit()
    assert len(window.notices.showing) == 2
    assert not lessons.isHidden()


def test_once_it_is_installed_it_is_on_until_turned_off(qtbot, suitable, installed, window, choose):
    wait_for_state(qtbot, window.boost_menu, "Boost on")
    assert window.notices.showing == []
    press(window, choose, "Turn &Off")
    assert (Settings.load().boost, multiprocessing.active_children()) == (None, [])


@pytest.mark.parametrize("is_installed", [False, True])
@pytest.mark.parametrize("why", ["turned off", "short of memory"])
def test_who_is_left_alone(qtbot, suitable, make_window, monkeypatch, request, why, is_installed):
    if is_installed:
        request.getfixturevalue("installed")
    if why == "turned off":
        Settings.update(boost=None)
    else:
        monkeypatch.setattr(default, "LEAST_MEMORY", 10**18)
    window = make_window()
    assert settled(qtbot, window) == []
    assert (window.engine.boost.client, window.boost_menu.indicator.text()) == (None, "")
