"""What goes into the executable, and what stays out."""

import lzma
import os
import shutil
import sys
from collections.abc import Iterable
from fnmatch import fnmatch
from pathlib import Path, PurePath
from unittest.mock import patch

from PyInstaller.depend.bindepend import get_imports

import foretype_resources
from foretype.base.errors import ForetypeError, ModelError
from foretype.boost.setup import store
from foretype.boost.setup.catalogue import DEFAULT
from foretype.boost.setup.install import install
from foretype.model import Model
from foretype.model.shipped import packed_model
from foretype_browser.registration import EXTENSION

Entry = tuple[str, str, str]  # PyInstaller's: the place in the folder, the source, and the kind

# Libraries name these in code that Foretype never runs.
UNUSED_MODULES = [
    *("hf_xet", "hypothesis", "mypy", "pytest", "readline", "setuptools", "tkinter"),
    *("IPython", "matplotlib", "pandas", "PIL", "scipy", "tensorflow", "torch"),
    *(["PySide6.QtTextToSpeech"] if sys.platform == "linux" else []),
]
# Plugins, with the libraries that only they need. Dialogs still look native, through the portal.
UNUSED_PLUGINS = [
    *("*/egldeviceintegrations/*", "*/generic/*", "*/multimedia/*", "*/networkinformation/*"),
    *("*/tls/*", "*qgtk3*", "*qpdf*", "*virtualkeyboard*", "*texttospeech_mock*"),
    *("*qeglfs*", "*qlinuxfb*", "*qminimal*", "*qvkkhrdisplay*", "*qvnc*"),
]
UNUSED_FILES = ["*/translations/*", "*opengl32sw*", "*/direct_url.json", "*.dist-info/RECORD"]
# Every Linux desktop has these, and its own copies must be used: they read its font settings, or
# are shared with its graphics drivers, which may need newer ones than the build machine has.
DESKTOP_LIBRARIES = [
    *("libfontconfig.so*", "libfreetype.so*", "libgcc_s.so*", "libstdc++.so*"),
    *("libX11.so*", "libX11-xcb.so*", "libglib-2.0.so*", "libgthread-2.0.so*"),
]


def resource_files(model: Path | None, work: Path) -> list[tuple[str, str]]:
    """Each resource and its folder in the executable. ``model`` takes the shipped one's place."""
    files = {
        path: str(path.parent.relative_to(foretype_resources.FOLDER.parent))
        for path in foretype_resources.FOLDER.rglob("*")
        if path.is_file() and path.suffix not in (".py", ".pyc")
    }
    if model:
        files[_pack(model, work / packed_model().name)] = files.pop(packed_model())
    return [(str(path), place) for path, place in files.items()]


def extension_files() -> list[tuple[str, str]]:
    """Each file of the browser's extension, and its folder."""
    return [(str(path), "foretype_browser/extension") for path in EXTENSION.iterdir()]


def boost_files(source: Path | None, work: Path) -> list[tuple[str, str]]:
    """The default boost's files and their folder. It is prepared in ``work``, once for all builds.

    The model is downloaded, unless ``source`` is a folder that holds its files.
    """
    with patch.dict(os.environ, FORETYPE_HOME=str(work / f"format-{store.FORMAT}")):
        print(f"Packing {DEFAULT.terms}")
        try:
            install(DEFAULT.name, lambda stage, share: None, source)
        except ForetypeError as error:
            raise SystemExit(f"Error: {error}") from None
        prepared = store.place_of(DEFAULT.name)
    place = (store.BUILT_IN / DEFAULT.name).relative_to(foretype_resources.FOLDER.parent)
    return [(str(path), str(place)) for path in prepared.iterdir()]


def trimmed(binaries: list[Entry], datas: list[Entry]) -> tuple[list[Entry], list[Entry]]:
    """Both lists, less what is unused or comes with the desktop."""
    imports = {
        PurePath(place).name: {PurePath(name).name for name, _ in get_imports(source)}
        for place, source, _ in binaries
    }
    unwanted = UNUSED_PLUGINS + UNUSED_FILES + DESKTOP_LIBRARIES
    dropped = {PurePath(place).name for place, _, _ in binaries if _matches(place, unwanted)}
    doubtful = _reached(dropped, imports)
    needed = _reached(imports.keys() - doubtful, {n: imports[n] - dropped for n in imports})
    dropped = doubtful - needed

    def kept(entries: list[Entry]) -> list[Entry]:  # links to libraries are among the data
        return [
            entry
            for entry in entries
            if PurePath(entry[0]).name not in dropped and not _matches(entry[0], UNUSED_FILES)
        ]

    return kept(binaries), kept(datas)


def _pack(model: Path, packed: Path) -> Path:
    try:
        Model(model).close()  # refuses any other file, such as a profile
    except ModelError as error:
        raise SystemExit(f"Error: {error}") from None
    with model.open("rb") as plain, lzma.open(packed, "wb") as out:
        shutil.copyfileobj(plain, out)
    return packed


def _matches(place: str, patterns: list[str]) -> bool:
    return any(fnmatch(PurePath(place).as_posix(), pattern) for pattern in patterns)


def _reached(start: Iterable[str], imports: dict[str, set[str]]) -> set[str]:
    """The libraries in ``start``, and all that they load."""
    reached, waiting = set(), list(start)
    while waiting:
        if (name := waiting.pop()) not in reached:
            reached.add(name)
            waiting += imports.get(name, ())
    return reached
