"""Has a Linux desktop ask before it logs out with text unsaved.

PySide's Qt has no session management on Linux, so the desktop's portal is told instead.
"""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

_LOGOUT = 1  # the portal's flag


class LogoutInhibitor:
    """The portal holds an inhibition for as long as the connection that asked for it is open."""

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
