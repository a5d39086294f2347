"""The editor as a process: a second start, the next start, signals and logging out."""

import os
import shutil
import signal
import subprocess
import sys
import weakref

import pytest
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from foretype.app.usage import Usage
from foretype.base.settings import Settings
from foretype_desktop.documents.opening import open_file
from foretype_desktop.documents.recovery_prompt import offer_recovery
from foretype_desktop.ending import log_out
from foretype_desktop.instance import Instance
from foretype_desktop.launch import start

SLOW = 60_000  # ms

# The real command, which types as soon as its window is up, and saves a file once stdin ends.
TYPIST = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from foretype_desktop import app, launch
from foretype_desktop.documents.saving import save

def start(*arguments, real=launch.start, **options):
    window = real(*arguments, **options)
    def type_text():
        QTest.keyClicks(window.page.editor, "12 345")
        print("typed", flush=True)
        if window.document.origin.path:
            sys.stdin.read()
            save(window, window.document)
    QTimer.singleShot(0, type_text)
    return window

launch.start = start
app.main()
"""


@pytest.fixture(autouse=True)
def no_desktop(monkeypatch):
    monkeypatch.delenv("DBUS_SESSION_BUS_ADDRESS", raising=False)


@pytest.fixture(params=["org.freedesktop.portal.Desktop", "org.gnome.SessionManager"])
def desktop(request, monkeypatch, tmp_path_factory):
    """A bus of the test's own, on which it plays the desktop's portal or its session manager."""
    if not shutil.which("dbus-daemon"):
        pytest.skip("needs dbus-daemon")
    from jeepney import message_bus
    from jeepney.io.blocking import open_dbus_connection

    address = f"unix:path={tmp_path_factory.mktemp('bus') / 'socket'}"
    command = ["dbus-daemon", "--session", "--print-address", f"--address={address}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as daemon:
        try:
            daemon.stdout.readline()
            monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", address)
            with open_dbus_connection() as bus:
                bus.send_and_get_reply(message_bus.RequestName(request.param))
                bus.send_and_get_reply(message_bus.AddMatch("member='NameOwnerChanged'"))
                yield lambda: bus.receive(timeout=SLOW / 1000)
        finally:
            daemon.kill()


def names(window):
    return [document.name for document in window.tabs.documents]


def test_a_second_start_hands_its_files_over_and_ends(qtbot, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_ACTIVATION_TOKEN", "old")
    first, asked = Instance(), []
    assert not first.hand_over([])
    first.asked.connect(asked.append)
    command = [sys.executable, "-m", "foretype_desktop.app", "día & night.txt"]
    environment = os.environ | {"XDG_ACTIVATION_TOKEN": "new"}
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as second:
        try:
            qtbot.waitUntil(lambda: second.poll() == 0, timeout=SLOW)
        finally:
            second.kill()
    assert asked == []  # there is no window yet
    first.begin()
    first.close()
    assert asked == [[tmp_path / "día & night.txt"]]
    assert os.environ["XDG_ACTIVATION_TOKEN"] == "new"


def test_a_connection_does_not_keep_the_listener_alive(qtbot):
    """If it did, deleting its socket would delete that socket's parent too, and crash."""
    first, later_start = Instance(), QLocalSocket()
    first.hand_over([])
    later_start.connectToServer(first.findChild(QLocalServer).serverName())
    qtbot.waitUntil(lambda: bool(first.findChildren(QLocalSocket)))
    first.close()
    listener = weakref.ref(first)
    first = None
    assert listener() is None


def test_another_home_has_an_editor_of_its_own(qapp, monkeypatch, tmp_path):
    first, second = Instance(), Instance()
    first.hand_over([])
    monkeypatch.setenv("FORETYPE_HOME", str(tmp_path))
    assert not second.hand_over([])
    assert second.is_first
    first.close()
    second.close()


@pytest.mark.parametrize("private", [False, True])
def test_last_times_files_reopen_unless_in_private(show_window, tiny_model, tmp_path, private):
    paths = [tmp_path / name for name in ("a.txt", "gone.txt", "b.txt")]
    for path in paths:
        path.write_text("words")
    show_window(start(paths, tiny_model, reopen=True)).close()
    paths[1].unlink()
    Settings.update(private=private)
    later = show_window(start([], tiny_model, reopen=True))
    assert names(later) == (["Untitled"] if private else ["a.txt", "b.txt"])
    (tmp_path / "diary.txt").touch()
    open_file(later, tmp_path / "diary.txt")
    later.close()
    assert ("diary" in repr(Usage.load())) != private


@pytest.mark.skipif(os.name != "posix", reason="Windows has no SIGTERM to handle")
@pytest.mark.parametrize("private", [False, True])
def test_sigterm_first_writes_the_recovery_text_unless_in_private(window, tiny_model, private):
    Settings.update(private=private)
    command = [sys.executable, "-c", TYPIST, "--model", str(tiny_model)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as editor:
        try:
            assert editor.stdout.readline() == "typed\n"
            editor.terminate()
            assert editor.wait(SLOW / 1000) == -signal.SIGTERM
        finally:
            editor.kill()
    if offer := offer_recovery(window):
        offer.buttons["Restore"].click()
    assert window.document.lines().text == ("" if private else "12 345")


class Manager:
    """Qt makes its ``QSessionManager`` only for a real log-out."""

    outcome = None

    def allowsInteraction(self):  # noqa: N802
        return True

    def cancel(self):
        self.outcome = "cancelled"

    def release(self):
        self.outcome = "released"


@pytest.mark.parametrize(
    ("choice", "outcome"), [("Cancel", "cancelled"), ("Discard All", "released")]
)
def test_logging_out_asks_once_about_unsaved_text(qtbot, window, answer, choice, outcome):
    qtbot.keyClicks(window.page.editor, "1")
    qtbot.keyClicks(window.new_document().page.editor, "2")
    answer(choice)
    log_out(window, manager := Manager())
    assert manager.outcome == outcome
    assert window.document.unsaved == (choice == "Cancel")


def test_a_linux_desktop_is_told_of_unsaved_text_until_it_is_saved(desktop, tiny_model, tmp_path):
    from jeepney import HeaderFields

    command = [sys.executable, "-c", TYPIST, "--model", str(tiny_model), str(tmp_path / "a.txt")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as editor:
        try:
            while (call := desktop()).header.fields[HeaderFields.member] != "Inhibit":
                pass
            assert 1 in call.body  # the flag for logging out
            editor.stdin.close()  # which has it save
            while desktop().body != (sender := call.header.fields[HeaderFields.sender], sender, ""):
                pass
            assert (editor.poll(), (tmp_path / "a.txt").read_text()) == (None, "12 345")
        finally:
            editor.kill()


def test_private_mode_from_another_copy_removes_the_recovery_text_at_once(qtbot, window, home):
    qtbot.keyClicks(window.page.editor, "1")
    window.secure_text()
    assert list(home.glob("recovery/*.recovery"))
    Settings.update(private=True)
    qtbot.waitUntil(lambda: not list(home.glob("recovery/*")))
    assert window.status.private.isVisible()


def test_unreadable_settings_are_told_in_a_notice_that_takes_no_key(qtbot, make_window):
    Settings.path().write_text('{"private": true,}')
    window = make_window()
    (notice,) = window.notices.showing
    assert window.page.editor.hasFocus()
    assert window.status.private.isVisible()
    notice.buttons["Start Anew, and Learn"].click()
    assert not window.status.private.isVisible()
