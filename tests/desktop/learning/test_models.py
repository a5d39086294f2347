"""The Model menu, and Erase Everything, which removes models too."""

import os
import shutil

import pytest

from foretype import Predictor
from foretype.app.user_models import own_models, path_for
from foretype.base.errors import ForetypeError
from foretype.base.settings import Settings
from foretype.profile import Entry, Status
from foretype_desktop.dialogs.new_model import NewModelDialog
from foretype_desktop.jobs import building

BOTANY = "Water rises through the xylem. Sugar moves through the phloem.\n" * 5


@pytest.fixture
def pick(window):
    """``pick("Topics", "Botany")`` triggers that item of a submenu of Words."""

    def pick(title, label):
        actions = window.menu_items("words")
        [menu] = [action.menu() for action in actions if action.text().replace("&", "") == title]
        menu.aboutToShow.emit()
        [action] = [action for action in menu.actions() if action.text().replace("&", "") == label]
        action.trigger()

    return pick


@pytest.fixture
def shelve(build_model):
    def shelve(name, text, language):
        path = path_for(name)
        path.parent.mkdir(exist_ok=True)
        return shutil.copyfile(build_model(text, language=language), path)

    return shelve


def chips(window):
    return [chip.text for chip in window.page.session.candidates.chips]


def test_a_new_topic_is_built_and_switched_on_and_off(
    qtbot, window, choose, shown, write, pick, tmp_path
):
    (tmp_path / "botany.txt").write_text(BOTANY)
    choose("New Model from My Texts…")
    dialog = shown(NewModelDialog)
    dialog.add([tmp_path / "botany.txt"])
    qtbot.keyClicks(dialog.name, "Botany")
    dialog.go.click()
    write("It rises through the ")
    assert "xylem" not in chips(window)
    qtbot.waitUntil(lambda: "xylem" in chips(window), timeout=60_000)
    [path] = own_models()
    assert Settings.load().topics == (str(path),)
    assert os.name != "posix" or path.stat().st_mode & 0o777 == 0o600
    pick("Topics", "Botany")
    assert "xylem" not in chips(window)


def test_a_model_of_the_users_texts_holds_no_secret(tmp_path):
    notes = f"{BOTANY}\nMy password is Marigoldfrog\n\nDoor code:\nzorblat\n\n{BOTANY}"
    (tmp_path / "notes.txt").write_text(notes)
    building.build_model([tmp_path / "notes.txt"], "en", tmp_path / "m.sqlite", lambda *_: None)
    with Predictor(model=tmp_path / "m.sqlite") as predictor:
        words = ("xylem", "marigoldfrog", "zorblat")
        assert [word for word in words if predictor.model.vocabulary.id(word)] == ["xylem"]


def test_a_failed_build_is_explained(qtbot, window, choose, shown, answer, tmp_path):
    (tmp_path / "empty.txt").touch()
    choose("New Model from My Texts…")
    dialog = shown(NewModelDialog)
    dialog.add([tmp_path / "empty.txt"])
    answer("OK")
    dialog.go.click()
    qtbot.keyClicks(dialog.name, "Empty")
    dialog.go.click()
    qtbot.waitUntil(lambda: bool(window.notices.showing), timeout=60_000)
    assert "name" in answer.seen[0]
    assert "empty.txt" in window.notices.showing[0].label.text()
    assert own_models() == []


@pytest.mark.parametrize("name", ["", "../up", "a/b", "NUL", "x" * 51])
def test_a_name_must_suit_every_file_system(name):
    with pytest.raises(ForetypeError):
        path_for(name)


def test_switching_language_turns_topics_off_and_keeps_what_was_learned(
    window, write, pick, shelve, answer, listed
):
    shelve("Botany", BOTANY, "en")
    shelve("Deutsch", "Der Hund schläft im Garten.", "de")
    window.engine.models.predictor.learn("The otter swam.")
    answer("OK")
    pick("Topics", "Deutsch")
    assert "German" in answer.seen[0]
    pick("Topics", "Botany")
    write("Der ")
    pick("Main Model", "Deutsch")
    assert chips(window)[0] == "Hund"
    assert (window.settings.topics, listed()) == ((), {})
    answer("Delete")
    pick("Delete a Model", "Deutsch…")
    assert [path.stem for path in own_models()] == ["Botany"]
    assert window.settings.model is None
    assert "otter" in listed()


def test_erase_everything_leaves_no_bytes(
    window, write, choose, pick, shelve, answer, home, listed
):
    shelve("Botany", BOTANY, "en")
    pick("Main Model", "Botany")
    window.engine.models.predictor.learn("We met Zorblax.")
    window.engine.models.predictor.profile.put([Entry(Status.RULE, "addr", 0, "3 Quillon Lane")])
    window.engine.user.history.add_file(home / "Kelpwick diary.txt")
    write("typed before")
    answer("Erase")
    choose("Erase Everything…")
    assert "Botany" in answer.seen[0]
    choose("Copy Everything")
    assert listed() == {}
    data = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file()).lower()
    for word in (b"zorblax", b"quillon", b"kelpwick", b"xylem", b"botany"):
        assert word not in data
