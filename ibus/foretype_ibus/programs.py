"""What Foretype does in each kind of program and field. See docs/input-method-design.md."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from foretype.app.settings import Settings
from foretype.session.mirror_policy import Policy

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
    Kind("gtk[34]-im:firefox(-[a-z]+)?", _BROWSER),  # its reports end with the first commit
    Kind("gtk[34]-im:(google-)?chrom(e|ium)(-[a-z]+)?", replace(_BROWSER, marks_fields=False)),
    # Writer's reports leave out final spaces, which so cannot be deleted.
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
