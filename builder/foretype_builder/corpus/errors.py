"""How the readers refuse a file, and the limits of size that they share."""

from foretype.base.errors import ForetypeError

MEGABYTE = 1_000_000
MAX_BYTES = 300 * MEGABYTE  # of a document, packed or unpacked, pictures included
MAX_MARKUP_BYTES = 50 * MEGABYTE  # a parsed tree takes ten to twenty times as much memory
MAX_RECORD = 16 * MEGABYTE  # a table's row, a line of JSON or a mail's text


class RefusedError(ForetypeError):
    """A file that is refused: why, and what helps.

    ``step`` is a remedy that anyone can take. ``option`` is one for the command line, where it
    is shown in place of the step. ``name`` is the file's, once that is known.
    """

    def __init__(self, reason: str, step: str = "", option: str = "", name: str = "") -> None:
        super().__init__(reason, step, option, name)
        self.reason, self.step, self.option, self.name = reason, step, option, name

    def __str__(self) -> str:
        return self._message(self.option or self.step)

    def for_editor(self) -> str:
        """The message for someone who has no command line."""
        return self._message(self.step)

    def about(self, name: str) -> "RefusedError":
        """The same refusal, naming its file."""
        return RefusedError(self.reason, self.step, self.option, name)

    def _message(self, remedy: str) -> str:
        return " ".join(filter(None, (self.name and f"{self.name}:", self.reason, remedy)))


def check_size(size: int, limit: int, what: str = "It") -> None:
    """Refuse what is too large. Callers ask before they hold it in memory."""
    if size > limit:
        raise RefusedError(
            f"{what} is larger than the limit of {limit // MEGABYTE} MB.", "Split it."
        )


def check_marks(count: int, limit: int) -> None:
    """Refuse markup so dense that its tree would fill the memory, although the file is small."""
    if count > limit:
        raise RefusedError(
            f"It has more than the limit of {limit:,} pieces of markup.",
            "Split it, or save it as plain text.",
        )
