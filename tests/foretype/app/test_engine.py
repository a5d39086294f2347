"""Two engines on one home stand for two running programs."""

import json
import queue
import shutil
from pathlib import Path

import pytest

from foretype.app.engine import Engine
from foretype.app.models import ModelState
from foretype.app.opener import Opener
from foretype.app.usage import Usage
from foretype.app.user_models import path_for
from foretype.base.errors import ModelError
from foretype.base.settings import Settings
from tests.foretype.session.typist import Field


@pytest.fixture
def start(tiny_model):
    engines = []

    def start():
        engines.append(Engine(queue.SimpleQueue().put, tiny_model))
        return engines[-1]

    yield start
    for engine in engines:
        engine.close()


def field_of(engine, marked=""):
    return Field(engine.models.predictor, marked, open_session=engine.open_session)


def learned(engine, typist):
    typist.session.learn()
    return {entry.word.lower() for entry in engine.models.predictor.profile.entries()}


def test_private_mode_from_another_program_holds_before_anything_is_stored(start, tmp_path):
    one, other = start(), start()
    typist = field_of(other).play("thank [you]otter")
    one.change_settings(private=True)
    assert learned(other, typist) == set()
    other.user.history.add_file(tmp_path / "diary.txt")
    other.user.history.store_keys()
    assert not Usage.path().exists()


def test_text_typed_in_private_is_not_learned_when_another_program_has_ended_it(start):
    Settings.update(private=True)
    one, other = start(), start()
    typist = field_of(other).play("the otter swam ")
    one.change_settings(private=False)
    assert learned(other, typist) == set()
    assert learned(other, typist.play("heron")) == {"heron"}


@pytest.mark.parametrize(
    ("in_private", "afterwards"),
    [
        ("otter" + "<Backspace>" * 5, "<Undo>" * 5),
        ("otter<Undo>", "<Redo>"),
        ("badger otter<Undo><Undo>", "<Redo><Redo><Undo><Redo>"),
        ("so wierd to<click:5>", "[wierd]"),
    ],
)
def test_private_text_that_is_brought_back_is_not_learned(start, in_private, afterwards):
    engine = start()
    engine.change_settings(private=True)
    typist = field_of(engine).play(in_private)
    engine.change_settings(private=False)
    assert typist.play(afterwards).text
    assert typist.typed_text() == ""


def test_erased_text_that_undo_brings_back_is_not_learned(start):
    engine = start()
    typist = field_of(engine).play("otter" + "<Backspace>" * 5)
    assert engine.erase() == []
    assert learned(engine, typist.play("<Undo>" * 5)) == set()


@pytest.mark.parametrize(
    ("opened", "script", "words"),
    [
        ("Password: ", "otter", set()),
        ("My password\n", "otter", set()),
        ("Password: ‸\n\nDear all,\n", "otter<click:27>heron", {"heron"}),
        ("walk", "ing home", {"home"}),
        ("", "<paste:user@>example.org now", {"now"}),
        ("🎉 ", "a pass<paste:word1>", set()),
    ],
)
def test_typed_text_is_judged_with_the_text_around_it(start, opened, script, words):
    engine = start()
    assert learned(engine, field_of(engine, opened).play(script)) == words


@pytest.mark.parametrize("private", [True, False])
def test_unreadable_settings_are_kept_and_nothing_is_learned_until_the_user_chooses(
    start, home, private
):
    broken = '{"format": 2, "private": true,}'
    Settings.path().write_text(broken)
    engine = start()
    assert "line 1" in engine.settings_problem
    typist = field_of(engine).play("otter ")
    engine.change_settings(theme="dark")
    assert (engine.settings.theme, Settings.path().read_text()) == ("dark", broken)
    assert learned(engine, typist) == set()

    engine.change_settings(private=private)
    assert learned(engine, typist.play("heron")) == (set() if private else {"heron"})
    assert Settings.load() == Settings(theme="dark", private=private)
    assert [path.read_text() for path in home.glob("settings.json.*")] == [broken]


def test_settings_that_break_and_are_mended_while_running(start):
    engine = start()
    engine.change_settings(font_size=20)
    good = Settings.path().read_text()
    Settings.path().write_text(good[:-3])
    assert not engine.user.may_store()
    assert engine.settings.font_size == 20
    Settings.path().write_text(good)
    engine.refresh_settings()
    assert engine.user.may_store()
    assert not engine.settings_problem


def test_a_change_that_cannot_be_stored_holds_for_this_run(start):
    Settings.path().write_text('{"format": 99}')
    engine = start()
    engine.change_settings(private=True)
    assert "newer" in engine.take_notices()[0]
    assert not engine.user.may_store()
    assert json.loads(Settings.path().read_text()) == {"format": 99}


def test_on_focus_a_session_follows_another_programs_settings_and_words(start):
    one, other = start(), start()
    typist = field_of(other)
    one.change_settings(chips=5)
    learned(one, field_of(one).play("otter"))
    one.user.flush()
    other.focus(typist.session)
    assert len(typist.chips) == 5
    assert learned(other, typist) == {"otter"}


def test_a_model_of_format_1_is_converted_with_progress_and_its_copy_goes_with_it(home, tiny_model):
    def wait(doing, work, share=None):
        work()
        waited.append((doing, share and share()))

    waited, path = [], path_for("Old")
    path.parent.mkdir()
    shutil.copy(Path(__file__).parents[2] / "formats" / "model-1.sqlite", path)
    engine = Engine(queue.SimpleQueue().put, tiny_model, wait)
    engine.models.use_main(path)
    assert any("Old" in doing and share > 0.5 for doing, share in waited)
    assert list(home.glob("converted/*.sqlite"))
    engine.models.use_main(tiny_model)
    engine.models.delete(path)
    engine.close()
    assert not list(home.glob("converted/*.sqlite"))


def test_a_model_that_another_program_chooses_is_followed(tiny_model, rules_model):
    Settings.update(model=str(tiny_model))
    calls = queue.SimpleQueue()
    engine = Engine(calls.put)
    Settings.update(model=str(rules_model), topics=(str(tiny_model),), boost=None)
    engine.refresh_settings()
    while engine.models.main != rules_model:
        calls.get(timeout=30)()
    assert engine.models.topics == [tiny_model]
    engine.close()


@pytest.fixture
def no_model(monkeypatch):
    def open_main(_self, _path):
        raise ModelError("The disk is full.")

    return lambda: monkeypatch.setattr(Opener, "open_main", open_main)


def test_erasing_needs_no_model(start, no_model, home, tiny_model):
    first = start()
    assert learned(first, field_of(first).play("otter")) == {"otter"}
    first.user.history.add_file(home / "diary.txt")
    first.user.flush()
    own = path_for("Mine")
    own.parent.mkdir()
    shutil.copy(tiny_model, own)
    Settings.update(model=str(own), topics=(str(own),))

    no_model()
    engine = Engine(queue.SimpleQueue().put, later=True)
    engine.models.load()
    assert engine.erase() == []
    assert engine.models.state is ModelState.FAILED
    engine.close()
    first.user.refresh()
    assert first.user.entries() == []
    assert not own.exists()
    assert not Usage.path().exists()
    assert (Settings.load().model, Settings.load().topics) == (None, ())


def test_the_main_model_is_erased_though_no_other_opens(start, no_model, tiny_model):
    own = path_for("Mine")
    own.parent.mkdir()
    shutil.copy(tiny_model, own)
    engine = start()
    engine.models.use_main(own)
    no_model()
    assert engine.erase() == []
    assert (own.exists(), engine.models.state) == (False, ModelState.FAILED)


def test_a_model_can_be_chosen_after_none_has_opened(tiny_model, no_model, monkeypatch):
    real = Opener.open_main
    no_model()
    engine = Engine(queue.SimpleQueue().put, later=True)
    engine.models.load()
    engine.models.finish_loading()
    assert (engine.models.main, engine.models.topics) == (None, [])
    assert engine.models.language.code == "en"
    monkeypatch.setattr(Opener, "open_main", real)
    engine.models.use_main(tiny_model)
    assert all(field_of(engine).chips)
    engine.close()


def test_a_missing_topic_leaves_the_others_on_and_is_not_forgotten(start, rules_model, tmp_path):
    missing, third = tmp_path / "on-a-stick.sqlite", tmp_path / "third.sqlite"
    shutil.copy(rules_model, third)
    Settings.update(topics=(str(missing), str(rules_model)))
    engine = start()
    assert engine.models.topics == [rules_model]
    assert "on-a-stick" in engine.take_notices()[0]
    engine.models.switch_topic(third, on=True)
    engine.models.switch_topic(rules_model, on=False)
    shutil.copy(rules_model, missing)
    assert start().models.topics == [missing, third]


def test_a_topic_that_does_not_open_is_not_switched_on(start, tmp_path):
    engine = start()
    with pytest.raises(ModelError):
        engine.models.switch_topic(tmp_path / "none.sqlite", on=True)
    assert engine.models.wanted_topics == []


@pytest.mark.parametrize("private", [True, False])
def test_a_running_engine_keeps_its_mode_when_the_settings_break(start, private):
    Settings.update(private=private)
    engine = start()
    Settings.path().write_text('{"private": tru')
    assert learned(engine, field_of(engine).play("otter ")) == set()
    assert engine.settings.private == private
    assert engine.user.may_write_recovery() != private


def test_a_setting_with_a_wrong_value_is_named_once(start):
    Settings.path().write_text('{"format": 2, "theme": "drak", "font_size": 900, "chips": 4}')
    engine = start()
    (notice,) = engine.take_notices()
    assert '"font_size", "theme"' in notice
    assert (engine.settings.theme, engine.settings.chips) == ("system", 4)
    engine.change_settings(tint="blue")
    assert engine.take_notices() == []


def test_a_change_of_looks_leaves_the_proofreading_as_it_is(start):
    engine = start()
    proofreading = field_of(engine, "the otter swam").session.proofreading
    list(proofreading.check([(0, 14)]))
    engine.change_settings(font_size=20, theme="dark")
    assert proofreading.is_final(0, 14)
    engine.change_settings(spelling="british", blocklist=False)
    assert not proofreading.is_final(0, 14)


def test_a_session_names_the_keys_that_it_wants(english_model):
    engine = Engine(queue.SimpleQueue().put, english_model)
    typist, chip_keys = field_of(engine), list(engine.settings.keys_of_chips)
    assert typist.session.wanted_keys == chip_keys
    assert typist.play("so becuase").session.wanted_keys == [*chip_keys, "Tab", "Esc"]
    assert typist.play(" ").session.wanted_keys == [*chip_keys, "Tab", "Backspace", "Undo"]
    engine.close()
