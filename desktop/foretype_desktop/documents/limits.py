"""How large a document may be. Past these sizes Qt's text widget no longer keeps up with typing."""

from foretype.base.errors import ForetypeError

MAX_BYTES = 50_000_000  # of a file, and in characters of a document
MAX_LINES = 1_000_000  # each costs Qt about 500 bytes
MAX_LINE = 100_000  # characters; a key costs 25 ms in a line this long


def check_size(size: int) -> None:
    """Refuse a file of ``size`` bytes, or a text of as many characters, if it is too large."""
    if size > MAX_BYTES:
        raise ForetypeError(f"It is larger than {MAX_BYTES // 10**6} MB, the most for a document.")


def check_lines(count: int) -> None:
    """Refuse a text of ``count`` lines, if they are too many."""
    if count > MAX_LINES:
        raise ForetypeError(f"It has more than {MAX_LINES:,} lines, the most for a document.")


def check_text(text: str) -> None:
    """Refuse a text that is too large, or has too many lines or too long a one."""
    check_size(len(text))
    check_lines(max(map(text.count, "\n\r\u2029")) + 1)
    # Jump to the last line end within reach, so that the loop turns once for MAX_LINE characters.
    start = 0
    while len(text) - start > MAX_LINE:
        start = max(text.rfind(end, start, start + MAX_LINE + 1) for end in "\n\r\u2029") + 1
        if start == 0:
            raise ForetypeError(
                f"It has a line of more than {MAX_LINE:,} characters, the most for one paragraph."
            )
