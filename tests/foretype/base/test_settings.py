import json
import plistlib
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

from foretype.base.errors import ForetypeError
from foretype.base.settings import AUTOMATIC, CHIP_KEYS, Settings, spelling_of_locale
from foretype.base.stored import UnreadableError

FORMAT_1 = Path(__file__).parents[2] / "formats" / "settings-1.json"


def test_format_1_is_read_whole():
    shutil.copy(FORMAT_1, Settings.path())
    stored = json.loads(FORMAT_1.read_text())
    del stored["format"]
    settings = Settings.load()
    for name, value in stored.items():
        assert getattr(settings, name) == (tuple(value) if isinstance(value, list) else value)


def test_an_update_keeps_what_another_copy_stored():
    Settings.update(theme="dark")
    Settings.update(topics=("ä.sqlite",))
    assert Settings.load() == Settings(theme="dark", topics=("ä.sqlite",))


def stored():
    return json.loads(Settings.path().read_text())


def test_only_what_was_changed_is_stored_and_unknown_keys_stay():
    Settings.path().write_text('{"format": 2, "from_a_plug_in": {"a": [1]}, "tint": "mauve"}')
    Settings.update(theme="dark")
    assert stored() == {"format": 2, "from_a_plug_in": {"a": [1]}, "tint": "mauve", "theme": "dark"}


def test_format_2_is_read_whole():
    shutil.copy(FORMAT_1.with_name("settings-2.json"), Settings.path())
    assert Settings.load() == Settings(boost=None, chips=5, theme="dark")


@pytest.mark.parametrize(("has_boost", "boost"), [(False, {}), (True, {"boost": None})])
def test_the_defaults_of_format_1_count_as_unchanged(home, has_boost, boost):
    shutil.copy(FORMAT_1.with_name("settings-1-defaults.json"), Settings.path())
    if has_boost:
        shutil.copytree(FORMAT_1.with_name("boost-1"), home / "boost" / "small")
    assert Settings.load().boost == boost.get("boost", AUTOMATIC)
    keys = {} if CHIP_KEYS[0] == "Alt+1" else {"chip_keys": ["Alt+1", "Alt+2", "Alt+3"]}
    assert stored() == {"format": 2, "spelling": "american", **boost, **keys}


def test_updates_from_many_threads_are_all_kept():
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda number: Settings.update(**{f"key_{number}": 1}), range(12)))
    assert len(stored()) == 13


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff\x00", b"[1]", b'{"private": true,}', b'{"private": "yes"}', b"[" * 100_000],
    ids=range(6),
)
def test_an_unreadable_file_is_never_taken_for_the_defaults_or_overwritten(content):
    Settings.path().write_bytes(content)
    for use in (Settings.load, partial(Settings.update, theme="dark")):
        with pytest.raises(UnreadableError):
            use()
    assert Settings.path().read_bytes() == content


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_is_read(encoding):
    Settings.path().write_text('{\r\n"private": true\r\n}', encoding)
    assert Settings.load().private


@pytest.mark.parametrize(
    "bad",
    [
        {"font_size": 0},
        {"font_size": "12"},
        {"font_size": True},
        {"tint": "mauve"},
        {"chip_keys": ["F1"]},
        {"topics": [1]},
        {"model": 3},
        {"chips": 7},
        {"unheard_of": 1},
    ],
)
def test_a_bad_value_does_not_spoil_the_others(bad):
    Settings.path().write_text(json.dumps({"format": 1, "private": True, **bad}))
    assert Settings.load() == Settings(private=True)


def test_a_newer_file_is_left_untouched_but_its_private_mode_holds():
    newer = '{"format": 3, "private": true}'
    Settings.path().write_text(newer)
    with pytest.raises(ForetypeError, match="newer"):
        Settings.update(theme="dark")
    assert Settings.path().read_text() == newer
    assert Settings.load().private


@pytest.mark.parametrize(
    ("name", "spelling"),
    [
        ("en_GB.UTF-8", "british"),
        ("en_AU", "british"),
        ("English_United Kingdom.1252", "british"),
        ("en_US.UTF-8", "american"),
        ("C", "american"),
    ],
)
def test_spelling_follows_the_locale(monkeypatch, name, spelling):
    monkeypatch.setenv("LC_ALL", name)
    assert spelling_of_locale() == spelling


@pytest.mark.parametrize(
    ("name", "spelling"), [("en_GB@currency=EUR", "british"), ("en_US", "american")]
)
def test_spelling_follows_the_region_that_macos_is_set_to(monkeypatch, tmp_path, name, spelling):
    preferences = tmp_path / "Library" / "Preferences" / ".GlobalPreferences.plist"
    preferences.parent.mkdir(parents=True)
    preferences.write_bytes(plistlib.dumps({"AppleLocale": name}, fmt=plistlib.FMT_BINARY))
    with monkeypatch.context() as patch:
        patch.setattr("pathlib.Path.home", lambda: tmp_path)
        patch.setattr("sys.platform", "darwin")
        patch.setenv("LC_ALL", "")
        patch.setenv("LANG", "")
        assert spelling_of_locale() == spelling
