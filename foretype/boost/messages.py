"""What a front end and the boost's process send each other."""

from dataclasses import dataclass
from enum import Enum, auto

from foretype.base.questions import AnyQuestion
from foretype.boost.distribution import NextWordDistribution


@dataclass(frozen=True, slots=True)
class NextWordRequest:
    """Asks for the next word at the caret. It is answered first, and cancels an earlier one."""

    id: int
    text: str
    passages: str = ""  # of the user's earlier writing


@dataclass(frozen=True, slots=True)
class ScoreRequest:
    """A question for ``Boost.score``. These are answered in order, when the caret has none."""

    id: int
    question: AnyQuestion


@dataclass(frozen=True, slots=True)
class Answer:
    """The answer to the request with this id. The caret's gets a quick one and a final one."""

    id: int
    value: NextWordDistribution | list[float]


class Cause(Enum):
    """What kind of failure it is."""

    ERROR = auto()
    SLOW_COMPUTER = auto()
    BUSY_COMPUTER = auto()  # other programs took the time, so it is worth trying again


@dataclass(frozen=True, slots=True)
class Failure:
    """Why the boost has stopped, in words for the user. Nothing comes after it."""

    reason: str
    cause: Cause = Cause.ERROR


Request = NextWordRequest | ScoreRequest
