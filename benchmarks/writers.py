"""The writers' texts, cut into what a profile learns and what it is then tried on."""

from typing import NamedTuple

from benchmarks.run import Run
from foretype_builder.evaluate import WORD

BLOGGERS = tuple(f"writers/{name}.txt" for name in "abcd")
SENDERS = tuple(f"senders/{name}.txt" for name in "abcd")  # of mail at work

REPORTED_FROM = 0.8  # of a writer's lines; no constant is fitted on those after it
REPORTED_WORDS = 3000
REPORTED_MAIL_WORDS, WORDS_OF_A_MAIL = 1500, 400


class Trial(NamedTuple):
    """Each line is a document of its own."""

    learned: list[str]
    typed: list[str]


def trial(run: Run, writer: str, share: float, words: int, of_each: int = 0) -> Trial:
    """Learn this share of the lines, and type the next ``words``: at most ``of_each`` in a line."""
    lines = run.test_lines(writer)
    cut = int(len(lines) * share)
    end = None if share >= REPORTED_FROM else int(len(lines) * REPORTED_FROM)
    typed = [first_words([line], of_each or words)[0] for line in lines[cut:end]]
    return Trial(lines[:cut], first_words(typed, words))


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
