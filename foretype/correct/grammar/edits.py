"""The edits that might correct a sentence's grammar, whatever the odds of each."""

from collections.abc import Iterator
from typing import NamedTuple

from foretype.base.suggestion import Mistake
from foretype.correct.grammar.small_words import SmallWords
from foretype.correct.words import Word, Words
from foretype.spelling.lexicon import Verdict
from foretype.text.inflections import Inflections, Tag
from foretype.text.tokens import START, is_word

SHORTEST_CHECKED = 4  # tokens; anything shorter is a heading or a note, such as "milk and eggs"
SHORTEST_SENTENCE = 3  # tokens, on either side of a new full stop
SUBJUNCTIVE_REACH = 3  # tokens, as from "if" to "were" in "if the weather were better"

_PRESENT = {Tag.VERB, Tag.PRESENT, Tag.THIRD_PERSON}


class Edit(NamedTuple):
    """Puts ``key`` in place of a passage's tokens ``[first:end]``. An empty key deletes them."""

    mistake: Mistake
    first: int
    end: int
    key: str
    may_start_clause: bool = False  # it is a mark, and a sentence could start after it


class Edits:
    """Lists the edits at each place in a passage."""

    def __init__(self, small_words: SmallWords, inflections: Inflections) -> None:
        self._small, self._inflections = small_words, inflections

    def at(self, words: Words, index: int) -> Iterator[Edit]:
        """Those that start with the word at ``index``, or just before it."""
        word = words.row[index]
        if len(words.row) < SHORTEST_CHECKED:
            return
        if not index:
            if words.passage.opens_sentence and word.text.istitle() and _is_plain(word, index):
                yield from self._of_word(words, index)
            return
        if word.key == "," and self._may_split(words, index + 1):
            yield Edit(Mistake.RUN_ON, index, index + 1, START, may_start_clause=True)
        before = words.row[index - 1]
        if len(word.key) == 1 and before.key in self._small.labels:
            return
        if _is_before_word(words, index - 1) and (before.verdict or not is_word(before.key)):
            yield from self._of_word(words, index)

    def _of_word(self, words: Words, index: int) -> Iterator[Edit]:
        word = words.row[index]
        yield from self._insertions(words, index)
        if _is_plain(word, index) and not words.is_in_compound(word):
            yield from self._replacements(words, index)
            if _is_before_word(words, index):
                yield from self._deletions(word.key, index)

    def _insertions(self, words: Words, index: int) -> Iterator[Edit]:
        small = self._small
        yield from (Edit(Mistake.MISSING_ARTICLE, index, index, key) for key in small.articles)
        if not index or not is_word(words.row[index - 1].key):
            return
        for key in small.prepositions:
            yield Edit(Mistake.MISSING_PREPOSITION, index, index, key)
        yield from (Edit(Mistake.MISSING_WORD, index, index, key) for key in small.often_missing)
        may_split = self._may_split(words, index)
        yield Edit(Mistake.MISSING_COMMA, index, index, ",", may_split)
        if may_split:
            yield Edit(Mistake.RUN_ON, index, index, START, may_split)

    def _may_split(self, words: Words, index: int) -> bool:
        """Whether the word at ``index`` can start a sentence, with enough words on each side."""
        if not SHORTEST_SENTENCE <= index <= len(words.row) - SHORTEST_SENTENCE:
            return False
        is_starter = words.row[index].key in self._small.sentence_starters
        return is_starter and _is_before_word(words, index - 1) and _is_before_word(words, index)

    def _deletions(self, key: str, index: int) -> Iterator[Edit]:
        small = self._small
        if key in small.articles:
            yield Edit(Mistake.EXTRA_ARTICLE, index, index + 1, "")
        elif key in small.all_prepositions:
            yield Edit(Mistake.EXTRA_PREPOSITION, index, index + 1, "")
        elif key in small.often_extra:
            yield Edit(Mistake.EXTRA_WORD, index, index + 1, "")

    def _replacements(self, words: Words, index: int) -> Iterator[Edit]:
        small, key = self._small, words.row[index].key
        before = [word.key for word in words.row[max(0, index - SUBJUNCTIVE_REACH) : index]]
        if key in small.subjunctives and not small.before_subjunctives.isdisjoint(before):
            return
        if key in small.all_prepositions:
            others = dict.fromkeys(small.prepositions, Mistake.WRONG_PREPOSITION)
        else:
            others = self._other_forms(key, before)
            others |= dict.fromkeys(small.agreeing.get(key, ()), Mistake.AGREEMENT)
        for other, mistake in others.items():
            is_to_past = mistake is Mistake.TENSE and Tag.PAST in self._inflections.tags(other)
            if other != key and (not is_to_past or self._is_about_past(words)):
                yield Edit(mistake, index, index + 1, other)

    def _is_about_past(self, words: Words) -> bool:
        """Whether the passage has a past verb or time. Only then can a present tense be wrong."""
        keys = {word.key for word in words.row}
        tags = map(self._inflections.tags, keys)
        has_past_verb = any(Tag.PAST in each and Tag.VERB not in each for each in tags)
        return has_past_verb or not keys.isdisjoint(self._small.past_times)

    def _other_forms(self, key: str, before: list[str]) -> dict[str, Mistake]:
        """The other forms of a noun or verb, each with the mistake that it would correct.

        A form such as "walks" can correct several. The words ``before`` it may tell which.
        """
        others: dict[str, Mistake] = {}
        for paradigm in self._inflections.paradigms(key):
            written = {tag for tag, forms in paradigm.items() if key in forms}
            for tag, (form, *_) in paradigm.items():
                mistake = _mistake(written, tag)
                is_respelling = tag in written and tag is not Tag.PLURAL  # "learnt", "learned"
                if mistake is None or is_respelling:
                    continue
                if form not in others or self._small.governs(before, mistake):
                    others[form] = mistake
        return others


def _mistake(written: set[Tag], meant: Tag) -> Mistake | None:
    """What is wrong with a word that has the ``written`` tags, if another form was ``meant``."""
    if meant in (Tag.ADJECTIVE, Tag.COMPARATIVE, Tag.SUPERLATIVE):
        return None
    if meant in (Tag.SINGULAR, Tag.PLURAL):
        return Mistake.NUMBER
    if meant in _PRESENT and written & _PRESENT:
        return Mistake.AGREEMENT
    if meant is Tag.PAST or (meant is Tag.THIRD_PERSON and Tag.PAST in written):
        return Mistake.TENSE
    return Mistake.VERB_FORM


def _is_plain(word: Word, index: int) -> bool:
    """Whether it is an ordinary word, with no capital but that of a sentence's start."""
    letters = word.text if index else word.text[:1].lower() + word.text[1:]
    return word.verdict is Verdict.RIGHT and letters.islower() and word.text != "I"


def _is_before_word(words: Words, index: int) -> bool:
    """Whether one space and a word of prose follow the token at ``index``."""
    word, later = words.row[index], words.row[index + 1 : index + 2]
    return any(w.verdict and words.passage.text[word.end : w.start] == " " for w in later)
