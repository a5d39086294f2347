"""Says in plain words what is wrong at each finding, for the review and the word menu."""

from foretype import Finding, FindingKind
from foretype.base.suggestion import Mistake

OF_KINDS = {
    FindingKind.SPELLING: "This may be misspelt",
    FindingKind.SPACING: "A space may be missing, or one too many",
    FindingKind.SOUND_ALIKE: "This sounds like the word you may mean",
    FindingKind.WRONG_WORD: "A real word, but perhaps not the right one",
    FindingKind.CORRECTION: "This was corrected, perhaps to the wrong word",
    FindingKind.DOUBLED: "The same word twice",
    FindingKind.ARTICLE: "“An” goes before a vowel sound, “a” before others",
    FindingKind.GRAMMAR: "This may be the wrong word or form here",
    FindingKind.PUNCTUATION: "The punctuation may be wrong here",
    FindingKind.CAPITAL: "This needs a capital letter",
    FindingKind.SENTENCE_CAPITAL: "A sentence starts with a capital letter",
}

# "old" is the first word that is marked, and "new" is the first word of the best fix.
_MISSING = "The word “{new}” may be missing here"
_EXTRA = "The word “{old}” may not be needed here"
OF_MISTAKES = {
    Mistake.MISSING_ARTICLE: _MISSING,
    Mistake.MISSING_PREPOSITION: _MISSING,
    Mistake.MISSING_WORD: _MISSING,
    Mistake.EXTRA_ARTICLE: _EXTRA,
    Mistake.EXTRA_PREPOSITION: _EXTRA,
    Mistake.EXTRA_WORD: _EXTRA,
    Mistake.WRONG_PREPOSITION: "People usually write “{new}” here, not “{old}”",
    Mistake.AGREEMENT: "“{old}” may not match who or what it is about",
    Mistake.NUMBER: "The ending may be wrong. Is this about one, or more than one?",
    Mistake.VERB_FORM: "This word may need another form here",
    Mistake.TENSE: "Is this about now, or about the past?",
    Mistake.MISSING_COMMA: "A comma may be missing here",
    Mistake.RUN_ON: "This may be two sentences, with a full stop between them",
}


def explanation(finding: Finding, written: str) -> str:
    """One sentence about a finding whose text is ``written``. It has no full stop."""
    old, new = _first_word(written), _first_word("".join(finding.suggestions[:1]))
    if finding.mistake:
        return OF_MISTAKES[finding.mistake].format(old=old, new=new)
    if finding.kind is FindingKind.GRAMMAR and written.lower().endswith(" of"):
        return "It sounds like “of”, but it is written “have”"
    return OF_KINDS[finding.kind]


def _first_word(text: str) -> str:
    return text.strip().partition(" ")[0]
