"""The chips, the slot that each sits in, and which of them the user has had time to see."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from foretype.base.spans import Span
from foretype.text.tokens import key_of

SEEN = 0.25  # seconds; about the least time in which a person reacts to something new on screen


@dataclass(frozen=True, slots=True)
class Chip:
    """A word that one key or click puts in the text."""

    text: str
    best: bool = False  # Tab accepts it
    pending: bool = False  # white space would put it there
    joins: str = ""  # text before the word that is replaced too: "tomo " in "tomo rrow"
    restores: Span | None = None  # the corrected word whose correction it would undo


@dataclass(frozen=True, slots=True)
class PendingCorrection:
    """What Space would change: ``text`` would replace ``typed``, which is at ``start``."""

    start: int
    typed: str
    text: str
    capital: bool = False  # only a sentence's capital, which needs no chip

    @property
    def saved(self) -> int:
        """How many keys it spares the user."""
        return max(0, len(self.text) - len(self.typed))

    @property
    def changes_letters(self) -> bool:
        """Whether it changes more than case, and so is worth a second look."""
        return key_of(self.text) != key_of(self.typed)


@dataclass(frozen=True, slots=True)
class CandidateList:
    """Everything that is shown for one position of the caret."""

    chips: tuple[Chip | None, ...] = ()  # by slot, from the left
    pending: PendingCorrection | None = None
    continuation: str = ""  # grey text after the caret

    @property
    def best(self) -> Chip | None:
        """The highlighted chip."""
        return next((chip for chip in self.chips if chip and chip.best), None)


def arrange(
    ranked: Sequence[Chip], shown: Sequence[Chip | None], count: int
) -> tuple[Chip | None, ...]:
    """Leave each word that is shown in its slot, and fill the other slots from the left."""
    waiting = list(ranked)
    slots: list[Chip | None] = []
    for old in [*shown, *[None] * count][:count]:
        stays = next((c for c in waiting if old and key_of(c.text) == key_of(old.text)), None)
        if stays:
            waiting.remove(stays)
        slots.append(stays)
    newcomers = iter(waiting)
    return tuple(chip or next(newcomers, None) for chip in slots)


class Screen:
    """Remembers the candidates that were shown since the user's last action.

    Candidates may change just before a key is pressed. The key then acts on those the user saw.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._shown = [(clock(), CandidateList())]

    @property
    def candidates(self) -> CandidateList:
        """What is shown now."""
        return self._shown[-1][1]

    def show(self, candidates: CandidateList, *, late: bool) -> None:
        """Show candidates, which are ``late`` if they do not answer a key or a click."""
        if not late:
            self._shown = [(self._clock(), candidates)]
        elif candidates != self.candidates:
            self._shown.append((self._clock(), candidates))

    def seen(self) -> CandidateList:
        """The last list that was shown long enough to be seen, or else the one shown longest."""
        ends = [since for since, _ in self._shown[1:]] + [self._clock()]
        times = [min(SEEN, end - since) for (since, _), end in zip(self._shown, ends, strict=True)]
        _, index = max((time, index) for index, time in enumerate(times))
        return self._shown[index][1]
