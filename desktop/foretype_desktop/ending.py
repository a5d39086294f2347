"""What happens to unsaved text when the user logs out, or the system ends the editor."""

import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial

from PySide6.QtCore import QObject, QSocketNotifier
from PySide6.QtGui import QSessionManager
from PySide6.QtWidgets import QApplication

from foretype_desktop.documents.saving import may_close
from foretype_desktop.window import Window

_SIGNALS = [getattr(signal, n) for n in ("SIGTERM", "SIGHUP", "SIGINT") if hasattr(signal, n)]
_LOGOUT = 1  # the portal's flag


class Ending(QObject):
    """Logging out asks about unsaved text. A signal to end leaves it in recovery files."""

    def __init__(self, window: Window, application: QApplication) -> None:
        super().__init__(window)
        self._window = window
        application.commitDataRequest.connect(partial(log_out, window))
        self._inhibitor = LogoutInhibitor()
        if sys.platform == "linux":
            window.files_changed.connect(self._follow_unsaved)
        # Python's handlers run only between its own statements, so a socket wakes Qt's loop.
        self._woken, self._waker = socket.socketpair()
        self._waker.setblocking(False)
        signal.set_wakeup_fd(self._waker.fileno())
        for number in _SIGNALS:
            if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                signal.signal(number, lambda *_: None)
        notifier = QSocketNotifier(self._woken.fileno(), QSocketNotifier.Type.Read, self)
        notifier.activated.connect(self._end)

    def _follow_unsaved(self) -> None:
        self._inhibitor.set_active(any(each.unsaved for each in self._window.tabs.documents))

    def _end(self) -> None:
        number = self._woken.recv(1)[0]
        if number in _SIGNALS:
            try:
                self._window.secure_text()
                self._window.shut_down()
            finally:  # at once: an open dialog would outlast Qt's own way of quitting
                signal.signal(number, signal.SIG_DFL)
                signal.raise_signal(number)


def log_out(window: Window, manager: QSessionManager) -> None:
    """Ask about unsaved text. The system may not wait for an answer, so it is secured first."""
    may_go = False  # so that an exception stops the logout
    try:
        window.secure_text()
        if not manager.allowsInteraction():
            may_go = True
        elif may_close(window, window.tabs.documents):
            may_go = True
            for document in window.tabs.documents:
                document.give_up()
            manager.release()
    finally:
        if not may_go:
            manager.cancel()


class LogoutInhibitor:
    """Has a Linux desktop ask before it logs out with text unsaved.

    PySide's Qt has no session management on Linux, so the desktop's portal is told instead. It
    holds the logout back for as long as the connection that asked for that is open.
    """

    def __init__(self) -> None:
        self._active = False
        self._connection = ExitStack()
        self._thread = ThreadPoolExecutor(1)  # so that no key waits for the bus

    def set_active(self, active: bool) -> None:
        if active != self._active:
            self._active = active
            self._thread.submit(self._inhibit if active else self._connection.close)

    def _inhibit(self) -> None:
        from jeepney import DBusAddress, new_method_call
        from jeepney.io.blocking import open_dbus_connection

        portal = DBusAddress(
            "/org/freedesktop/portal/desktop",
            "org.freedesktop.portal.Desktop",
            "org.freedesktop.portal.Inhibit",
        )
        options = {"reason": ("s", "Foretype has text that is not saved.")}
        with suppress(KeyError, OSError):  # there is no session bus
            bus = self._connection.enter_context(open_dbus_connection())
            bus.send(new_method_call(portal, "Inhibit", "sua{sv}", ("", _LOGOUT, options)))
