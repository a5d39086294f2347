"""The panel's menu. Panels keep the first list of items, so those that do not apply are hidden."""

from typing import Any

from foretype.base.settings import Settings
from foretype_ibus import bus
from foretype_ibus.programs import kind_of, may_hold, program_of

ON = "on"
_LISTS = {  # by the setting that lists the programs
    "programs_off": "Off in this program ({})",
    "programs_on": "On here, even in what may be a password field",
    "programs_holding": "Hold words here, to fix them",
}


def items(on: bool, settings: Settings, client: str) -> list[bus.Variant]:
    """The menu for this client."""
    name, shown = program_of(client), _lists_for(client, settings)
    return [
        bus.toggle(ON, f"Suggestions ({settings.input_method_key})", on),
        bus.toggle("private", "Private mode", settings.private),
        *(
            bus.toggle(key, label.format(name), name in getattr(settings, key), key in shown)
            for key, label in _LISTS.items()
        ),
    ]


def changes(key: str, checked: bool, settings: Settings, client: str) -> dict[str, Any]:
    """The settings that an item changes."""
    if key in _lists_for(client, settings):
        name = program_of(client)
        others = [each for each in getattr(settings, key) if each != name]
        return {key: (*others, name) if checked else tuple(others)}
    return {"private": checked} if key == "private" else {}


def _lists_for(client: str, settings: Settings) -> list[str]:
    name, policy = program_of(client), kind_of(client).policy
    if not (name and policy):
        return []
    if name in settings.programs_off:
        return ["programs_off"]
    applies = True, policy.needs_echo, may_hold(client, settings)
    return [key for key, shown in zip(_LISTS, applies, strict=True) if shown]
