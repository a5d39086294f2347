"""The field that has the focus, and the decision whether it may have chips."""

from collections.abc import Callable
from typing import NamedTuple

from foretype.anywhere.editor_focus import editor_has_focus
from foretype.base.settings import Settings
from foretype.session import Key
from foretype_ibus.mirror.in_flight import Caret
from foretype_ibus.mirror.policy import Policy
from foretype_ibus.programs import policy_for, program_of

PASSWORD_MEMORY = 600  # seconds for which the place of a password field is remembered
DIALOG_TIME = 5  # seconds within which a shortcut's file dialog gets the focus

# IBus's input purposes and hints
_PROSE = 0, 1, 7  # free text, letters, a name
_SECRET = 8, 9  # a password, a PIN
_PRIVATE, _HIDDEN = 1 << 11, 1 << 12

_FILE_KEYS = "Ctrl+S", "Ctrl+Shift+S", "Ctrl+O"


class ContentType(NamedTuple):
    """What a program says of its field."""

    purpose: int = 0
    hints: int = 0

    @property
    def is_secret(self) -> bool:
        """Whether the field is for a password or a PIN, or hides its text."""
        return self.purpose in _SECRET or bool(self.hints & _HIDDEN)

    @property
    def is_prose(self) -> bool:
        """Whether it is for words, and not for a secret, a number, an address or a terminal."""
        return self.purpose in _PROSE and not self.is_secret

    @property
    def is_private(self) -> bool:
        """Whether it asks that nothing be learned, as a browser's private window does."""
        return bool(self.hints & _PRIVATE)


class _Place(NamedTuple):
    """The row of the screen in which a client had its cursor. ``top`` is None if it never said."""

    client: str
    top: int | None


class Focus:
    """What IBus has told of the field that has the focus.

    When a page reveals a password, its field becomes an ordinary one, and IBus gives fields no
    identity. So a password field is known again by its place on the screen.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self.client = ""
        self.caret: Caret | None = None
        self.content = ContentType()  # IBus sends it only when it changes, so it outlasts a focus.
        self._clock = clock
        self._is_secret = False  # whether this field has been announced as a secret
        self._passwords: dict[_Place, float] = {}  # until when each place is remembered
        self._dialog_until = float("-inf")
        self._is_file_dialog = False

    def policy(self, settings: Settings) -> Policy | None:
        """What Foretype may do in this field, or None if the field may have no chips.

        This is asked before every key. A new reason to leave a field alone belongs here.
        """
        policy = policy_for(self.client, settings)
        if policy is None or not self.content.is_prose or self._was_password():
            return None
        if not program_of(self.client) and editor_has_focus():  # The editor has its own chips.
            return None
        return policy.without_corrections() if self._is_file_dialog else policy

    def enter(self, client: str) -> None:
        """Note that a field of this client has got the focus."""
        self.client, self._is_file_dialog = client, self._clock() < self._dialog_until

    def leave(self) -> None:
        """Note that the field has lost the focus."""
        if self.content.is_secret and self.caret:
            self.remember_password()
        self.client, self.caret, self._is_secret = "", None, False

    def set_content(self, content: ContentType) -> None:
        """Note what the program says of the field."""
        if self._is_secret and not content.is_secret:
            self.remember_password()
        self.content, self._is_secret = content, content.is_secret

    def pressed(self, key: Key) -> None:
        """Note a key that is pressed in the field."""
        if self.content.is_secret:
            self.remember_password()
        if key.is_any("Tab", "Return"):  # Without a place, only these show that the user moves on.
            self._passwords.pop(_Place(self.client, None), None)
        opens_dialog = key.is_any(*_FILE_KEYS)
        self._dialog_until = self._clock() + DIALOG_TIME if opens_dialog else float("-inf")

    def remember_password(self) -> None:
        """Treat the field at the cursor's place as a password field for a while."""
        place = _Place(self.client, self.caret.y if self.caret else None)
        self._passwords[place] = self._clock() + PASSWORD_MEMORY

    def _was_password(self) -> bool:
        now, caret = self._clock(), self.caret
        self._passwords = {place: end for place, end in self._passwords.items() if now < end}
        tops = [place.top for place in self._passwords if place.client == self.client]
        return any(top is None or not caret or abs(top - caret.y) < caret.height for top in tops)
