"""The programs that are tried, each with an empty text and no network."""

from pathlib import Path
from typing import NamedTuple


class Program(NamedTuple):
    """A command, run in the scratch home."""

    command: str
    variables: tuple[tuple[str, str], ...] = ()


_CHROMIUM = (
    "chromium --no-sandbox --no-first-run --disable-gpu --disable-background-networking"
    " --disable-component-update --disable-sync --password-store=basic --test-type"
    " --host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir=chromium-{name}"
    " --ozone-platform={platform} --enable-wayland-ime --wayland-text-input-version=3"
)
_FIREFOX = "firefox-esr --offline --no-remote --profile firefox"
_TEXT_EDITOR = "gnome-text-editor --standalone --ignore-session"

PROGRAMS = {
    "mousepad": Program("mousepad --disable-server"),
    "text-editor": Program(_TEXT_EDITOR),
    "text-editor-sync": Program(_TEXT_EDITOR, (("IBUS_ENABLE_SYNC_MODE", "1"),)),
    "featherpad": Program("featherpad --standalone"),
    "qt6": Program("{python} qt6.py"),
    "firefox": Program(f"{_FIREFOX} textarea.html"),
    "firefox-rich": Program(f"{_FIREFOX} rich.html"),
    "chromium": Program(f"{_CHROMIUM} textarea.html"),
    "chromium-rich": Program(f"{_CHROMIUM} rich.html"),
    "writer": Program(
        "soffice --writer --norestore --nologo --nolockcheck", (("SAL_USE_VCLPLUGIN", "gtk3"),)
    ),
}

_FILL = "autofocus spellcheck=false style='position:fixed;inset:0;white-space:pre-wrap'"
_FIREFOX_OFF = (
    *("app.normandy.enabled", "browser.aboutwelcome.enabled", "browser.preonboarding.enabled"),
    *("browser.shell.checkDefaultBrowser", "browser.sessionstore.resume_from_crash"),
    *("datareporting.policy.dataSubmissionEnabled", "network.captive-portal-service.enabled"),
    "network.connectivity-service.enabled",
)
_OFFICE = (
    ("Setup/Product", "ooSetupLastVersion", "99.0"),
    ("Office.Common/Misc", "ShowTipOfTheDay", "false"),
    ("Office.Common/Misc", "FirstRun", "false"),
)
_FILES = {
    "textarea.html": f"<textarea {_FILL.replace('inset:0', 'width:98%;height:98%')}></textarea>",
    "rich.html": f"<div contenteditable {_FILL}></div>",
    "qt6.py": "from PySide6.QtWidgets import QApplication, QPlainTextEdit\n"
    "application, page = QApplication(), QPlainTextEdit()\npage.show()\napplication.exec()\n",
    "firefox/user.js": "".join(f'user_pref("{name}", false);\n' for name in _FIREFOX_OFF)
    + 'user_pref("network.dns.disabled", true);\n'
    + 'user_pref("toolkit.startup.max_resumed_crashes", -1);\n',
    ".config/libreoffice/4/user/registrymodifications.xcu": (
        '<oor:items xmlns:oor="http://openoffice.org/2001/registry">'
        + "".join(
            f'<item oor:path="/org.openoffice.{path}"><prop oor:name="{name}" oor:op="fuse">'
            f"<value>{value}</value></prop></item>"
            for path, name, value in _OFFICE
        )
        + "</oor:items>"
    ),
}


def furnish(home: Path) -> None:
    """Write the pages, and the settings that keep first-run dialogs away."""
    for name, text in _FILES.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text, "utf-8")
