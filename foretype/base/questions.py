"""What the corrector asks the boost. Each answer is a list of natural logarithms."""

from typing import NamedTuple


class Question(NamedTuple):
    """Asks which alternative fits between two texts. The text as written comes first.

    The answer has log P(alternative + ``following`` | ``context``) for each.
    """

    context: str
    alternatives: tuple[str, ...]
    following: str


class Rewording(NamedTuple):
    """``text`` in place of ``[start:end]`` of a sentence, to be judged as far as ``stop``."""

    start: int
    end: int
    text: str
    stop: int
    # It is not worth judging unless the first token that it changes becomes this much likelier.
    least_lead: float


class SentenceQuestion(NamedTuple):
    """Asks how much likelier each rewording makes a sentence.

    The answer has log P(reworded) - log P(as written) for each, or -inf for a rewording that
    falls short of its ``least_lead``.
    """

    sentence: str
    rewordings: tuple[Rewording, ...]


AnyQuestion = Question | SentenceQuestion
