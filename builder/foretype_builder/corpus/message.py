"""What the readers of chats, mail and tables give."""

from typing import NamedTuple


class Message(NamedTuple):
    """A text, and who wrote it. ``sender`` is empty where the file does not say."""

    sender: str
    text: str
