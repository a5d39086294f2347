"""An IBus daemon with no display, and a client of it. The input method's tests use them too."""

import os
import signal
import subprocess
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from jeepney import DBusAddress, HeaderFields, MessageType, Properties, new_method_call

from foretype.base.errors import ForetypeError
from foretype_ibus import bus

PATIENCE = 120  # seconds; only a failure takes this long
ANSWER = "answer"
CAPABILITIES = bus.PREEDIT | bus.LOOKUP_TABLE | bus.FOCUS | bus.PROPERTY | bus.SURROUNDING_TEXT


def scratch_environment(home: Path) -> dict[str, str]:
    """This process's environment, cut off from the user's desktop, settings and buses."""
    foreign = ("XDG_", "IBUS_", "DBUS_", "DISPLAY", "WAYLAND_DISPLAY")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(foreign)}
    return kept | {
        "HOME": str(home),
        "GSETTINGS_BACKEND": "keyfile",
        "IBUS_ADDRESS": f"unix:path={home}/ibus",
    }


@contextmanager
def daemon(environment: Mapping[str, str]) -> Iterator[str]:
    """Run a daemon, with the engines that it starts, and yield its address."""
    address = environment["IBUS_ADDRESS"]
    options = [f"--{part}=disable" for part in ("panel", "config", "emoji-extension")]
    options += [f"--address={address}", f"--timeout={PATIENCE * 1000}"]
    process = subprocess.Popen(
        ["dbus-run-session", "--", "ibus-daemon", *options],
        env=environment,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        while not _answers(address):
            if process.poll() is not None:
                raise ForetypeError("ibus-daemon did not start.")
            time.sleep(0.05)
        yield address
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        Path(address.partition("=")[2]).unlink(missing_ok=True)


class News(NamedTuple):
    """A signal, or with the name ``ANSWER`` the answer to a key."""

    name: str
    body: tuple[Any, ...]


class Client:
    """One input context. It sends without waiting, as programs do."""

    def __init__(self, address: str, name: str) -> None:
        self._connection = bus.connect(address)
        self._keys: set[int] = set()
        (path,) = self.ask_daemon("CreateInputContext", "s", name)
        self._context = DBusAddress(path, bus.DAEMON.bus_name, bus.CONTEXT)
        self.send("SetCapabilities", "u", CAPABILITIES)

    def ask_daemon(self, method: str, signature: str | None = None, *body: object) -> Any:
        """Call the daemon and wait. Signals that come meanwhile are lost."""
        call = new_method_call(bus.DAEMON, method, signature, body)
        reply = self._connection.send_and_get_reply(call, timeout=PATIENCE)
        if reply.header.message_type is MessageType.error:
            raise ForetypeError(f"{method} failed: {reply.body[0]}")
        return reply.body

    def send(self, method: str, signature: str | None = None, *body: object) -> int:
        """Call the input context, and return the call's number."""
        serial: int = next(self._connection.outgoing_serial)
        self._connection.send(new_method_call(self._context, method, signature, body), serial)
        return serial

    def key(self, symbol: int, code: int, state: int) -> None:
        self._keys.add(self.send("ProcessKeyEvent", "uuu", symbol, code, state))

    def report(self, text: str, caret: int, anchor: int) -> None:
        self.send("SetSurroundingText", "vuu", bus.text(text), caret, anchor)

    def set_content_type(self, purpose: int, hints: int) -> None:
        self._set("ContentType", "(uu)", purpose, hints)

    def keep_preedit_itself(self) -> None:
        """Say, as GTK does, that the daemon need not commit the preedit when the caret leaves."""
        self._set("ClientCommitPreedit", "(b)", True)

    def receive(self, timeout: float = PATIENCE) -> News:
        """The next signal or answer. Raises ``TimeoutError``."""
        while True:
            message = self._connection.receive(timeout=timeout)
            fields = message.header.fields
            if message.header.message_type is MessageType.signal:
                return News(fields[HeaderFields.member], message.body)
            if (serial := fields.get(HeaderFields.reply_serial)) in self._keys:
                self._keys.remove(serial)
                return News(ANSWER, (message.body == (True,),))

    def close(self) -> None:
        self._connection.close()

    def _set(self, name: str, signature: str, *value: object) -> None:
        self._connection.send(Properties(self._context).set(name, signature, value))


def candidates_of(table: bus.Variant) -> list[str]:
    """The words of an ``IBusLookupTable``."""
    return [bus.string_of(word) for word in table[1][7]]


def _answers(address: str) -> bool:
    with suppress(ForetypeError), bus.connect(address):
        return True
    return False
