"""Starts the input method: joins the bus first, so that keys pass while the model loads."""

from contextlib import ExitStack, suppress
from functools import cache, partial
from queue import Empty
from typing import Any

from jeepney import DBusAddress, Message, MessageType, message_bus, new_method_call

from foretype.base.errors import ForetypeError
from foretype.base.startup import quick_imports
from foretype_ibus import bus, input_source
from foretype_ibus.link import Link

PATIENCE = 30  # seconds for the daemon to answer


def serve(trial: bool) -> None:
    """Run until stopped. IBus knows nothing of a ``trial``, which has to select itself."""
    link = Link(bus.connect())
    with suppress(KeyboardInterrupt, ConnectionError), ExitStack() as cleanup:
        if not trial:
            _call(link, message_bus.RequestName(input_source.BUS_NAME))
        with quick_imports():  # This import is slow, and IBus is waiting for the name above.
            from foretype_ibus.service import loaded_service

        service = cleanup.enter_context(loaded_service(link, cache(partial(_refocus, link))))
        if trial:
            cleanup.callback(_put_back, link, select(link))
            print("Foretype is the input method until you press Ctrl+C here.", flush=True)
        cleanup.callback(service.stop)
        service.run()


def select(link: Link) -> str | None:
    """Register the engine with the running daemon and use it. Returns the one that was in use."""
    last = None
    with suppress(ForetypeError):  # there is none
        last = _call(link, new_method_call(bus.DAEMON, "GetGlobalEngine"))[0][1][2]
    _call(link, new_method_call(bus.DAEMON, "RegisterComponent", "v", (bus.component(),)))
    _call(link, _selection(input_source.NAME))
    return last


def _put_back(link: Link, engine: str | None) -> None:
    """Select the earlier engine again.

    IBus drops its current engine whenever a registered one leaves, so we leave the bus first.
    """
    link.close()
    if engine:
        with suppress(ForetypeError, OSError), bus.connect() as connection:
            connection.send_and_get_reply(_selection(engine), timeout=PATIENCE)


def _selection(engine: str) -> Message:
    return new_method_call(bus.DAEMON, "SetGlobalEngine", "s", (engine,))


def _refocus(link: Link) -> None:
    """Make IBus name the client that has the focus, which it does not do for the first one.

    A dummy client takes the focus for a moment. The real one gets it back with its next key.
    """
    (path,) = _call(link, new_method_call(bus.DAEMON, "CreateInputContext", "s", ("fake",)))
    context = DBusAddress(path, bus.DAEMON.bus_name, bus.CONTEXT)
    _call(link, new_method_call(context, "SetCapabilities", "u", (bus.FOCUS,)))
    _call(link, new_method_call(context, "FocusIn"))
    _call(link, new_method_call(context, "FocusOut"))


def _call(link: Link, message: Message) -> tuple[Any, ...]:
    try:
        reply = link.call(message, PATIENCE)
    except Empty:
        raise ForetypeError("IBus does not answer.") from None
    if reply.header.message_type is MessageType.error:
        raise ForetypeError(f"IBus refuses: {reply.body[0]}")
    return tuple(reply.body)
