"""Has a Linux desktop ask before it logs out with text unsaved.

PySide's Qt has no session management on Linux, so the desktop is told over D-Bus instead.
"""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

from jeepney import DBusAddress, MessageFlag, MessageType, new_method_call
from jeepney.io.blocking import open_dbus_connection

_GNOME = DBusAddress(
    "/org/gnome/SessionManager", "org.gnome.SessionManager", "org.gnome.SessionManager"
)
_PORTAL = DBusAddress(
    "/org/freedesktop/portal/desktop",
    "org.freedesktop.portal.Desktop",
    "org.freedesktop.portal.Inhibit",
)
_LOGOUT = 1  # the flag for logging out, in both interfaces
_REASON = "Foretype has text that is not saved."
_PATIENCE = 2  # seconds


class LogoutInhibitor:
    """The desktop holds a logout back for as long as the connection that asked for that is open."""

    def __init__(self) -> None:
        self._active = False
        self._connection = ExitStack()
        self._thread = ThreadPoolExecutor(1)  # so that no key waits for the bus

    def set_active(self, active: bool) -> None:
        """Start or stop holding a logout back."""
        if active != self._active:
            self._active = active
            self._thread.submit(self._inhibit if active else self._connection.close)

    def _inhibit(self) -> None:
        """Ask GNOME's session manager or, where there is none, the desktop's portal.

        The portal alone is not enough. For a program that was started from a terminal it passes on
        an empty name, which gnome-session refuses before its release 49.
        """
        to_gnome = new_method_call(_GNOME, "Inhibit", "susu", ("foretype", 0, _REASON, _LOGOUT))
        to_gnome.header.flags |= MessageFlag.no_auto_start
        options = {"reason": ("s", _REASON)}
        with suppress(KeyError, OSError):  # there is no session bus, or it does not answer
            bus = self._connection.enter_context(open_dbus_connection())
            reply = bus.send_and_get_reply(to_gnome, timeout=_PATIENCE)
            if reply.header.message_type is MessageType.error:
                bus.send(new_method_call(_PORTAL, "Inhibit", "sua{sv}", ("", _LOGOUT, options)))
