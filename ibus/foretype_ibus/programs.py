"""What Foretype does in each kind of program, and the program's habits that call for it.

- Firefox on X11 reports its text until the first commit, which it fails to report. IBus then stops
  asking that window. A preedit breaks a field whose text a script rewrites.
- Chromium on X11 reports nothing, ignores deletions, marks no address or number field, and tells
  where its cursor is only with a key event. It takes a commit of one character for the key itself.
- A busy page in either announces a password field late, so chips wait until the cursor has moved
  for the letter. It does not move for a preedit, so held words have no such guard.
- GTK 4 on X11 swaps two declined keys if the second comes before the answer to the first. To it a
  key is a commit anyway, so its letters are committed.
- Writer leaves final spaces out of its reports, so a correction could not be undone there.
- GNOME Shell speaks for every program on Wayland. It may drop a commit when it stalls, so nothing
  is deleted unasked. Before version 46 it counts in bytes.
- Qt gives no field's purpose, and has one name for all programs. It tells of no change of focus
  within a program, but adds 9 pixels to the width of the cursor in a one-line box.
"""

import re
from dataclasses import dataclass

from foretype.base.settings import Settings
from foretype.session.text_field import TabAccepts
from foretype_ibus.cursor_units import Unit
from foretype_ibus.mirror.policy import Delivery, Editing, Policy, Proof

_FIREFOX = Policy(Editing.APPEND, proof=Proof.PURPOSE)
_CHROMIUM = Policy(Editing.APPEND, Delivery.REPLAYS_KEY, Proof.FIRST_WORD)
_GTK4 = Policy(Editing.CORRECT, Delivery.SWAPS_KEYS)


@dataclass(frozen=True)
class Kind:
    """A kind of IBus client. With no ``policy``, Foretype is off there."""

    pattern: str  # of the client's name
    policy: Policy | None
    units: tuple[Unit, ...] = (Unit.CHARACTERS,)  # in which it may count the cursor's position
    shared_by: str = ""  # the programs that all use this client's name, in the menu's words
    keeps_preedit: bool = False  # whether it commits the preedit on a click or a change of focus
    passes_tab: bool = True  # whether Tab reaches the input method
    sees_lone_alt: bool = True  # whether Alt with a key that we used opens its menus
    box_cursor_width: int | None = None  # the least that it reports in a one-line box, in pixels


KINDS = (
    Kind("|fake|xim", None),  # XIM tells nothing of the field, and terminals use it.
    Kind("gtk[34]-im:firefox(-[a-z]+)?", _FIREFOX, keeps_preedit=True),
    Kind("gtk[34]-im:(google-)?chrom(e|ium)(-[a-z]+)?", _CHROMIUM, keeps_preedit=True),
    Kind("gtk3-im:soffice.*", Policy(Editing.REPLACE)),
    Kind("gtk3-im:.*", Policy(Editing.CORRECT, Delivery.ORDERED), keeps_preedit=True),
    Kind("gtk4-im:gnome-text-editor", _GTK4, passes_tab=False),
    Kind("gtk4-im:.*", _GTK4),
    Kind(
        "QIBusInputContext",
        Policy(Editing.CORRECT),
        (Unit.UTF16,),
        "all Qt programs",
        box_cursor_width=9,
    ),
    Kind(
        "gnome-shell",
        Policy(Editing.REPLACE, Delivery.LOSSY),
        (Unit.CHARACTERS, Unit.BYTES),
        "all programs on Wayland",
        sees_lone_alt=False,
    ),
    Kind(".*", Policy(Editing.APPEND), sees_lone_alt=False),
)


def kind_of(client: str) -> Kind:
    """The kind of the client that gives this name."""
    return next(kind for kind in KINDS if re.fullmatch(kind.pattern, client, re.I | re.S))


def program_of(client: str) -> str:
    """The program's name, or an empty string where many programs share one client name."""
    named = re.fullmatch(r"gtk\d?-im:([^(].*)", client)
    return named[1] if named else ""


def is_one_line_box(client: str, cursor_width: int) -> bool:
    """Whether the width of this client's cursor shows that it is in a one-line box."""
    least = kind_of(client).box_cursor_width
    return least is not None and cursor_width >= least


def name_for_tab(client: str) -> str:
    """The name under which ``programs_tab`` lists this client. It is empty if Tab is no choice."""
    kind = kind_of(client)
    if not (kind.policy and kind.passes_tab):
        return ""
    return client if kind.shared_by else program_of(client)


def may_hold(client: str, settings: Settings) -> bool:
    """Whether the user can choose to hold words: the program keeps a preedit, and needs no echo."""
    kind = kind_of(client)
    if not (kind.policy and kind.keeps_preedit):
        return False
    return kind.policy.proof is not Proof.ECHO or program_of(client) in settings.programs_on


def policy_for(client: str, settings: Settings) -> Policy | None:
    """What Foretype may do in this client, with the user's choices. None means that it is off."""
    policy, program = kind_of(client).policy, program_of(client)
    if policy is None or (program and program in settings.programs_off):
        return None
    if program in settings.programs_holding and may_hold(client, settings):
        policy = policy._replace(editing=Editing.HOLD)
    if program and program in settings.programs_on and policy.proof is Proof.ECHO:
        policy = policy._replace(proof=Proof.PURPOSE)
    if (name := name_for_tab(client)) and name in settings.programs_tab:
        policy = policy._replace(tab_accepts=TabAccepts.IN_WORD)
    return policy
