"""The browsers' native messaging: each message is JSON, after four bytes that give its length."""

import json
import struct
from collections.abc import Iterator
from typing import IO, Any

Message = dict[str, Any]

_LENGTH = struct.Struct("=I")


def read_messages(stream: IO[bytes]) -> Iterator[Message]:
    """Each message in turn, until the browser closes the stream."""
    while len(header := stream.read(_LENGTH.size)) == _LENGTH.size:
        (length,) = _LENGTH.unpack(header)
        if len(body := stream.read(length)) < length:
            return
        yield json.loads(body)


def write_message(stream: IO[bytes], message: Message) -> None:
    body = json.dumps(message, separators=(",", ":")).encode()
    stream.write(_LENGTH.pack(len(body)) + body)
    stream.flush()
