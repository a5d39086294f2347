"""What Foretype does in each kind of program and field, and the habits that call for it.

- Firefox on X11 reports its text until the first commit, which it fails to report. IBus then stops
  asking that window.
- Chromium on X11 reports nothing, ignores deletions, marks no address or number field, and tells
  where its caret is only with a key event.
- A busy page in either announces a password field late, so chips wait until the caret has moved for
  the letter. It does not move for a preedit, so held words have no such guard.
- GTK 4 on X11 swaps two declined keys if the second comes before the answer to the first. To it a
  key is a commit anyway, so its letters are committed.
- Writer leaves final spaces out of its reports, which is how it is known on Wayland, where it has
  no name. It moves a preedit on a click, so it is not shown a chip's held space.
- GNOME Shell 43 counts a deletion in bytes, and drops a commit now and then when it stalls.
- Qt gives no field's purpose, and has one name for all programs.
"""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from foretype.base.settings import Settings
from foretype_ibus.mirror.policy import Policy

_BROWSER = Policy(keeps_preedit=True, needs_echo=False)
_DELETES = Policy(deletes=True)
_GTK4 = Policy(deletes=True, swaps_keys=True)
_SHELL = Policy(deletes=True, counts_bytes=True, drops_commits=True, keeps_order=True)


@dataclass(frozen=True)
class Kind:
    """A kind of IBus client. With no ``policy``, Foretype is off there."""

    pattern: str  # of the client's name
    policy: Policy | None
    utf16: bool = False  # its reports count the caret in UTF-16
    passes_tab: bool = True  # otherwise it takes Tab for itself, so no chip is highlighted
    sees_lone_alt: bool = True  # Alt with a key that we took looks like Alt alone, for the menus


KINDS = (
    Kind("|fake|xim", None),  # XIM tells nothing of the field, and terminals use it
    Kind("gtk[34]-im:firefox(-[a-z]+)?", _BROWSER),
    Kind("gtk[34]-im:(google-)?chrom(e|ium)(-[a-z]+)?", replace(_BROWSER, marks_fields=False)),
    Kind("gtk3-im:soffice.*", replace(_DELETES, corrects=False)),
    Kind("gtk3-im:.*", replace(_DELETES, keeps_order=True, keeps_preedit=True)),
    Kind("gtk4-im:gnome-text-editor", _GTK4, passes_tab=False),
    Kind("gtk4-im:.*", _GTK4),
    Kind("QIBusInputContext", _DELETES, utf16=True),
    Kind("gnome-shell", _SHELL, sees_lone_alt=False),  # for every program on Wayland
    Kind(".*", Policy(), sees_lone_alt=False),
)


class ContentType(NamedTuple):
    """What a program says of its field."""

    purpose: int = 0
    hints: int = 0

    @property
    def is_prose(self) -> bool:
        """Free text, letters or a name: no number, address, password or terminal, nor hidden."""
        return self.purpose in (0, 1, 7) and not self.hints & 1 << 12

    @property
    def is_private(self) -> bool:
        """Whether it asks that nothing be learned, as a browser's private window does."""
        return bool(self.hints & 1 << 11)


def kind_of(client: str) -> Kind:
    """The kind of the client that gives this name."""
    return next(kind for kind in KINDS if re.fullmatch(kind.pattern, client, re.I | re.S))


def program_of(client: str) -> str:
    """The program's name, or nothing where many programs share one client name."""
    named = re.fullmatch(r"gtk\d?-im:([^(].*)", client)
    return named[1] if named else ""


def may_hold(client: str, settings: Settings) -> bool:
    """Whether holding words is a choice here: it keeps them, and may not report its text."""
    policy, vouched = kind_of(client).policy, program_of(client) in settings.programs_on
    return bool(policy and policy.keeps_preedit and (vouched or not policy.needs_echo))


def policy_for(client: str, settings: Settings) -> Policy | None:
    """What to do in this client, with the user's choices. None is nothing."""
    policy, program = kind_of(client).policy, program_of(client)
    if policy is None or (program and program in settings.programs_off):
        return None
    if program in settings.programs_holding and may_hold(client, settings):
        policy = replace(policy, holds=True, deletes=False)
    if program and program in settings.programs_on:
        return replace(policy, needs_echo=False)
    return policy
