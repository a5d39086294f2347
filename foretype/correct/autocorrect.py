"""What white space changes: a slip of prose, where one word is far likelier than all the others."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import regex
from rapidfuzz.distance import OSA

from foretype.base import fitted
from foretype.base.suggestion import Correction
from foretype.model.schema import Trait
from foretype.predict.context import Mixer, PredictionContext
from foretype.predict.document_index import DocumentIndex
from foretype.predict.ranking import Candidate, Ranking
from foretype.predict.selector import Selector
from foretype.privacy.secrets import ends_protected
from foretype.spelling.listings import listing
from foretype.spelling.shapes import Case, case_of, without_shift_slip
from foretype.text.history import split_typed
from foretype.text.prose import is_in_code, is_like_code, is_prose
from foretype.text.tokens import (
    APOSTROPHES,
    HYPHENS,
    LONGEST_WORD,
    key_of,
    stray_key_word,
    typed_part,
)

LEAST_SHARE = 0.4  # a fix that is less likely than this is not weighed
LISTED_ODDS = 20.0  # for the fix that a list of misspellings gives
USUAL_SLIP_ZIPF = 2.4  # some 200 known misspellings are written so often, "recieve" among them
BLOCKED_DOUBT = 0.01  # a word this likely to be a slip of a blocked one is left alone
FAMILIAR = 1.5e-5  # a frequency; "Febuary" is fixed, but no name is changed to a rarer one
SHORTEST_FIXED = 2
SHORTEST_SHOUTED = 5  # among words in capitals, a shorter one may still be an acronym
SHORTEST_OWN = 6  # a slip of one of the user's own words is fixed from this length
FOREIGN_ZIPF = 1.0  # a word that is so much commoner in another language belongs to it
DRAWN_OUT = "aeiouy"  # one more of these at a word's end may well be meant
NO_DICTIONARY_DOUBT = 1.6  # log-odds; the thresholds were fitted with a dictionary and lists
MOST_LIFT = 4.0  # nats

_CLOSING = regex.compile(r"""(?r)(?:[.,;:!?…)\]}"”“’'»«*_~–—\p{So}\ufe0f]|--)*\Z""")
_JOINER = regex.compile(rf"(?r)(?<=\p{{L}})(?:--|\.\.\.|[…–—/{regex.escape(HYPHENS)}])\Z")
_OPEN_QUOTE = regex.compile(r"(?r)(?<![\p{L}\d.,!?])['‘]\p{L}(?:[^\n'‘’]|\b['’]\b){0,400}\Z")


@dataclass(frozen=True, slots=True)
class Proposal:
    """The likeliest fix of a word, and what decides whether it is sure."""

    candidate: Candidate
    case: Case
    is_unaided: bool  # no word of the sentence comes before it
    misspelt: float  # the log-odds that the word is, whatever its context
    lift: float  # the log of how much likelier than usual the fix is here
    is_usual: bool  # the slip is one of the commonest, and this is its usual fix
    share: float  # the fix's, of all the words that may be meant

    @property
    def is_sure(self) -> bool:
        least = {Case.LOWER: fitted.SURE_MISSPELT, Case.OPENING: fitted.SURE_MISSPELT_OPENING}
        misspelt = self.misspelt + fitted.CONTEXT_WEIGHT * self.lift
        is_clear = self.share >= (
            fitted.SURE_SHARE_UNAIDED if self.is_unaided else fitted.SURE_SHARE
        )
        return (is_clear or self.is_usual) and misspelt >= least.get(
            self.case, fitted.SURE_MISSPELT_CAPITAL
        )


class Autocorrect:
    """Decides what Space does. The boost has no say: with one, more names are taken for slips."""

    def __init__(
        self, mixer: Mixer, rank: Callable[[PredictionContext, str], Ranking], selector: Selector
    ) -> None:
        self._mixer, self._rank, self._selector = mixer, rank, selector
        self._lexicon, self._language = selector.lexicon, selector.model.language
        self._vocabulary = selector.model.vocabulary

    def fix(self, before: str, after: str, document: DocumentIndex | None) -> Correction | None:
        """The change that white space after ``before`` would make."""
        for fix in self._fixes(before, after, document):
            if fix is not None:
                is_kept = document and key_of(before[fix.start : fix.end]) in document.ignored
                is_secret = ends_protected(document.with_heading(before) if document else before)
                is_hidden = is_secret or is_in_code(before[: fix.end])
                return None if is_kept or is_hidden else fix
        return None

    def propose(
        self, context: PredictionContext, word: str, least_share: float = LEAST_SHARE
    ) -> Proposal | None:
        """The fix of a finished word that is no sure slip, if it may be changed at all.

        A fix that no list gives is not weighed unless it has ``least_share``.
        """
        history, key = context.history, key_of(word)
        opens = history.starts_sentence and not context.document.is_name(key)
        if word.isupper() and history.is_shouting and len(word) >= SHORTEST_SHOUTED:
            word, opens = word.capitalize(), True
        if len(key) < SHORTEST_FIXED or self._lexicon.is_plainly_right(word):
            return None
        fix, share = self._likeliest(context, word) or (None, 0.0)
        if fix is None or share < LEAST_SHARE or not self._is_recognisable(key, fix):
            return None
        if not (is_listed := self._is_listed(key, fix.key)) and share < least_share:
            return None
        verdict = self._lexicon.verdict(word, context.document.index, opens_sentence=opens)
        if verdict.is_real or self._lexicon.parted(key) or self._is_foreign(key, context):
            return None
        if self._lexicon.is_term(key):
            return None
        case = case_of(word, opens)
        if not (is_listed or self._may_be_unlisted_slip(key, fix.key, case)):
            return None
        stem = word[:-2] if key.endswith("'s") and fix.key.endswith("'s") else word
        misspelt = self._lexicon.log_odds(stem, opens_sentence=opens)
        misspelt -= 0 if self._lexicon.has_dictionary else NO_DICTIONARY_DOUBT
        if self._is_slip_of_own_word(key, fix.key):
            misspelt = math.inf  # which the lexicon, going by the dictionary, cannot see
        lift = 0.0
        if not history.starts_sentence and (number := self._vocabulary.id(fix.key)) is not None:
            usual = self._vocabulary.unigram.item(number)
            lift = math.log(context.main.probability(number) / usual)
        lift = max(0.0 if is_listed else -MOST_LIFT, min(lift, MOST_LIFT))
        is_usual = is_listed and listing(self._language, key).zipf >= USUAL_SLIP_ZIPF
        return Proposal(fix, case, history.starts_sentence, misspelt, lift, is_usual, share)

    def _fixes(
        self, before: str, after: str, document: DocumentIndex | None
    ) -> Iterator[Correction | None]:
        """The ways of changing the end of ``before``, from the one that comes first."""
        closing = _CLOSING.search(before, max(0, len(before) - LONGEST_WORD))
        end = closing.start() if closing else len(before)
        for name_end in range(len(before), end - 1, -1):  # a name such as "(tm)" ends with a mark
            if rule := self._selector.profile.shortcuts.rule_at_end(before[:name_end]):
                yield Correction(rule.start, name_end, rule.text)
        if word := stray_key_word(before[max(0, end - 2 * LONGEST_WORD) : end]):
            yield self._apostrophe_fix(word, end)
            return
        word = typed_part(before[max(0, end - 2 * LONGEST_WORD) : end])
        start = end - len(word)
        if not 0 < len(word) <= LONGEST_WORD or self._is_clipped(before, start, end):
            return
        joiner = _JOINER.search(before, max(0, start - 4), start)
        first = typed_part(before[: joiner.start()]) if joiner else ""
        if joiner and joiner[0] in HYPHENS and self._lexicon.verdict(f"{first}-{word}").is_real:
            return
        if not joiner or joiner[0] != "/":  # which may be the last part of a path
            yield self._word_fix(before, start, end, after, document)
        if joiner and (joiner[0] not in f"/{HYPHENS}" or self._lexicon.is_plainly_right(word)):
            end = joiner.start()  # no space came after "wierd" in "wierd-looking"
            if not self._lexicon.is_plainly_right(first):
                yield self._word_fix(before, end - len(first), end, after, document)

    def _word_fix(
        self, before: str, start: int, end: int, after: str, document: DocumentIndex | None
    ) -> Correction | None:
        word = before[start:end]
        if self._lacks_capital(before, start, end):
            text = word[0].upper() + word[1:]
        elif self._lexicon.is_plainly_right(word):  # the usual case, which needs no context
            return None
        else:
            context = self._mixer.at(split_typed(before[:end])[0], after, document)
            if (fix := self._sure_fix(context, word)) is None:
                return None
            text = self._selector.text(fix, without_shift_slip(word) or word, context, is_fix=True)
        return Correction(start, end, text) if is_prose(before, start, end) else None

    def _sure_fix(self, context: PredictionContext, word: str) -> Candidate | None:
        history = context.history
        judged = word.lower() if word.isupper() and history.is_shouting else word
        if key := self._lexicon.sure_fix(judged, opens_sentence=history.starts_sentence):
            is_own = self._selector.profile.is_added(key_of(word))
            is_barred = self._selector.profile.is_forgotten(key) or self._language.is_blocked(key)
            if is_own or is_barred or self._is_foreign(key_of(word), context):
                return None
            return Candidate(key, 1.0, 1.0, "model")
        proposal = self.propose(context, word, min(fitted.SURE_SHARE, fitted.SURE_SHARE_UNAIDED))
        return proposal.candidate if proposal and proposal.is_sure else None

    def _likeliest(self, context: PredictionContext, word: str) -> tuple[Candidate, float] | None:
        """The best correction of a finished word, and its share of them all."""
        key = key_of(word)
        others = [c for c in self._rank(context, word).candidates if c.key != key]
        if listed := listing(self._language, key).fix:
            listed = self._selector.preferred(listed)
            others = [
                replace(c, finished=c.finished * LISTED_ODDS) if c.key == listed else c
                for c in others
            ]
        others.sort(key=lambda candidate: candidate.finished, reverse=True)
        total = sum(candidate.finished for candidate in others)
        if not others or others[0].finished <= total / 4:
            return None
        rivals = [candidate for candidate in others if candidate.finished > BLOCKED_DOUBT * total]
        if any(self._language.is_blocked(word) for rival in rivals for word in rival.key.split()):
            return None
        typos = [rival for rival in rivals if self._selector.is_typo(rival.key, context)]
        total -= sum(typo.finished for typo in typos)
        best = next((r for r in rivals if not self._selector.is_barred(r.key, context)), None)
        return (best, best.finished / total) if best and total > 0 else None

    def _is_recognisable(self, key: str, fix: Candidate) -> bool:
        """A fix that moves a space, undoes slang or changes half of the letters is only offered."""
        joined = fix.key.replace(" ", "")
        if fix.reach or (joined != fix.key and joined not in self._language.run_together):
            return False
        is_drawn_out = key == joined + joined[-1] and key[-1] in DRAWN_OUT
        if is_drawn_out or (joined == key + "g" and key.endswith("in")):  # "heyy", "gettin"
            return False
        wrong_letters = OSA.distance(key, joined)
        return wrong_letters == 1 or 0 < wrong_letters < len(key) / 2

    def _is_listed(self, key: str, fix: str) -> bool:
        """Whether the list of misspellings gives that fix, as America or Britain spells it."""
        spellings = (table.get(fix, fix) for table in self._language.respellings.values())
        return listing(self._language, key).fix in spellings

    def _may_be_unlisted_slip(self, key: str, fix: str, case: Case) -> bool:
        """A chosen capital gives way only to a familiar name, and a coined word to a common one."""
        vocabulary, word = self._vocabulary, self._vocabulary.id(fix)
        is_familiar = word is not None and vocabulary.unigram.item(word) >= FAMILIAR
        if case is Case.CAPITAL:
            return is_familiar and word is not None and vocabulary.has(word, Trait.CAPITALS)
        return is_familiar or not self._lexicon.evidence.is_derived(key)

    def _is_slip_of_own_word(self, key: str, fix: str) -> bool:
        """One letter within a long word that the user added. Another ending makes a new form."""
        is_near = len(key) >= SHORTEST_OWN and key[-2:] == fix[-2:] and OSA.distance(key, fix) == 1
        return is_near and self._selector.profile.is_added(fix)

    def _is_foreign(self, key: str, context: PredictionContext) -> bool:
        """Whether ``key`` is a word of another language, and follows one."""
        last = listing(self._language, "".join(context.history.tokens[-1:]).lower())
        is_after_foreign = last.foreign_zipf > last.zipf + FOREIGN_ZIPF and not last.fix
        return is_after_foreign and listing(self._language, key).foreign_zipf > 0

    def _apostrophe_fix(self, word: str, end: int) -> Correction | None:
        """The apostrophe that the key beside it was hit for: "don;t". A digit is only offered."""
        for key in self._lexicon.without_stray_key(word):
            if key.endswith(self._language.clitics) and ";" in word:
                return Correction(end - len(word), end, self._selector.cased(key, word))
        return None

    def _is_clipped(self, before: str, start: int, end: int) -> bool:
        """Whether an apostrophe after the word belongs to it, as in "goin'", and ends no quote."""
        if before[end : end + 1] not in (*APOSTROPHES,):
            return False
        word = before[start:end]
        if any(self._lexicon.is_plainly_right(word + ending) for ending in ("g", "'t")):
            return True
        return not _OPEN_QUOTE.search(before, max(0, end - 500), end)

    def _lacks_capital(self, before: str, start: int, end: int) -> bool:
        """True for "i" and "i'm", but not for the "i" of "(i)", "wi-fi" or "for i in"."""
        word = before[start:end]
        if not word.islower() or key_of(word) not in self._language.capitals:
            return False
        line = before[max(0, start - 200) : start].rpartition("\n")[2]
        if line.endswith((*HYPHENS,)) or before.startswith(")", end):
            return False
        is_after_keyword = "".join(line.split()[-1:]) in self._language.before_variables
        return len(word) > 1 or not (is_after_keyword or is_like_code(line))
