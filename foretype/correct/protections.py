"""What Foretype never changes unasked. Space and the safe fixes must both pass these tests.

A word is protected by its *place*: it is in code, a secret, an address or another language. Or it
is protected by *what it is*: a name, a term, slang or any other word that may well be meant.
"""

import math
from dataclasses import dataclass

import regex
from rapidfuzz.distance import OSA

from foretype.base import fitted
from foretype.model.schema import Trait
from foretype.predict.document_index import DocumentIndex
from foretype.predict.selector import Selector
from foretype.predict.tracker import ContextTracker
from foretype.privacy.secrets import ends_protected
from foretype.spelling.language_id import DOUBTFUL, LanguageIdentifier
from foretype.spelling.lexicon import DocumentWords
from foretype.spelling.listings import folded, listing
from foretype.spelling.shapes import Case, case_of, is_in_quotation
from foretype.text.history import History
from foretype.text.prose import is_in_code, is_like_code, is_prose
from foretype.text.tokens import APOSTROPHES, HYPHENS, START, key_of, untyped_part

BLOCKED_DOUBT = 0.01  # a word that is this likely to be a slip of a blocked one is left alone
FAMILIAR = 1.5e-5  # a frequency; "Febuary" is fixed, but no name is changed to a rarer one
SHORTEST_FIXED = 2  # letters
SHORTEST_SHOUTED = 5  # among words in capitals, a shorter one may still be an acronym
SHORTEST_OWN = 6  # a slip of one of the user's own words is fixed from this length
SHORTEST_TERM = 4  # with an ending, a shorter term is like too many slips
FOREIGN_ZIPF = 1.0  # a word that is so much commoner in another language belongs to it
NO_DICTIONARY_DOUBT = 1.6  # log-odds; the thresholds were fitted with a dictionary and lists
MOST_LIFT = 4.0  # nats
CODE_COLUMNS = 100  # a line of a program is seldom longer, while a paragraph is

# A line that is indented, and starts as neither a sentence nor a list item; or has an assignment,
# a brace or a call.
_CODE_LINE = regex.compile(
    r"^(?:\ {4}|\ *\t)\s*+(?!\p{L}[.)]\ )[\p{Ll}_$\#/]|\w\ ?[-+*]?=\ ?\S|[{}]|\w\((?!e?s\))"
)


def is_in_code_line(text: str, position: int) -> bool:
    """Whether a position is in a line that looks like a program's, though no backticks mark it."""
    line = text[max(0, position - CODE_COLUMNS) : position + 1].rpartition("\n")[2]
    return len(line) <= CODE_COLUMNS and _CODE_LINE.search(line) is not None


@dataclass(frozen=True, slots=True)
class Suspicion:
    """The evidence that a word is a misspelling of one certain word."""

    case: Case
    misspelt: float  # the log-odds that the word is misspelt, whatever its context
    lift: float  # the log of how much likelier than usual the other word is here

    @property
    def is_beyond_doubt(self) -> bool:
        """A word with a capital may be a name, so it needs more evidence."""
        thresholds = {Case.LOWER: fitted.SURE_MISSPELT, Case.OPENING: fitted.SURE_MISSPELT_OPENING}
        threshold = thresholds.get(self.case, fitted.SURE_MISSPELT_CAPITAL)
        return self.misspelt + fitted.CONTEXT_WEIGHT * self.lift >= threshold


class Protections:
    """Each test looks only at the word and the text before it, which is all that Space can see."""

    def __init__(self, selector: Selector, tracker: ContextTracker) -> None:
        self._selector, self._tracker = selector, tracker
        self._model, self._lexicon = selector.model, selector.lexicon
        self._language, self._vocabulary = selector.model.language, selector.model.vocabulary
        self.languages = LanguageIdentifier(self._lexicon)

    # The word's place

    def covers(self, text: str, start: int, end: int, document: DocumentWords | None) -> bool:
        """Whether ``text[start:end]`` was kept by the user, or is not prose in this language."""
        if document and key_of(text[start:end]) in document.ignored:
            return True
        if not is_prose(text, start, end) or self.is_clipped(text, start, end):
            return True
        if self._may_be_in_path(text, start, end):
            return True
        may_be_foreign = self.languages.other_language_at(text[:end], least=DOUBTFUL)
        return bool(may_be_foreign) or is_in_code_line(text, start)

    def ends_verbatim(self, before: str, document: DocumentIndex | None) -> bool:
        """Whether ``before`` ends in code or a secret, where even a user's rule does not apply."""
        with_heading = document.with_heading(before) if document else before
        return ends_protected(with_heading) or is_in_code(before)

    def is_clipped(self, text: str, start: int, end: int) -> bool:
        """Whether an apostrophe after the word belongs to it, as in "goin'", and ends no quote."""
        if not text.startswith((*APOSTROPHES,), end):
            return False
        word = text[start:end]
        if any(map(self._lexicon.is_plainly_right, self._lexicon.forms.unclipped(word))):
            return True
        return not is_in_quotation(text, end)

    def may_be_symbol(self, text: str, start: int, end: int) -> bool:
        """Whether a word such as "i" may be a numeral or a variable: "(i)", "wi-fi", "for i in"."""
        line = text[max(0, start - 2 * CODE_COLUMNS) : start].rpartition("\n")[2]
        if line.endswith((*HYPHENS,)) or text.startswith(")", end):
            return True
        is_after_keyword = "".join(line.split()[-1:]) in self._language.before_variables
        return end - start == 1 and (is_after_keyword or is_like_code(line))

    def _may_be_in_path(self, text: str, start: int, end: int) -> bool:
        """Whether a slash comes before the word, or after it and before an unknown word."""
        if text.endswith("/", 0, start):
            return True
        following = untyped_part(text[end + 1 :]) if text.startswith("/", end) else ""
        return bool(following) and not self._lexicon.is_plainly_right(following)

    # The word itself

    def allows(self, before: str, word: str, fix: str, document: DocumentWords) -> bool:
        """Whether ``word``, after ``before``, may be changed to the key ``fix`` unasked."""
        history = self._tracker.read(before, self._language.tokeniser.spellings(before))
        if self.known_fix(word, history) == fix:
            return True
        is_name = document.is_name(key_of(word))
        suspicion = self.suspicion(word, fix, history, document, is_name=is_name)
        return suspicion is not None and suspicion.is_beyond_doubt

    def known_fix(self, word: str, history: History) -> str | None:
        """The key meant, if ``word`` is a slip in any context ("teh") and may be changed here."""
        profile, key = self._selector.profile, key_of(word)
        judged = word.lower() if word.isupper() and history.is_shouting else word
        fix = self._lexicon.sure_fix(judged, opens_sentence=history.starts_sentence)
        if fix is None or profile.is_added(key):
            return None
        if self._is_in_foreign_phrase(key, history) and not self._follows_own_word(history):
            return None
        return None if profile.is_forgotten(fix) or self._language.is_blocked(fix) else fix

    def suspicion(
        self,
        word: str,
        fix: str,
        history: History,
        document: DocumentWords,
        *,
        is_name: bool,
    ) -> Suspicion | None:
        """The evidence that ``word`` stands for the key ``fix``; None if no evidence would do.

        ``is_name`` says that the document gives the word a capital within a sentence.
        """
        key, opens = key_of(word), history.starts_sentence and not is_name
        if word.isupper() and history.is_shouting and len(word) >= SHORTEST_SHOUTED:
            word, opens = word.capitalize(), True
        if len(key) < SHORTEST_FIXED or not self._is_recognisable(key, fix):
            return None
        if self._lexicon.verdict(word, document, opens_sentence=opens).is_real:
            return None
        if self._may_be_meant(key, history) or self._may_be_blocked(key, history):
            return None
        case, is_listed = case_of(word, opens), self.is_listed(key, fix)
        if folded(fix) == key and self._follows_name(history):
            return None  # the second part of a Latin name has no accent: "Erica arborea"
        if case is Case.CAPITAL and fix in self._language.stop_words:
            return None  # "Thier" within a sentence is a name, since "their" would have no capital
        if not (is_listed or self._may_be_unlisted_slip(key, fix, case)):
            return None
        least_lift = 0.0 if is_listed else -MOST_LIFT
        lift = max(least_lift, min(self._lift(fix, history), MOST_LIFT))
        return Suspicion(case, self._misspelt(word, fix, opens), lift)

    def is_listed(self, key: str, fix: str) -> bool:
        """Whether the list of misspellings gives that fix, as America or Britain spells it."""
        spellings = (table.get(fix, fix) for table in self._language.respellings.values())
        return listing(self._language, key).fix in spellings

    def _is_recognisable(self, key: str, fix: str) -> bool:
        """A fix that moves a space, undoes slang or changes half of the letters is only offered."""
        joined = fix.replace(" ", "")
        if joined != fix and joined not in self._language.run_together:
            return False
        if self._lexicon.forms.is_informal(key, joined):
            return False
        if self._language.is_tolerated(key, fix):
            return False
        if self._language.accents and self.is_listed(key, fix):  # "deja" lacks only its accents
            return True
        wrong_letters = OSA.distance(key, joined)
        if "'" in key:  # "shouldnt've" is two letters from "should've", which says the opposite
            return wrong_letters == 1
        return wrong_letters == 1 or 0 < wrong_letters < len(key) / 2

    def _may_be_meant(self, key: str, history: History) -> bool:
        """Whether it is two words, a term, a foreign word, or a form such as "thinked"."""
        lexicon = self._lexicon
        if lexicon.parted(key) or lexicon.is_term(key) or lexicon.forms.irregular(key):
            return True
        return self._is_form_of_term(key) or self._is_in_foreign_phrase(key, history)

    def _is_form_of_term(self, key: str) -> bool:
        """Whether it is a term of computing with an "s" added, as in "it mmaps the file"."""
        stem, lexicon = key.removesuffix("s"), self._lexicon
        if len(stem) < SHORTEST_TERM or listing(self._language, key).fix:
            return False
        return lexicon.is_term(stem) and not lexicon.is_headword(stem)

    def _may_be_blocked(self, key: str, history: History) -> bool:
        """Whether ``key`` may be a slip of a blocked word, which must not become another word."""
        slips = self._selector.speller.slips(key)
        scores = self._model.next_word(history.words).of(slips.ids) * slips.whole
        likely = slips.ids[scores > BLOCKED_DOUBT * scores.sum()]
        return any(map(self._language.is_blocked, self._vocabulary.keys.take(likely)))

    def _may_be_unlisted_slip(self, key: str, fix: str, case: Case) -> bool:
        """A chosen capital gives way only to a familiar name, and a coined word to a common one."""
        vocabulary, word = self._vocabulary, self._vocabulary.id(fix)
        is_familiar = word is not None and vocabulary.unigram.item(word) >= FAMILIAR
        if case is Case.CAPITAL:
            return is_familiar and word is not None and vocabulary.has(word, Trait.CAPITALS)
        return is_familiar or not self._lexicon.evidence.is_derived(key)

    def _is_in_foreign_phrase(self, key: str, history: History) -> bool:
        """Whether ``key`` is a word of another language, and follows one: "guten morgen"."""
        last = listing(self._language, "".join(history.tokens[-1:]).lower())
        is_after_foreign = last.foreign_zipf > last.zipf + FOREIGN_ZIPF and not last.fix
        return is_after_foreign and listing(self._language, key).foreign_zipf > 0

    def _follows_name(self, history: History) -> bool:
        """Whether the last word has a capital that neither its place nor German's rule explains."""
        earlier, last = (START, START, *history.tokens)[-2:]
        if not last.istitle() or self._language.has_capital_nouns:
            return False
        return earlier != START or not self._lexicon.is_everyday(key_of(last))

    def _follows_own_word(self, history: History) -> bool:
        """Whether the last word is in the dictionary, or is a name within the sentence.

        "met" and "cat" are commoner in Dutch and Romanian, but "I met teh" is English.
        """
        earlier, last = (START, START, *history.tokens)[-2:]
        return (last.istitle() and earlier != START) or self._lexicon.is_plainly_right(last)

    def _misspelt(self, word: str, fix: str, opens_sentence: bool) -> float:
        """The log-odds that ``word`` is misspelt, whatever its context."""
        key = key_of(word)
        if self._is_slip_of_own_word(key, fix):
            return math.inf  # the lexicon goes by the dictionary, so it cannot see this
        stem = word[:-2] if key.endswith("'s") and fix.endswith("'s") else word
        log_odds = self._lexicon.log_odds(stem, opens_sentence=opens_sentence)
        return log_odds if self._lexicon.has_dictionary else log_odds - NO_DICTIONARY_DOUBT

    def _is_slip_of_own_word(self, key: str, fix: str) -> bool:
        """Whether one letter is wrong within a long word that the user added.

        A change in the last two letters does not count, since it may make another form.
        """
        is_near = len(key) >= SHORTEST_OWN and key[-2:] == fix[-2:] and OSA.distance(key, fix) == 1
        return is_near and self._selector.profile.is_added(fix)

    def _lift(self, key: str, history: History) -> float:
        """log P(key | history) / P(key). The start of a sentence says too little to count."""
        word = self._vocabulary.id(key)
        if word is None or history.starts_sentence:
            return 0.0
        here = self._model.next_word(history.words).probability(word)
        return math.log(here / self._vocabulary.unigram.item(word))
