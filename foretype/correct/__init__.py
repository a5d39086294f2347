"""Finds the mistakes in finished text, judging each word by the words on both sides of it.

The text is cut into *passages*. In each, the *rules* match patterns, and each word that has
*rivals* is a *choice* between them and itself. The n-grams weigh the rivals, and give a *draft*
with questions for the boost. The draft makes the findings, with the boost's answers or without.
"""

from foretype.correct.draft import Draft, Question
from foretype.correct.passages import Passage
from foretype.correct.proofreader import Proofreader
from foretype.correct.words import NGRAMS_AFTER

__all__ = ["NGRAMS_AFTER", "Draft", "Passage", "Proofreader", "Question"]
