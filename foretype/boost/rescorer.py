"""Score changes to a text by the words on both sides of them, for the proofreader."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from foretype.base.questions import SentenceQuestion
from foretype.boost.network import STEP, Branch, KVCache, Network
from foretype.boost.prompt import PRIMER, ending_for, prompt_for
from foretype.boost.subwords import SubwordTokeniser

CONTEXT_TOKENS = 256  # the last of the context that are read
ENDING_TOKENS = 64  # the first of an alternative and the text after it that are read

_WORD_END = -1  # in a path, stands for any token that cannot carry on the word
_LEAST = 1e-30  # a probability that has been rounded to 0 counts as this


class Rescorer:
    """It has a cache of its own, so that proofreading does not disturb the caret's."""

    def __init__(self, network: Network, subwords: SubwordTokeniser) -> None:
        self._subwords = subwords
        self._primer = [network.start_token, *subwords.encode(PRIMER)]
        self._cache = KVCache(network)

    def steps(
        self, context: str, alternatives: Sequence[str], following: str
    ) -> Iterator[list[float] | None]:
        """Make one short pass for each item. The last is the scores, and the others are None."""
        prompt, gap = prompt_for(context)
        tokens = self._primer + self._subwords.encode(prompt)[-CONTEXT_TOKENS:]
        paths = [self._path(gap + ending_for(word + following)) for word in alternatives]
        log_probabilities: dict[Branch, float] = {}  # of a branch's last token, given the others
        for group in _groups(paths):
            if log_probabilities:
                yield None
            tree = _tree(group)
            yield from self._cache.catch_up(tokens, leaving=max(2, STEP - len(tree)))
            after = dict(zip([(), *tree], self._cache.read(tokens, tree), strict=True))
            for branch in (branch for path in group for branch in _starts(path)):
                row, token = after[branch[:-1]], branch[-1]
                probability = row @ self._subwords.ends_word if token == _WORD_END else row[token]
                log_probabilities[branch] = math.log(max(probability, _LEAST))
        yield [sum(log_probabilities[branch] for branch in _starts(path)) for path in paths]

    def sentence_steps(self, question: SentenceQuestion) -> Iterator[list[float] | None]:
        """Answer a question, a pass for each item. The last is the answer, and the others are None.

        The sentence is read once. That gives the first changed token of every rewording for
        nothing, and only those that start well enough are read to their end.
        """
        sentence, rewordings = question
        written = [self._whole(sentence[: each.stop]) for each in rewordings]
        reworded = [
            self._whole(sentence[: each.start] + each.text + sentence[each.end : each.stop])
            for each in rewordings
        ]
        pairs = list(zip(written, reworded, strict=True))
        scores = _TokenScores([*written, *reworded], first=len(self._primer))
        trunk = max(written, key=len, default=())
        for start in range(len(self._primer), len(trunk), STEP):
            new = trunk[start : min(start + STEP, len(trunk) - 1)]
            branches = [(), *_starts(new)]
            rows = self._cache.read(trunk[:start], branches[1:])
            scores.take([trunk[:start] + branch for branch in branches], rows)
            yield None
        promising = [
            pair
            for pair, each in zip(pairs, rewordings, strict=True)
            if scores.lead(*pair) >= each.least_lead
        ]
        unread = [scores.unread(text) for pair in promising for text in pair]
        for group in _packed(unread):
            scores.take(group, self._cache.explore_texts(group))
            yield None
        yield [scores.gain(*pair) if pair in promising else -math.inf for pair in pairs]

    def _whole(self, text: str) -> Branch:
        """The tokens of the primer, and then of ``text``."""
        return (*self._primer, *self._subwords.encode(ending_for(text))[:CONTEXT_TOKENS])

    def _path(self, text: str) -> Branch:
        """The tokens to score. A lone word must end, or "the" would have the odds of "the(ory)"."""
        tokens = self._subwords.encode(text)[:ENDING_TOKENS]
        is_lone_word = len(text.split()) == 1 and text[-1].isalnum()
        return (*tokens, _WORD_END) if is_lone_word else tuple(tokens)


class _TokenScores:
    """The log probability of each token of some texts, from index ``first`` on, as rows come in."""

    def __init__(self, texts: Sequence[Branch], first: int) -> None:
        self._first = first
        self._wanted: dict[Branch, set[int]] = {}  # the tokens that follow each start of a text
        for text in set(texts):
            for length in range(first, len(text)):
                self._wanted.setdefault(text[:length], set()).add(text[length])
        self._scores: dict[Branch, float] = {}  # of a start's last token, given the others

    def take(self, starts: Sequence[Branch], rows: NDArray[np.float32]) -> None:
        """Keep what is wanted of the network's row after each of ``starts``."""
        for start, row in zip(starts, rows, strict=True):
            for token in self._wanted.get(start, ()):
                self._scores[*start, token] = math.log(max(row[token], _LEAST))

    def unread(self, text: Branch) -> list[Branch]:
        """The starts of ``text`` whose rows have not come in."""
        lengths = range(self._first, len(text))
        return [text[:length] for length in lengths if text[: length + 1] not in self._scores]

    def lead(self, written: Branch, reworded: Branch) -> float:
        """The gain of the first token that differs; -inf if there is none, or it is not known."""
        length = _fork(written, reworded) + 1
        old, new = self._scores.get(written[:length]), self._scores.get(reworded[:length])
        if old is None or new is None or length > min(len(written), len(reworded)):
            return -math.inf
        return new - old

    def gain(self, written: Branch, reworded: Branch) -> float:
        """log P(``reworded``) - log P(``written``)."""
        fork = _fork(written, reworded)
        old, new = (
            sum(self._scores[start] for start in _starts(text)[fork:])
            for text in (written, reworded)
        )
        return new - old


def _fork(first: Branch, second: Branch) -> int:
    """How many tokens two texts share at their start."""
    pairs = enumerate(zip(first, second, strict=False))
    return next((i for i, (a, b) in pairs if a != b), min(len(first), len(second)))


def _packed(chains: Sequence[list[Branch]]) -> Iterator[list[Branch]]:
    """The texts of ``chains``, as many at a time as fit one pass. No chain is divided."""
    group: list[Branch] = []
    for chain in chains:
        if group and len({*group, *chain}) > STEP:
            yield group
            group = []
        group = list(dict.fromkeys([*group, *chain]))
    if group:
        yield group


def _starts(path: Branch) -> list[Branch]:
    return [path[: length + 1] for length in range(len(path))]


def _tree(paths: Sequence[Branch]) -> list[Branch]:
    """The branches that the network has to read: nothing is asked about a path's last token."""
    return list(dict.fromkeys(branch for path in paths for branch in _starts(path[:-1])))


def _groups(paths: Sequence[Branch]) -> Iterator[list[Branch]]:
    """The paths, as many at a time as fit one pass. Those that start alike stay together."""
    group: list[Branch] = []
    for path in sorted(set(filter(None, paths))):
        if group and len(_tree([*group, path])) > STEP:
            yield group
            group = []
        group.append(path)
    if group:
        yield group
