"""Fit the English edit costs from a list of misspellings: rows of wrong, right and source.

Each pair is aligned. Every group of up to three letters around a difference is counted as an
edit, whose probability is its count over that of its letters in all the right words.
"""

import csv
import math
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product, zip_longest
from pathlib import Path

from rapidfuzz.distance import Levenshtein

import foretype_resources
from foretype.spelling.alphabet import marked
from foretype.spelling.edits import LONGEST_GROUP

# Most pairs are handwritten, by children; typed ones are nearer to what the editor sees.
SOURCE_WEIGHTS = {"birkbeck": 1.0, "wikipedia": 3.0, "aspell": 3.0}
LEAST_WORDS = 2  # an edit must be seen in so many different words, or it is that word's own
PRIOR_COUNT = 15  # shrinks the probability of an edit whose letters are rare
LEAST_SAVING, DEAREST = 0.3, 9.5  # nats; other edits would only swell the table


def alignment(right: str, wrong: str) -> list[tuple[str, str]]:
    """Pairs of a letter meant and a letter typed; either may be missing."""
    pairs: list[tuple[str, str]] = []
    for step in Levenshtein.opcodes(right, wrong):
        meant, typed = right[step.src_start : step.src_end], wrong[step.dest_start : step.dest_end]
        pairs += zip_longest(meant, typed, fillvalue="")
    return pairs


def edits(right: str, wrong: str) -> Iterator[tuple[str, str]]:
    pairs = alignment(right, wrong)
    for start in range(len(pairs)):
        for end in range(start + 1, min(start + LONGEST_GROUP + 1, len(pairs)) + 1):
            meant, typed = ("".join(side) for side in zip(*pairs[start:end], strict=True))
            fits = max(len(meant), len(typed)) <= LONGEST_GROUP and (typed or len(meant) == 1)
            if meant != typed and fits:
                yield meant, typed


def cost_in_two(meant: str, typed: str, costs: dict[tuple[str, str], float]) -> float:
    """The least cost of the same change as two shorter edits, of which one may change nothing."""

    def cost(a: str, b: str) -> float:
        return 0.0 if a == b else costs.get((a, b), math.inf)

    cuts = list(product(range(len(meant) + 1), range(len(typed) + 1)))[1:-1]
    ways = (cost(meant[:i], typed[:j]) + cost(meant[i:], typed[j:]) for i, j in cuts)
    return min(ways, default=math.inf)


def main(path: Path) -> None:
    with path.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    misspellings = Counter(row["right"].lower() for row in rows)
    made, chances = Counter[tuple[str, str]](), Counter[str]()
    words = defaultdict(set)
    for row in rows:
        right, wrong = marked(row["right"].lower()), marked(row["wrong"].lower())
        distance = Levenshtein.distance(right, wrong)
        if " " in right + wrong or not 0 < distance <= len(right) // 2:
            continue
        # The lists have each misspelling once, however rare; wild ones are the rarest.
        weight = SOURCE_WEIGHTS[row["source"]] / distance / misspellings[right[1:-1]] ** 0.5
        for edit in set(edits(right, wrong)):
            made[edit] += weight
            words[edit].add(right)
        for length in range(LONGEST_GROUP + 1):
            for start in range(len(right) - length + 1):
                chances[right[start : start + length]] += weight
    costs = {
        edit: -math.log(count / (chances[edit[0]] + PRIOR_COUNT))
        for edit, count in sorted(made.items())
        if len(words[edit]) >= LEAST_WORDS
    }
    lines = [
        f"{meant}\t{typed}\t{cost:.1f}\n"
        for (meant, typed), cost in costs.items()
        if cost < min(DEAREST, cost_in_two(meant, typed, costs) - LEAST_SAVING)
    ]
    (foretype_resources.FOLDER / "languages" / "en-edits.tsv").write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
