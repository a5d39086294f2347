"""The panel's menu. An item's key names its program, as opening the menu may take the focus."""

from typing import Any

from foretype.app.settings import Settings
from foretype_ibus import bus
from foretype_ibus.programs import kind_of, may_hold, program_of

ON = "on"


def items(on: bool, settings: Settings, client: str) -> list[bus.Variant]:
    """The menu while this client has the focus."""
    found = [
        bus.toggle(ON, f"Suggestions ({settings.input_method_key})", on),
        bus.toggle("private", "Private mode", settings.private),
    ]
    if (name := program_of(client)) and (policy := kind_of(client).policy):
        off = name in settings.programs_off
        found.append(bus.toggle(f"programs_off:{name}", f"Off in this program ({name})", off))
        if policy.needs_echo and not off:
            label = "On here, even in what may be a password field"
            found.append(bus.toggle(f"programs_on:{name}", label, name in settings.programs_on))
        if may_hold(client, settings) and not off:
            label, holds = "Hold words here, to fix them", name in settings.programs_holding
            found.append(bus.toggle(f"programs_holding:{name}", label, holds))
    return found


def changes(key: str, checked: bool, settings: Settings) -> dict[str, Any]:
    """The settings that an item changes."""
    setting, _, name = key.partition(":")
    if setting in ("programs_on", "programs_off", "programs_holding") and name:
        others = [each for each in getattr(settings, setting) if each != name]
        return {setting: (*others, name) if checked else tuple(others)}
    return {"private": checked} if key == "private" else {}
