"""Tells the browsers where the host is, and puts the extension where the user can load it.

Each browser finds a host through a small JSON manifest: in a folder of its own on Linux and macOS,
and through a registry key on Windows. A receipt lists what was made, so that just that is removed.
"""

import json
import os
import shutil
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from foretype.base.errors import ForetypeError
from foretype.base.paths import data_folder

if sys.platform == "win32":
    import winreg

HOST_NAME = "org.foretype.host"
# Chromium derives this from the key in the extension's manifest.
CHROMIUM_ORIGIN = "chrome-extension://hljdmahdepgbikgcggbmolmhpmnendlo/"
FIREFOX_ID = "{6f0c1d52-8f7b-4c0e-9a53-2b7e5d41f0a7}"
EXTENSION = Path(__file__).with_name("extension")

_COMMAND = "foretype-browser"
_CHROMIUM_ALLOWED = {"allowed_origins": [CHROMIUM_ORIGIN]}
_FIREFOX_ALLOWED = {"allowed_extensions": [FIREFOX_ID]}


class Browser(NamedTuple):
    """Where a browser looks for the manifests of hosts."""

    linux: str  # under ~/.config, or from the home folder if it begins with "~"
    macos: str  # under ~/Library/Application Support
    windows: str  # under HKEY_CURRENT_USER\Software
    is_firefox: bool = False


BROWSERS = (
    Browser("google-chrome", "Google/Chrome", r"Google\Chrome"),
    Browser("chromium", "Chromium", "Chromium"),
    Browser("microsoft-edge", "Microsoft Edge", r"Microsoft\Edge"),
    Browser("~/.mozilla", "Mozilla", "Mozilla", is_firefox=True),
)


def is_started_by_browser(arguments: list[str]) -> bool:
    """A browser names the extension in the host's arguments."""
    return CHROMIUM_ORIGIN in arguments or FIREFOX_ID in arguments


def folder() -> Path:
    """Holds the copies of the extension, the receipt and, on Windows, the manifests."""
    return data_folder() / "browser"


def is_installed() -> bool:
    return _receipt_path().exists()


def install() -> str:
    """Register the host with every browser, and return the steps that are left for the user."""
    command = _find_command()
    remove()
    shutil.copytree(EXTENSION, folder() / "extension", ignore=shutil.ignore_patterns("*.ts"))
    archive = shutil.make_archive(str(folder() / "foretype"), "zip", folder() / "extension")
    Path(archive).replace(folder() / "foretype.xpi")
    _drop_firefox_scripts(folder() / "extension" / "manifest.json")
    paths = [_manifest_path(browser) for browser in BROWSERS]
    new_folders = {each for path in paths for each in path.parents if not each.exists()}
    receipt = {"files": list(map(str, paths)), "folders": sorted(map(str, new_folders))}
    _receipt_path().write_text(json.dumps(receipt, indent=2), "utf-8")
    for browser, path in zip(BROWSERS, paths, strict=True):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(_manifest(browser, command), indent=2), "utf-8")
        if sys.platform == "win32":
            winreg.SetValue(winreg.HKEY_CURRENT_USER, _key(browser), winreg.REG_SZ, str(path))
    return steps_left()


def steps_left() -> str:
    """What only the user can do, since the extension is in no store."""
    return (
        "Now add the extension to your browser.\n\n"
        "Chrome, Chromium or Edge:\n"
        "1. Type chrome://extensions in the address bar, and press Enter.\n"
        "2. Turn on Developer mode.\n"
        f"3. Click Load unpacked, and choose this folder: {folder() / 'extension'}\n\n"
        "Firefox ESR (ordinary Firefox takes only extensions that Mozilla has signed):\n"
        "1. Open about:config, and set xpinstall.signatures.required to false.\n"
        f"2. Press Ctrl+O, and open this file: {folder() / 'foretype.xpi'}\n\n"
        "Then open a site, click Foretype among the browser's extensions, and turn it on there."
    )


def remove() -> str:
    """Undo ``install``. A folder that it made stays if a browser has put something in it."""
    with suppress(FileNotFoundError):
        receipt = json.loads(_receipt_path().read_text("utf-8"))
        for name in receipt["files"]:
            Path(name).unlink(missing_ok=True)
        for name in reversed(receipt["folders"]):  # the innermost first
            with suppress(OSError):
                Path(name).rmdir()
    if sys.platform == "win32":
        for browser in BROWSERS:
            with suppress(FileNotFoundError):
                winreg.DeleteKey(winreg.HKEY_CURRENT_USER, _key(browser))
    if folder().exists():
        shutil.rmtree(folder())
    return "Browsers no longer start Foretype. Remove its extension in each browser too."


def _drop_firefox_scripts(path: Path) -> None:
    """Chromium shows the user a warning about the key by which Firefox starts the extension."""
    manifest = json.loads(path.read_text("utf-8"))
    del manifest["background"]["scripts"]
    path.write_text(json.dumps(manifest, indent=2), "utf-8")


def _manifest(browser: Browser, command: Path) -> dict[str, object]:
    return {
        "name": HOST_NAME,
        "description": "Foretype suggests and corrects words, offline.",
        "path": str(command),
        "type": "stdio",
        **(_FIREFOX_ALLOWED if browser.is_firefox else _CHROMIUM_ALLOWED),
    }


def _manifest_path(browser: Browser) -> Path:
    if sys.platform == "win32":
        return folder() / ("firefox.json" if browser.is_firefox else "chromium.json")
    if sys.platform == "darwin":
        hosts = Path.home() / "Library/Application Support" / browser.macos / "NativeMessagingHosts"
    else:
        config = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
        name = "native-messaging-hosts" if browser.is_firefox else "NativeMessagingHosts"
        hosts = config / Path(browser.linux).expanduser() / name
    return hosts / f"{HOST_NAME}.json"


def _key(browser: Browser) -> str:
    return rf"Software\{browser.windows}\NativeMessagingHosts\{HOST_NAME}"


def _receipt_path() -> Path:
    return folder() / "receipt.json"


def _find_command() -> Path:
    for place in _script_folders():
        if found := shutil.which(_COMMAND, path=place):
            return Path(found).absolute()
    raise ForetypeError(f"The program {_COMMAND} is missing. Install Foretype again.")


def _script_folders() -> Iterator[str]:
    """Where the command is: in the packed program, or where pip put it for all or for one user."""
    yield str(Path(sys.executable).parent)
    yield sysconfig.get_path("scripts")
    yield sysconfig.get_path("scripts", sysconfig.get_preferred_scheme("user"))
