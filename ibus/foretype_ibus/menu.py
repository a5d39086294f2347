"""The panel's menu. Panels keep the first list of items, so those that do not apply are hidden."""

from typing import Any

from foretype.base.settings import Settings
from foretype_ibus import bus
from foretype_ibus.mirror.policy import Proof
from foretype_ibus.programs import kind_of, may_hold, name_for_tab, program_of

ON = "on"
_LABELS = {  # by the setting that lists the programs
    "programs_tab": "Tab accepts a chip in {}",
    "programs_off": "Off in this program ({})",
    "programs_on": "On here, even in what may be a password field",
    "programs_holding": "Hold words here, to fix them",
}


def items(on: bool, settings: Settings, client: str) -> list[bus.Variant]:
    """The menu for this client."""
    names = _names(client, settings)
    shown_name = kind_of(client).shared_by or program_of(client)
    toggles = [
        bus.toggle(ON, f"Suggestions ({settings.input_method_key})", on),
        bus.toggle("private", "Private mode", settings.private),
    ]
    for key, label in _LABELS.items():
        checked = names.get(key) in getattr(settings, key)
        toggles.append(bus.toggle(key, label.format(shown_name), checked, visible=key in names))
    return toggles


def changes(key: str, checked: bool, settings: Settings, client: str) -> dict[str, Any]:
    """The settings that an item changes."""
    if name := _names(client, settings).get(key):
        others = [each for each in getattr(settings, key) if each != name]
        return {key: (*others, name) if checked else tuple(others)}
    return {"private": checked} if key == "private" else {}


def _names(client: str, settings: Settings) -> dict[str, str]:
    """The lists that the user can put this client on, and the name that it has on each."""
    program, policy = program_of(client), kind_of(client).policy
    if policy is None:
        return {}
    if program and program in settings.programs_off:
        return {"programs_off": program}
    names = {"programs_tab": name_for_tab(client), "programs_off": program}
    if policy.proof is Proof.ECHO:
        names["programs_on"] = program
    if may_hold(client, settings):
        names["programs_holding"] = program
    return {key: name for key, name in names.items() if name}
