"""The five writers' texts, cut into what a profile learns and what it is then tried on."""

from typing import NamedTuple

from benchmarks.run import Run
from foretype_builder.evaluate import WORD

BLOGGERS = tuple(f"writers/{name}.txt" for name in "abcd")
WRITERS = (*BLOGGERS, "one_writer.txt")

REPORTED_FROM = 0.8  # of a writer's lines; no constant is fitted on those after it
REPORTED_WORDS = 3000


class Trial(NamedTuple):
    """Each line is a document of its own."""

    learned: list[str]
    typed: list[str]


def trial(run: Run, writer: str, share: float, words: int) -> Trial:
    """Learn this share of a writer's lines, and type the next ``words``."""
    lines = run.test_lines(writer)
    cut = int(len(lines) * share)
    end = None if share >= REPORTED_FROM else int(len(lines) * REPORTED_FROM)
    return Trial(lines[:cut], first_words(lines[cut:end], words))


def first_words(lines: list[str], words: int) -> list[str]:
    """The lines, up to so many words in all."""
    kept: list[str] = []
    for line in lines:
        ends = [match.end() for match in WORD.finditer(line)]
        if len(ends) >= words:
            return [*kept, line[: ends[words - 1]]]
        kept.append(line)
        words -= len(ends)
    return kept
