"""What a front end needs to list and edit the user's words."""

from foretype.profile import Entry, Status
from foretype.profile.word_list import write_entries
from foretype.text.tokens import key_of

__all__ = ["Entry", "Status", "key_of", "write_entries"]
