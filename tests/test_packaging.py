"""The parts of packing that other systems need, as far as any system can try them."""

import os
import plistlib
import runpy
import sys
from pathlib import Path

import pytest


def load(name):
    return runpy.run_path(str(Path(__file__).parents[1] / "packaging" / f"{name}.py"))


@pytest.mark.parametrize(("system", "start"), [("darwin", b"icns"), ("win32", b"\0\0\1\0")])
def test_the_icon_is_drawn_in_each_systems_format(qapp, monkeypatch, tmp_path, system, start):
    draw_icon = load("folder")["draw_icon"]
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        path = draw_icon(tmp_path)
    assert Path(path).read_bytes().startswith(start)


def test_the_application_has_a_window_and_takes_no_file_type_over():
    info = plistlib.loads(plistlib.dumps(load("macos")["bundle_options"]()["info_plist"]))
    assert (info["CFBundleExecutable"], info["LSBackgroundOnly"]) == ("foretype", False)
    kinds = info["CFBundleDocumentTypes"]
    assert {kind["LSHandlerRank"] for kind in kinds} == {"Alternate"}
    assert any("public.plain-text" in kind["LSItemContentTypes"] for kind in kinds)


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_the_command_is_reached_from_beside_the_application_wherever_they_go(tmp_path):
    app, folder = tmp_path / "Foretype.app", tmp_path / "Foretype"
    (folder / "_internal").mkdir(parents=True)
    (app / "Contents" / "MacOS").mkdir(parents=True)
    (app / "Contents" / "MacOS" / "foretype-model").write_text("the command")
    load("macos")["put_in_folder"](app, folder)
    moved = folder.rename(tmp_path / "moved")
    assert sorted(path.name for path in moved.iterdir()) == [
        "Foretype.app",
        "foretype-browser",
        "foretype-model",
    ]
    assert (moved / "foretype-model").read_text() == "the command"


def test_the_licence_of_the_python_in_use_is_found(tmp_path):
    load("notices")["write_notices"]([], tmp_path)
    (licence,) = (tmp_path / "Python").iterdir()
    assert b"Python Software Foundation" in licence.read_bytes()
