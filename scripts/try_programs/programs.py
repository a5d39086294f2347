"""The programs that are tried, each with an empty text and no network."""

from pathlib import Path
from typing import NamedTuple

# What a sentence with two typos and two chips should leave. Backspace follows the second typo.
_GIVES = r"[Ss]o we will {} it tomorrow\? [Nn]o {} of th\w+\."
FIXES, ADDS = _GIVES.format("receive", "becuase"), _GIVES.format("recieve", "becuase")
KEEPS_TAB = FIXES.replace("tomorrow", "tomor\t")
AUTOCORRECT = _GIVES.format("receive", "because")  # Writer's own


class Program(NamedTuple):
    """A command, run in the scratch home. ``{page}`` is the page that a browser opens."""

    command: str
    variables: tuple[tuple[str, str], ...] = ()
    page: str = "textarea.html"
    gives: tuple[str, str] = FIXES, ADDS  # on X11 and on Wayland


_CHROMIUM = (
    "chromium --no-sandbox --no-first-run --disable-gpu --disable-background-networking"
    " --disable-component-update --disable-sync --password-store=basic --test-type"
    " --host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir=chromium-{name}"
    " --ozone-platform={platform} --enable-wayland-ime --wayland-text-input-version=3 {page}"
)
_FIREFOX = "firefox-esr --offline --no-remote --profile firefox {page}"
_TEXT_EDITOR = "gnome-text-editor --standalone --ignore-session"
_SOFFICE = "soffice --norestore --nologo --nolockcheck"
_OFFICE_GTK = (("SAL_USE_VCLPLUGIN", "gtk3"),)

PROGRAMS = {
    "mousepad": Program("mousepad --disable-server"),
    "text-editor": Program(_TEXT_EDITOR, gives=(KEEPS_TAB, ADDS)),
    "text-editor-sync": Program(
        _TEXT_EDITOR, (("IBUS_ENABLE_SYNC_MODE", "1"),), gives=(KEEPS_TAB, ADDS)
    ),
    "featherpad": Program("featherpad --standalone", gives=(FIXES, FIXES)),
    "qt6": Program("{python} qt6.py", gives=(FIXES, FIXES)),
    "firefox": Program(_FIREFOX, gives=(ADDS, ADDS)),
    "firefox-rich": Program(_FIREFOX, page="rich.html", gives=(ADDS, ADDS)),
    "chromium": Program(_CHROMIUM, gives=(ADDS, ADDS)),
    "chromium-rich": Program(_CHROMIUM, page="rich.html", gives=(ADDS, ADDS)),
    "writer": Program(f"{_SOFFICE} --writer", _OFFICE_GTK, gives=(AUTOCORRECT, AUTOCORRECT)),
}
# The names by which the setting ``programs_tab`` lists those programs.
CLIENT_NAMES = (
    *("mousepad", "firefox-esr", "chromium", "soffice", "soffice.bin"),
    *("QIBusInputContext", "gnome-shell"),
)
LOGINS = {
    "firefox-login": Program(_FIREFOX, page="login.html"),
    "chromium-login": Program(_CHROMIUM, page="login.html"),
}
SPREADSHEETS = {"calc": Program(f"{_SOFFICE} --calc", _OFFICE_GTK)}
DOCUMENTS = {f"{name}-file": PROGRAMS[name] for name in ("mousepad", "text-editor", "featherpad")}
FORMS = {
    "firefox-form": Program(_FIREFOX, page="form.html"),
    "chromium-form": Program(_CHROMIUM, page="form.html"),
}
# Each adds the lines that are typed to the file "typed". The terminals hide every second line.
PROMPTS = {
    "xterm": Program("xterm -e sh prompt.sh"),
    "xfce4-terminal": Program("xfce4-terminal --disable-server --maximize -x sh prompt.sh"),
    "qterminal": Program("qterminal -e sh prompt.sh"),
    "qt6-password": Program("{python} qt6_password.py"),
    "gtk3-hidden": Program("/usr/bin/python3 gtk_hidden.py 3.0"),
    "gtk4-hidden": Program("/usr/bin/python3 gtk_hidden.py 4.0"),
}
EDITOR = Program("{python} -c 'from foretype_desktop.app import main; main()'")

_FILL = "autofocus spellcheck=false style='position:fixed;inset:0;white-space:pre-wrap'"
_FIREFOX_OFF = (
    *("app.normandy.enabled", "browser.aboutwelcome.enabled", "browser.preonboarding.enabled"),
    *("browser.shell.checkDefaultBrowser", "browser.sessionstore.resume_from_crash"),
    *("datareporting.policy.dataSubmissionEnabled", "network.captive-portal-service.enabled"),
    *("network.connectivity-service.enabled", "signon.rememberSignons"),
)
_OFFICE = (
    ("Setup/Product", "ooSetupLastVersion", "99.0"),
    ("Office.Common/Misc", "ShowTipOfTheDay", "false"),
    ("Office.Common/Misc", "FirstRun", "false"),
)
# Five columns. The page is busy for a while after a click on the password field.
_FORM = """<body style='position:fixed;inset:0;margin:0;display:grid;grid:1fr/repeat(5,20%)'>
<textarea autofocus></textarea>
<input type=password onmousedown='for (const end = Date.now() + 4000; Date.now() < end;);'>
<input type=email><input type=number>
<textarea onfocus='value = [...document.querySelectorAll("input")].map(e => e.value).join("|")'>
</textarea>"""
# Five columns. The last shows what was sent. A script rewrites the chat box after each change.
_LOGIN = """<form style='position:fixed;inset:0;display:grid;grid:1fr/repeat(5,20%)'
 onsubmit='sent.value = user.value + "|" + word.value; user.value = word.value = ""; return false'>
<input id=user autocomplete=off><input id=word type=password autocomplete=off>
<button type=button onclick='word.type = "text"'>Show</button>
<textarea oninput='const text = value; value = ""; value = text' onkeydown='
 if (event.key == "Enter" && !event.isComposing) { sent.value = value; value = ""; return false }'>
</textarea><textarea id=sent></textarea><button hidden></button></form>"""
_PROMPT = """while read -r line; do echo "$line" >>typed; stty -echo
read -r line; echo "$line" >>typed; stty echo; done"""
_QT_PASSWORD = """from PySide6.QtWidgets import QApplication, QLineEdit
application, field = QApplication(), QLineEdit(echoMode=QLineEdit.Password)
field.returnPressed.connect(lambda: (print(field.text(), file=open("typed", "a")), field.clear()))
field.show()
application.exec()
"""
# It hides its text, and does not say that it is for a password.
_GTK_HIDDEN = """import sys, gi
gi.require_version("Gtk", sys.argv[1])
from gi.repository import GLib, Gtk
field = Gtk.Entry(visibility=False, visible=True)
def enter(_):
    print(field.get_text(), file=open("typed", "a"))
    field.set_text("")
field.connect("activate", enter)
Gtk.Window(child=field).present()
GLib.MainLoop().run()
"""
_FILES = {
    "form.html": _FORM,
    "login.html": _LOGIN,
    "chromium-chromium-login/Default/Preferences": '{"credentials_enable_service": false}',
    "prompt.sh": _PROMPT,
    "qt6_password.py": _QT_PASSWORD,
    "gtk_hidden.py": _GTK_HIDDEN,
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
