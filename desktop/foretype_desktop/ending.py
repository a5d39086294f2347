"""What happens to unsaved text when the user logs out, or the system ends the editor."""

import signal
import socket
import sys
from functools import partial

from PySide6.QtCore import QObject, QSocketNotifier
from PySide6.QtGui import QSessionManager
from PySide6.QtWidgets import QApplication

from foretype_desktop.documents.saving import may_close
from foretype_desktop.window import Window

if sys.platform == "linux":
    from foretype_desktop.logout import LogoutInhibitor

_SIGNALS = [getattr(signal, n) for n in ("SIGTERM", "SIGHUP", "SIGINT") if hasattr(signal, n)]


class Ending(QObject):
    """Logging out asks about unsaved text. A signal to end leaves it in recovery files."""

    def __init__(self, window: Window, application: QApplication) -> None:
        super().__init__(window)
        self._window = window
        application.commitDataRequest.connect(partial(log_out, window))
        if sys.platform == "linux":
            inhibitor = LogoutInhibitor()
            window.files_changed.connect(lambda: inhibitor.set_active(self._has_unsaved_text()))
        # Python's handlers run only between its own statements, so a socket wakes Qt's loop.
        self._woken, self._waker = socket.socketpair()
        self._waker.setblocking(False)
        signal.set_wakeup_fd(self._waker.fileno())
        for number in _SIGNALS:
            if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                signal.signal(number, lambda *_: None)
        notifier = QSocketNotifier(self._woken.fileno(), QSocketNotifier.Type.Read, self)
        notifier.activated.connect(self._end)

    def _has_unsaved_text(self) -> bool:
        return any(document.unsaved for document in self._window.tabs.documents)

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
