"""What Foretype does in each kind of program and field. docs/input-method.md has the evidence."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from foretype.app.settings import Settings
from foretype.session.mirror_reconciler import Letters, Policy

_BROWSER = r"(firefox|chromium|chrome|google-chrome)(-[a-z]+)?"


@dataclass(frozen=True)
class Kind:
    """A kind of IBus client. With no ``policy``, Foretype is off there."""

    pattern: str  # of the client's name
    policy: Policy | None
    utf16: bool = False  # its reports count the caret in UTF-16
    by_letter: bool = False  # commit each letter alone, so that undo and overtyping are as usual
    commits_late: bool = False  # a key overtakes a commit that it follows, and a commit drops it
    passes_tab: bool = True  # otherwise it takes Tab for itself, so no chip is highlighted
    sees_lone_alt: bool = True  # Alt with a key that we took looks like Alt alone, for the menus


KINDS = (
    Kind("|fake|xim", None),  # XIM tells nothing of the field, and terminals use it
    Kind(rf"gtk[34]-im:{_BROWSER}", Policy(Letters.HOLD, needs_echo=False)),
    # A click moves Writer's preedit. Its reports leave out final spaces, which so stay.
    Kind("gtk3-im:soffice.*", Policy(Letters.COMMIT, deletes=True, corrects=False), by_letter=True),
    Kind("gtk3-im:.*", Policy(Letters.HOLD, deletes=True), by_letter=True),
    Kind("gtk4-im:gnome-text-editor", Policy(Letters.COMMIT, deletes=True), passes_tab=False),
    Kind("gtk4-im:.*", Policy(Letters.COMMIT, deletes=True)),
    Kind("QIBusInputContext", Policy(Letters.COMMIT, deletes=True), utf16=True),
    Kind("gnome-shell", Policy(Letters.HOLD), commits_late=True, sees_lone_alt=False),
    Kind(".*", Policy(Letters.PASS, corrects=False), sees_lone_alt=False),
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


def policy_for(client: str, settings: Settings) -> Policy | None:
    """What to do in this client, with the user's choices. None is nothing."""
    policy, program = kind_of(client).policy, program_of(client)
    if policy is None or (program and program in settings.programs_off):
        return None
    if program and program in settings.programs_on:
        return replace(policy, needs_echo=False)
    return policy
