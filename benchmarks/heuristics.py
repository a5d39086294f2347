"""What each heuristic of the ranking gains: ``python -m benchmarks.heuristics DATA``.

The tuner's sample cannot tell a gain under 0.1 from none. Such heuristics stay for cases that it
seldom has: a name's followers, "thank you verry", a word spelt by ear and half typed, a slip in
lower case with no words before it, and languages that have no pronunciations.
"""

import sys
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from unittest.mock import patch

from benchmarks.fitting.ranking import Sample, Scores
from benchmarks.run import Run
from benchmarks.tables import table
from foretype import Predictor

# What switches each heuristic off: a dotted name, and the value that it is given.
HEURISTICS: dict[str, dict[str, object]] = {
    "The document's words": {"fitted.CACHE_WORDS": 1e-9, "fitted.CACHE_RESCALING": 0},
    "Rescaling by the document's uses": {"fitted.CACHE_RESCALING": 0},
    "Its followers of one word": {"fitted.CACHE_AFTER_ONE": 0},
    "Its followers of two and three": {"fitted.CACHE_AFTER_TWO": 0, "fitted.CACHE_AFTER_THREE": 0},
    "A bonus for recent words": {"fitted.RECENCY_BONUS": 0},
    "Less for the last two words": {"fitted.JUST_USED": 1},
    "More trust after a rare word": {"fitted.RARITY_POWER": 0},
    "Scaling by how well a word fits": {"fitted.FIT_POWER": 0},
    "Doubting a sentence's start": {"fitted.NO_START": 0},
    "The case that was typed": {"predict.ranking.Ranker.case_likelihood": lambda *_: 1},
    "Seeking names after a capital": {"model.ModelDistribution.propose_names": lambda *_: []},
    "Mending slips in the context": {"predict.tracker.ContextTracker._mend": lambda *a: a[-1]},
    "No chip for a short typed word": {"predict.selector.SHORT_WORD": 0},
    "Pronunciations": {"spelling.sounds.SoundIndex.near": lambda *_: ({}, {})},
    "Metaphone keys": {"fitted.BY_METAPHONE_COST": 99},
}


def heuristics(run: Run) -> str:
    """What each gains: the scores of the tuner's sample, less those with it switched off."""
    sample, slips = Sample(run), cache(Predictor().speller.slips)

    def scores(patches: dict[str, object]) -> Scores:
        with ExitStack() as stack:
            for name, value in patches.items():
                stack.enter_context(patch(f"foretype.{name}", value))
            predictor = stack.enter_context(Predictor())
            if not any("sounds" in name or "COST" in name for name in patches):
                predictor.speller.slips = slips  # which are the same, and slow to find
            return sample.scores(predictor)

    whole, rows = scores({}), []
    for name, patches in HEURISTICS.items():
        gains = (on - off for on, off in zip(whole, scores(patches), strict=True))
        rows.append([name, *(f"{gain:+.2f}" for gain in gains)])
        print(*rows[-1], file=sys.stderr)  # it takes minutes
    return table(["Heuristic", "Savings, lines", "Savings, documents", "Offered"], rows)


if __name__ == "__main__":
    print(heuristics(Run(Path(sys.argv[1]), Path(), None)))
