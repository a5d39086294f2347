"""Score the alternatives for one word by the text on both sides of it, for the proofreader."""

import math
from collections.abc import Iterator, Sequence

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
            # The next context is likeliest to go on with the first alternative, so that is cached.
            tree = _tree(sorted(group, key=paths.index))
            yield from self._cache.catch_up(tokens, leaving=max(2, STEP - len(tree)))
            after = dict(zip([(), *tree], self._cache.read(tokens, tree), strict=True))
            for branch in (branch for path in group for branch in _starts(path)):
                row, token = after[branch[:-1]], branch[-1]
                probability = row @ self._subwords.ends_word if token == _WORD_END else row[token]
                log_probabilities[branch] = math.log(max(probability, _LEAST))
        yield [sum(log_probabilities[branch] for branch in _starts(path)) for path in paths]

    def _path(self, text: str) -> Branch:
        """The tokens to score. A lone word must end, or "the" would have the odds of "the(ory)"."""
        tokens = self._subwords.encode(text)[:ENDING_TOKENS]
        is_lone_word = len(text.split()) == 1 and text[-1].isalnum()
        return (*tokens, _WORD_END) if is_lone_word else tuple(tokens)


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
