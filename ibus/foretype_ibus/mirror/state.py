"""The states of the mirror. The reconciler is always in exactly one of them.

| From               | Event                                        | To              |
|--------------------|----------------------------------------------|-----------------|
| any                | a click, a cursor key, or a foreign change   | ARRIVED         |
| any                | Enter                                        | NEW_LINE        |
| ARRIVED, NEW_LINE  | a character is typed                         | TYPING          |
| TYPING             | a chip, whose space could not be deleted     | OWING_SPACE     |
| TYPING             | a letter, where words are held               | HOLDING         |
| TYPING             | a deletion is due, but a report is late      | AWAITING_REPORT |
| the last three     | all of the mirror's text is sent, or dropped | TYPING          |
"""

from enum import Enum, auto


class State(Enum):
    """What the user has just done, and how the program's text differs from the mirror's."""

    # The cursor has come to a new place. The program may have a selection that we cannot see.
    ARRIVED = auto()
    # Enter was the last key to type anything. It may have sent a message or opened a prompt.
    NEW_LINE = auto()
    # The user is typing, and the program has been given all of the mirror's text.
    TYPING = auto()
    # The mirror ends with a chip's space, which the program gets only if a word follows.
    OWING_SPACE = auto()
    # The end of the mirror's text is shown as the preedit.
    HOLDING = auto()
    # The mirror has an edit that deletes. It is sent once a report confirms the program's text.
    AWAITING_REPORT = auto()

    @property
    def shows_chips(self) -> bool:
        """Whether the user is in the middle of writing."""
        return self not in (State.ARRIVED, State.NEW_LINE)
