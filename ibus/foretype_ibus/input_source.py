"""Adds the input method to the desktop's input sources, and takes it out again.

IBus reads components only from the folders in ``IBUS_COMPONENT_PATH``, which replaces its own
folder, and only when its cache is stale. So the variable names both, and the cache is made afresh.
"""

import ast
import os
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

import platformdirs

from foretype.base.errors import ForetypeError, reason
from foretype.base.files import replacing

NAME = "foretype"
BUS_NAME = "org.freedesktop.IBus.Foretype"
DESCRIPTION = "Word prediction and correction, offline"
# The fields of IBus's description of an engine. The layout "default" keeps the user's own.
ENGINE = {
    "name": NAME,
    "longname": "Foretype",
    "description": DESCRIPTION,
    "language": "en",
    "license": "MIT",
    "layout": "default",
    "symbol": "Ft",
}

_VARIABLE = "IBUS_COMPONENT_PATH"
_SYSTEM_CACHE = Path("/var/cache/ibus/bus/registry")


class _SourceList(NamedTuple):
    """A setting that lists input sources, and our entry in it."""

    schema: str
    key: str
    entry: object


_LISTS = (
    _SourceList("org.gnome.desktop.input-sources", "sources", ("ibus", NAME)),
    _SourceList("org.freedesktop.ibus.general", "preload-engines", NAME),
)


def is_available() -> bool:
    """Whether this system has IBus."""
    return sys.platform == "linux" and shutil.which("ibus") is not None


def is_installed() -> bool:
    """Whether ``install`` has been run for this user."""
    return _component_file().exists()


def install() -> str:
    """Add the input method for this user, and return what they must still do."""
    if not is_available():
        raise ForetypeError("IBus is not installed. On Debian and Ubuntu its package is ibus.")
    folders = [*_other_folders(), str(_component_file().parent)]
    # An empty list stands for the keyboard's own layout, which a lone entry would displace.
    lists = {each: entries for each in _LISTS if (entries := _entries(each))}
    lacking = [each for each, entries in lists.items() if each.entry not in entries]
    _write(_component_file(), _component())
    _write(_environment_file(), f'{_VARIABLE}="{_escaped(os.pathsep.join(folders))}"\n')
    _write_cache(folders)
    for each in lacking:
        _set_entries(each, [*lists[each], each.entry])
    on_gnome = "GNOME" in os.environ.get("XDG_CURRENT_DESKTOP", "")
    steps = ["Foretype is installed as an input method. Log out and in again."]
    if _LISTS[0 if on_gnome else 1] not in lists:
        place = "Settings, Keyboard, Input Sources" if on_gnome else "ibus-setup, Input Method"
        steps.append(f"Add it under {place}, where it is listed as English, Foretype.")
    if _SYSTEM_CACHE.exists():
        steps.append(
            "This system keeps a list of input methods that IBus prefers to yours. If Foretype is "
            f"missing, an administrator must copy {_component_file()} into {folders[0]}."
        )
    steps.append('Then choose "Ft" among the input sources, with Super+Space.')
    if not on_gnome:
        steps.append(
            "IBus must be the desktop's input method. If Foretype is not listed, put this line in "
            f"~/.profile: export {_VARIABLE}={shlex.quote(os.pathsep.join(folders))}"
        )
    return "\n".join(steps)


def remove() -> str:
    """Undo ``install``, and take Foretype off the lists of sources, whoever put it there."""
    listed = {each: entries for each in _LISTS if each.entry in (entries := _entries(each))}
    if not (listed or is_installed() or _environment_file().exists()):
        return "Foretype is not installed as an input method."
    for each, entries in listed.items():
        _set_entries(each, [entry for entry in entries if entry != each.entry])
    for path in (_component_file(), _environment_file()):
        path.unlink(missing_ok=True)
        with suppress(OSError):  # others have files there
            path.parent.rmdir()
    if is_available():
        _write_cache(_other_folders())
    return "Foretype is removed as an input method. It stops when you next log out."


def _component_file() -> Path:
    return platformdirs.user_data_path() / "foretype-ibus" / f"{NAME}.xml"


def _environment_file() -> Path:
    """The file that sets the variable. Its name sorts late, so that no other file overrides it."""
    return platformdirs.user_config_path() / "environment.d" / "90-foretype-ibus.conf"


def _other_folders() -> list[str]:
    """The folders in which IBus looks without us."""
    listed = os.environ.get(_VARIABLE, "").split(os.pathsep)
    others = [each for each in listed if each and Path(each) != _component_file().parent]
    prefix = Path(shutil.which("ibus") or "").resolve().parent.parent
    if not (others or (prefix / "share/ibus/component").is_dir()):
        raise ForetypeError(f"IBus's own components are not in {prefix}. Set {_VARIABLE} to them.")
    return others or [str(prefix / "share/ibus/component")]


def _component() -> str:
    """The file that tells IBus how to start the input method."""
    frozen = getattr(sys, "frozen", False)
    program = Path(sys.executable)
    command = [program.with_name("foretype-ibus")] if frozen else [program, "-m", "foretype_ibus"]
    root = ElementTree.Element("component")
    fields = {"name": BUS_NAME, "exec": shlex.join([*map(str, command), "run"])}
    for tag, text in (fields | {"description": DESCRIPTION}).items():
        ElementTree.SubElement(root, tag).text = text
    engine = ElementTree.SubElement(ElementTree.SubElement(root, "engines"), "engine")
    for tag, text in ENGINE.items():
        ElementTree.SubElement(engine, tag).text = text
    ElementTree.indent(root)
    return ElementTree.tostring(root, "unicode") + "\n"


def _escaped(value: str) -> str:
    """The value as it must be written between double quotes in environment.d."""
    return value.replace("\\", "\\\\").replace('"', '\\"').replace("$", "$$")


def _write(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as temporary:
            temporary.write_text(text, "utf-8")
    except OSError as error:
        raise ForetypeError(f"{path} cannot be written. {reason(error)}") from None


def _write_cache(folders: list[str]) -> None:
    _run("ibus", "write-cache", **{_VARIABLE: os.pathsep.join(folders)})


def _entries(source_list: _SourceList) -> list[Any]:
    """A list's entries, and none if this desktop has no such setting."""
    try:
        text = _run("gsettings", "get", source_list.schema, source_list.key)
    except ForetypeError:
        return []
    return list(ast.literal_eval(text[text.index("[") :]))  # an empty one begins with its type


def _set_entries(source_list: _SourceList, entries: list[Any]) -> None:
    _run("gsettings", "set", source_list.schema, source_list.key, repr(entries))


def _run(*command: str, **variables: str) -> str:
    try:
        done = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)
    except OSError as error:
        raise ForetypeError(f"{command[0]} cannot be run. {reason(error)}") from None
    if done.returncode:
        raise ForetypeError(f"{' '.join(command[:2])} failed: {done.stderr.strip()}")
    return done.stdout
