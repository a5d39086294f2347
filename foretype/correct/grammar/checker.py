"""Reads a passage's grammar with the n-grams, and makes its one question for the boost."""

from collections.abc import Collection

from foretype.base.questions import Rewording, SentenceQuestion
from foretype.base.suggestion import FindingKind, Mistake
from foretype.correct.choices import Features
from foretype.correct.grammar.candidates import Candidate, NgramScorer
from foretype.correct.grammar.edits import Edit, Edits
from foretype.correct.grammar.small_words import SmallWords
from foretype.correct.grammar.verdicts import GrammarDraft, kind_of
from foretype.correct.scoring import Steps
from foretype.correct.words import BOOST_AFTER, Word, Words
from foretype.predict.context import Mixer
from foretype.spelling.lexicon import DocumentWords
from foretype.text.inflections import Tag, inflections_of
from foretype.text.tokens import START

INTRODUCTION = 3  # tokens; a comma so early in a sentence ends a phrase such as "In my opinion"


class GrammarChecker:
    """It finds nothing in a language that has no list of small words."""

    def __init__(self, mixer: Mixer, language_code: str) -> None:
        self._mixer = mixer
        self._small = SmallWords(language_code)
        self._inflections = inflections_of(language_code)
        self._edits = Edits(self._small, self._inflections)

    def read(
        self, words: Words, document: DocumentWords, unchecked: Collection[FindingKind]
    ) -> Steps[GrammarDraft]:
        """Make the draft in short steps. The misspelt words must have their likely fixes."""
        scorer = NgramScorer(self._mixer, words)
        found: list[Candidate] = []
        for index in range(words.ready if self._small.are_known else 0):
            edits = self._edits.at(words, index)
            wanted = [edit for edit in edits if kind_of(edit.mistake) not in unchecked]
            for candidate in scorer.candidates(wanted):
                if candidate and words.may_edit(candidate.start, candidate.end, document):
                    found.append(candidate)
                yield
        clues = [self._clues(words, candidate.edit) for candidate in found]
        return GrammarDraft(found, clues, _question(words, found) if found else None)

    def _clues(self, words: Words, edit: Edit) -> Features:
        """What speaks for or against an edit, apart from how probable it makes the text."""
        small, row, passage = self._small, words.row, words.passage
        before = [word.key for word in row[: edit.first]]
        neighbours = row[max(1, edit.first - 1) : edit.end + 1]
        was_misspelt = passage.was_misspelt or bool(passage.corrected)
        clues = {
            "any_slip": was_misspelt or any(word.is_misspelt for word in row),
            "first_word": not before,
            "no_full_stop": row[-1].key != START and not passage.is_growing,
            "beside_name": any(_is_name(word) for word in neighbours),
            "double_comparative": self._is_double_comparative(words, edit),
            "past_after_auxiliary": self._is_past_after_auxiliary(words, edit, before),
            "governed": small.governs(before, edit.mistake),
        }
        if edit.mistake in (Mistake.MISSING_COMMA, Mistake.RUN_ON):
            next_key = row[edit.end].key
            is_dependent = before[0] in small.subordinators and "," not in before
            is_early = len(before) <= INTRODUCTION
            of_mark = {
                "early": is_early,
                "ends_dependent_clause": is_dependent and edit.may_start_clause,
                "before_subject": next_key in small.subjects and not (is_dependent or is_early),
                "before_connective": next_key in small.connectives,
                "for_comma": edit.end > edit.first,
            }
            clues |= {f"{edit.mistake} {name}": holds for name, holds in of_mark.items()}
        return {name: 1.0 for name, holds in clues.items() if holds}

    def _is_past_after_auxiliary(self, words: Words, edit: Edit, before: list[str]) -> bool:
        """Whether the edit gives the right form to the verb of "has wrote" or "didn't went"."""
        needed = self._small.form_after(before)
        if needed is None or edit.mistake is not Mistake.VERB_FORM:
            return False
        old, new = map(self._inflections.tags, (words.row[edit.first].key, edit.key))
        return Tag.PAST in old and needed in new - old

    def _is_double_comparative(self, words: Words, edit: Edit) -> bool:
        """Whether the edit deletes the first word of "more safer"."""
        if edit.key or words.row[edit.first].key != self._small.comparative:
            return False
        return Tag.COMPARATIVE in self._inflections.tags(words.row[edit.end].key)


def _is_name(word: Word) -> bool:
    """Whether a word within a sentence has a capital, and is not "I" or "I'm"."""
    return word.text[0].isupper() and len(word.key.partition("'")[0]) > 1


def _question(words: Words, candidates: list[Candidate]) -> SentenceQuestion:
    """The boost reads the passage with its misspellings corrected, which moves the positions."""

    def moved(position: int) -> int:
        return len(words.corrected(0, position))

    rewordings = []
    for each in candidates:
        last = words.row[: each.edit.end + BOOST_AFTER][-1]
        start, end, stop = map(moved, (each.start, each.end, last.end))
        rewordings.append(Rewording(start, end, each.text, stop, each.least_lead))
    return SentenceQuestion(words.corrected(0, len(words.passage.text)), tuple(rewordings))
