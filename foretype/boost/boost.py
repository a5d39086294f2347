"""A prepared neural model, with its two scoring calls."""

from collections.abc import Iterator
from pathlib import Path

from foretype.base.questions import AnyQuestion, SentenceQuestion
from foretype.boost.distribution import NextWordDistribution
from foretype.boost.setup.catalogue import TOKENISER, spec_for
from foretype.boost.setup.install import prepared
from foretype.boost.setup.libraries import libraries
from foretype.model import Model


class Boost:
    """The boost named ``choice``, or the one in that folder, predicting ``model``'s words."""

    def __init__(self, choice: str | Path, model: Model) -> None:
        folder = prepared(choice)
        with libraries():
            from foretype.boost import network, rescorer, scorer, subwords
        weights = network.Network(folder, spec_for(choice).threads)
        tokeniser = subwords.SubwordTokeniser(folder / TOKENISER)
        self._scorer = scorer.NeuralScorer(weights, tokeniser, model)
        self._rescorer = rescorer.Rescorer(weights, tokeniser)
        self._last: NextWordDistribution | None = None
        self._last_passages = ""

    def read(self, text: str, passages: str = "") -> NextWordDistribution:
        """What is likely to follow ``text``, which ends where a word would start.

        ``passages`` are lines of the user's earlier writing, which the network reads first.
        """
        if self._last is None or (self._last.text, self._last_passages) != (text, passages):
            answers = [each for each in self._scorer.steps(text, passages, waits=True) if each]
            self._last, self._last_passages = answers[-1], passages
            self._scorer.read_ahead()
        return self._last

    def steps(self, text: str, passages: str = "") -> Iterator[NextWordDistribution | None]:
        """Do the work of ``read``, one pass of the network for each item. A caller may stop early.

        One item is a quick answer, and a later one is the final answer. The others are None.
        New ``passages`` are read after those answers, and so count only for later ones.
        """
        yield from self._scorer.steps(text, passages, waits=False)
        while self._scorer.read_ahead():
            yield None

    def score(self, question: AnyQuestion) -> list[float]:
        """The answer to one of the proofreader's questions, whose texts are as they are written.

        The words that a question shares with the start of the last one are not read again.
        """
        *_, scores = self.score_steps(question)
        return scores or []

    def score_steps(self, question: AnyQuestion) -> Iterator[list[float] | None]:
        """``score`` a pass at a time. The last item is the scores, and the others are None."""
        if isinstance(question, SentenceQuestion):
            return self._rescorer.sentence_steps(question)
        return self._rescorer.steps(*question)

    def close(self) -> None:
        """Give back the network's memory."""
        vars(self).clear()
