"""Finds missing, extra and wrong small words, wrong word forms, missing commas and run-ons.

``edits`` lists what might be changed at each place in a passage. In ``candidates`` the n-grams keep
the plausible edits. ``checker`` asks the boost about all of those in one question. In ``verdicts``
a logistic model turns the scores into findings, with the boost's answer or without it.
"""

from foretype.correct.grammar.checker import GrammarChecker
from foretype.correct.grammar.verdicts import GrammarDraft

__all__ = ["GrammarChecker", "GrammarDraft"]
