import json
import shutil
from pathlib import Path

import pytest

from foretype.app.settings import Settings, spelling_of_locale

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


@pytest.mark.parametrize("content", [b"", b"\xff\x00", b"[1]", b'{"format": 1, "theme": "da'])
def test_a_damaged_file_gives_the_defaults(content):
    Settings.path().write_bytes(content)
    assert Settings.load() == Settings()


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
        {"unheard_of": 1},
    ],
)
def test_a_bad_value_does_not_spoil_the_others(bad):
    Settings.path().write_text(json.dumps({"format": 1, "private": True, **bad}))
    assert Settings.load() == Settings(private=True)


def test_a_newer_file_is_left_untouched_but_its_private_mode_holds():
    newer = '{"format": 2, "private": true}'
    Settings.path().write_text(newer)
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
