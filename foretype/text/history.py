"""The text before the word that is being typed: an n-gram's history."""

from dataclasses import dataclass

from foretype.text.tokens import OPENING_KEYS, START, typed_part

WINDOW = 4000  # characters before the caret that are read


@dataclass(frozen=True, slots=True)
class History:
    """What comes before the word that is being typed."""

    text: str
    tokens: list[str]  # all of its tokens, as spelt
    words: tuple[str, ...]  # the last few, with slips mended; may begin with START
    keys: tuple[str, ...]  # their keys

    @property
    def starts_sentence(self) -> bool:
        return next((k for k in reversed(self.keys) if k not in OPENING_KEYS), "") == START

    @property
    def is_shouting(self) -> bool:
        """Whether the word before is in capitals, so that the next one's say nothing of it."""
        last = "".join(self.tokens[-1:])
        return last.isupper() and len(last) > 1


def split_typed(before: str) -> tuple[str, str]:
    """The bounded text before the word being typed, and what is typed of that word.

    The text does not shift while the word grows, so what was worked out for it stays valid.
    """
    typed = typed_part(before)
    end = len(before) - len(typed)
    text = before[max(0, end - WINDOW) : end]
    return text.partition(" ")[2] or text if end > WINDOW else text, typed
