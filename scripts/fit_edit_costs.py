"""Fit the English edit costs from a list of misspellings: rows of wrong, right and source.

Each pair is aligned. Every group of up to three letters around a difference is counted as an
edit, whose probability is its count over that of its letters in all the right words.
"""

import csv
import math
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from rapidfuzz.distance import Levenshtein

import resources
from foretype.spelling.alphabet import marked
from foretype.spelling.edits import LONGEST_GROUP

# Most pairs are handwritten, by children; typed ones are nearer to what the editor sees.
SOURCE_WEIGHTS = {"birkbeck": 1.0, "wikipedia": 3.0, "aspell": 3.0}
LEAST_WORDS = 2  # an edit must be seen in so many different words, or it is that word's own
PRIOR_COUNT = 15  # shrinks the probability of an edit whose letters are rare


def alignment(right: str, wrong: str) -> list[tuple[str, str]]:
    """Pairs of a letter meant and a letter typed; either may be missing."""
    pairs = []
    for _, i, i_end, j, j_end in Levenshtein.opcodes(right, wrong):
        for k in range(max(i_end - i, j_end - j)):
            pairs.append((right[i:i_end][k : k + 1], wrong[j:j_end][k : k + 1]))
    return pairs


def edits(right: str, wrong: str) -> Iterator[tuple[str, str]]:
    pairs = alignment(right, wrong)
    for start in range(len(pairs)):
        for end in range(start + 1, min(start + LONGEST_GROUP + 1, len(pairs)) + 1):
            meant, typed = ("".join(side) for side in zip(*pairs[start:end], strict=True))
            fits = max(len(meant), len(typed)) <= LONGEST_GROUP and (typed or len(meant) == 1)
            if meant != typed and fits:
                yield meant, typed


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
    lines = [
        f"{meant}\t{typed}\t{-math.log(count / (chances[meant] + PRIOR_COUNT)):.1f}\n"
        for (meant, typed), count in sorted(made.items())
        if len(words[meant, typed]) >= LEAST_WORDS
    ]
    (resources.FOLDER / "languages" / "en-edits.tsv").write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
