"""Decides what a word or a sentence should be. ``Corrector`` is the way in.

Space asks ``autocorrect`` about the last word. The ``proofreader`` cuts finished text into
*passages*, and judges each word by the words on both sides of it:

- A word's *rivals* are the words that it may stand for. Together they make a *choice*.
- A rule proposes a *candidate edit* of any stretch of text.

The n-grams score both, and give a *draft* with questions for the boost. The draft makes the
findings, with the boost's answers or without. Whatever would be changed unasked, by Space or as a
safe fix, must first pass the ``protections``.
"""

from foretype.correct.corrector import Corrector

__all__ = ["Corrector"]
