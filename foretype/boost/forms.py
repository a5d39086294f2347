"""From the probabilities of tokens to those of whole words.

A word is written in a few *forms* (``may``, ``May``, ``MAY``), and a form is a path of tokens.
Wherever the network has said what follows a part of the path, its answer counts. Beyond that, the
forms that are still together share their probability as the n-grams would share it. Probability
only ever lands on whole words, so no fragment can be offered.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from foretype.boost.network import Branch
from foretype.boost.subwords import SubwordTokeniser

Floats = NDArray[np.float32]

DEPTH = 6  # tokens of a form that are told apart
END = -1  # the token after a form's last; the last column of what the network says
_AT_ONCE = 10_000  # forms encoded in one call, which bounds the memory that it takes


def paths_of(forms: Sequence[str], subwords: SubwordTokeniser) -> NDArray[np.int32]:
    """A row of tokens for each form, of which none may be empty, filled up with END."""
    paths = np.full((len(forms), DEPTH), END, np.int32)
    (line_break,) = subwords.encode("\n")
    for start in range(0, len(forms), _AT_ONCE):
        # One text of many lines is encoded several times as fast as many texts.
        tokens = np.array(subwords.encode("\n" + "\n".join(forms[start : start + _AT_ONCE])))
        is_break = tokens == line_break
        rows = np.cumsum(is_break) - 1
        columns = np.arange(len(tokens)) - np.flatnonzero(is_break)[rows] - 1
        fits = ~is_break & (columns < DEPTH)
        paths[start + rows[fits], columns[fits]] = tokens[fits]
    return paths


class FormProbabilities:
    """The probability of each form after one context, refined as the network is asked more.

    ``first`` is the first column of ``paths``, and ``priors`` are the n-grams' weights.
    """

    def __init__(
        self, paths: NDArray[np.int32], first: NDArray[np.intp], priors: Floats, following: Floats
    ) -> None:
        self._paths = paths
        self._first = first
        self._priors = priors
        self.of_forms = _share_out(following, first, priors)

    def branches(self, budget: int) -> list[Branch]:
        """What to ask the network next: the likeliest forms' paths, parents before children."""
        likely = np.flatnonzero(self.of_forms > self.of_forms.max() / 1000)
        likely = likely[np.argsort(-self.of_forms[likely], kind="stable")[:budget]]
        tree: dict[Branch, None] = {}
        for path in self._paths[likely].tolist():
            # Nothing is asked about the last column, since no token is recorded after it.
            tokens = tuple(token for token in path[:-1] if token != END)
            grown = tree | dict.fromkeys(tokens[: n + 1] for n in range(len(tokens)))
            if len(grown) <= budget:
                tree = grown
        return list(tree)

    def refine(self, branch: Branch, following: Floats) -> None:
        """Divide a branch's probability by what the network says follows it."""
        rows = np.flatnonzero(self._first == branch[0])
        rows = rows[(self._paths[rows, : len(branch)] == branch).all(axis=1)]
        tokens = self._paths[rows, len(branch)] % len(following)
        mass = self.of_forms[rows].sum()
        self.of_forms[rows] = mass * _share_out(following, tokens, self._priors[rows])


def _share_out(following: Floats, tokens: NDArray[np.integer], priors: Floats) -> Floats:
    """Each token's probability, divided among the forms that go on with it by their priors."""
    totals = np.bincount(tokens, priors, len(following))
    per_prior: Floats = (following / (totals + 1e-30)).astype(np.float32)
    shares: Floats = priors * per_prior[tokens]
    return shares
