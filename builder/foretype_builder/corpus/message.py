"""What the readers of chats, mail and tables give, and how they find who wrote it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

# The sender of a message that has none, in a file that names the senders of others.
UNNAMED = "(no name)"

# The words by which a field names a sender, the surest first.
_ROLES = (
    *("sender", "from", "author", "speaker", "user", "creator", "poster", "writer"),
    *("by", "nick", "nickname", "who", "participant", "person", "member", "character", "owner"),
    *("absender", "von", "autor", "auteur", "remitente", "expéditeur", "role", "direction"),
    *("commenter", "reviewer", "actor", "outgoing", "incoming", "me", "handle", "contact"),
    *("account", "login", "name"),
)
# The words that may follow a role, as in "from.user.displayName", the most readable first.
_DETAILS = (
    *("name", "display", "full", "real", "screen", "nick", "nickname", "login"),
    *("handle", "email", "address", "user", "profile", "role", "label", "me", "first", "last"),
    *("phone", "number", "id", "uid", "jid", "uuid", "type"),
)
# A field with one of these words is about someone else, as "reply_to_user" is.
_OTHER_PEOPLE = frozenset(
    (
        *("to", "recipient", "receiver", "reaction", "reactions", "mentions", "quote", "quoted"),
        *("forwarded", "retweeted", "parent", "read", "liked", "edited", "deleted"),
    )
)
_NAMES_OF_PEOPLE = ("", "display", "full", "real", "screen", "first")  # unlike "file name"
_JOINED_NAME = re.compile(r"(?i)(sender|from|author|speaker|display|screen|user)(name|id)")
_WORD_OF_NAME = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*")


class Message(NamedTuple):
    """A text, and who wrote it. ``sender`` is empty if the file names no senders at all."""

    sender: str
    text: str


def words_of(field: str) -> list[str]:
    """The words in a field's name: "senderName" and "Sender name" both give sender and name."""
    return [word.lower() for word in _WORD_OF_NAME.findall(_JOINED_NAME.sub(r"\1 \2", field))]


def sender_field(fields: Sequence[str]) -> str | None:
    """The column of a table, or the field of JSON, that says who wrote each message."""
    ranks = {field: rank for field in fields if (rank := _rank_as_sender(field))}
    return min(ranks, key=ranks.__getitem__, default=None)


def _rank_as_sender(field: str) -> tuple[int, int, int] | None:
    """A key that sorts the best field first, or None if this field does not name a sender."""
    words = words_of(field)
    role = next((role for role in _ROLES if role in words), None)
    if role is None or _OTHER_PEOPLE.intersection(words):
        return None
    if role == "name":
        last_part = words_of(field.rpartition(".")[2])
        if " ".join(last_part[:-1]) not in _NAMES_OF_PEOPLE or last_part[-1:] != ["name"]:
            return None
    details = words[words.index(role) + 1 :]
    if not all(word in _DETAILS for word in details):
        return None
    readability = _DETAILS.index(details[-1]) if details else 0
    return _ROLES.index(role), readability, len(words)
