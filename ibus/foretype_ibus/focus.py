"""The field that has the focus, and the decision whether it may have chips."""

from collections.abc import Callable
from typing import NamedTuple

from foretype.anywhere.focus_lock import BROWSER, EDITOR, FocusLock
from foretype.base.settings import Settings
from foretype.session import Key
from foretype_ibus.mirror.in_flight import Caret
from foretype_ibus.mirror.policy import Policy
from foretype_ibus.programs import is_one_line_box, policy_for, program_of

PASSWORD_MEMORY = 600  # seconds for which the place of a password field is remembered
DIALOG_TIME = 5  # seconds within which a shortcut's file dialog gets the focus
SEARCH_TIME = 1.5  # the same for a search box, from which a click soon leads back to the text

# IBus's input purposes and hints
_PROSE = 0, 1, 7  # free text, letters, a name
_SECRET = 8, 9  # a password, a PIN
_PRIVATE, _HIDDEN = 1 << 11, 1 << 12

_FILE_KEYS = "Ctrl+S", "Ctrl+Shift+S", "Ctrl+O"
_SEARCH_KEYS = "Ctrl+F", "Ctrl+Shift+F", "Ctrl+H"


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


class _Prompt:
    """Guesses whether a shortcut has opened a field for a file's name or for a search.

    It has if the focus changes soon after, with no other key. Qt tells of no such change within a
    program, and Qt Quick has no wider cursor in a box. So for a file's name, a jump of the cursor
    to another row counts too.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self._is_open = self._is_search = False
        self._client = ""  # the one that got the shortcut
        self._clock = clock
        self._expected_until = float("-inf")
        self._document_row: int | None = None  # where the cursor was at the shortcut

    def is_open_in(self, client: str) -> bool:
        """Whether this client shows the field. The desktop's portal may do so for another."""
        return self._is_open and (client == self._client or "xdg-desktop-portal" in client)

    def pressed(self, key: Key, client: str, caret: Caret | None) -> None:
        self._expected_until = float("-inf")
        if key.is_any(*_FILE_KEYS, *_SEARCH_KEYS):
            self._is_search = key.is_any(*_SEARCH_KEYS)
            self._expected_until = self._clock() + (SEARCH_TIME if self._is_search else DIALOG_TIME)
            if not self.is_open_in(client):
                self._client, self._document_row = client, caret.y if caret else None
        elif key.is_any("Esc") or (key.is_any("Return") and not self._is_search):
            self._is_open = False  # In a search box, Enter only finds the next match.

    def focus_changed(self) -> None:
        self._is_open = self._clock() < self._expected_until

    def locate(self, caret: Caret) -> None:
        if caret.y == self._document_row:
            self._is_open = False
        elif not self._is_search and self._clock() < self._expected_until:
            self._is_open = True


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
        self._prompt = _Prompt(clock)
        self._is_one_line = False

    def policy(self, settings: Settings) -> Policy | None:
        """What Foretype may do in this field, or None if the field may have no chips.

        This is asked before every key. A new reason to leave a field alone belongs here.
        """
        policy = policy_for(self.client, settings)
        if policy is None or not self.content.is_prose or self._was_password():
            return None
        if not program_of(self.client) and FocusLock(EDITOR).is_held():
            return None  # The editor has its own chips.
        if FocusLock(BROWSER).is_held():
            return None  # So has a field that the browser's extension serves.
        if self._is_one_line or self._prompt.is_open_in(self.client):
            return policy.without_corrections()  # A name or a search must stay as it is typed.
        return policy

    def enter(self, client: str) -> None:
        """Note that a field of this client has got the focus."""
        self.client = client
        self._prompt.focus_changed()

    def locate(self, caret: Caret, width: int) -> None:
        """Note where the field's cursor is drawn, and how wide it is said to be."""
        self.caret, self._is_one_line = caret, is_one_line_box(self.client, width)
        self._prompt.locate(caret)

    def leave(self) -> None:
        """Note that the field has lost the focus."""
        if self.content.is_secret and self.caret:
            self.remember_password()
        self.client, self.caret = "", None
        self._is_secret = self._is_one_line = False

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
        self._prompt.pressed(key, self.client, self.caret)

    def remember_password(self) -> None:
        """Treat the field at the cursor's place as a password field for a while."""
        place = _Place(self.client, self.caret.y if self.caret else None)
        self._passwords[place] = self._clock() + PASSWORD_MEMORY

    def _was_password(self) -> bool:
        now, caret = self._clock(), self.caret
        self._passwords = {place: end for place, end in self._passwords.items() if now < end}
        tops = [place.top for place in self._passwords if place.client == self.client]
        return any(top is None or not caret or abs(top - caret.y) < caret.height for top in tops)
