"""What Space changes: a typo that nothing protects, where one fix is far likelier than the rest."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import regex

from foretype.base import fitted
from foretype.base.suggestion import CHIPS, Correction
from foretype.correct.protections import Protections, Suspicion
from foretype.predict.context import Mixer, PredictionContext
from foretype.predict.document_index import DocumentIndex
from foretype.predict.ranking import Candidate, Ranking
from foretype.predict.selector import Selector
from foretype.profile.shortcuts import is_inside_sign
from foretype.spelling.listings import listing
from foretype.spelling.shapes import without_shift_slip
from foretype.text.history import split_typed
from foretype.text.tokens import HYPHENS, LONGEST_WORD, key_of, stray_key_word, typed_part

LEAST_SHARE = 0.4  # a fix with less of the probability than this is never applied
NEGLIGIBLE_SHARE = 0.01  # a candidate with less is ignored, to save the time of judging it
LEAST_RAW_SHARE = 0.25  # the top candidate needs more, before misspelt candidates are discounted
LISTED_ODDS = 20.0  # multiplies the score of the fix that a list of misspellings gives
USUAL_SLIP_ZIPF = 2.4  # some 200 known misspellings are written so often, "recieve" among them

_CLOSING = regex.compile(r"""(?r)(?:[.,;:!?…)\]}"”“’'»«*_~–—\p{So}\ufe0f]|--)*\Z""")
_JOINER = regex.compile(rf"(?r)(?<=\p{{L}})(?:--|\.\.\.|[…–—/{regex.escape(HYPHENS)}])\Z")


@dataclass(frozen=True, slots=True)
class Proposal:
    """The likeliest fix of a word, and what decides whether Space applies it."""

    candidate: Candidate
    suspicion: Suspicion
    share: float  # the fix's probability, among all the words that may be meant
    is_unaided: bool  # the word opens its sentence, so there is no context to help
    is_usual: bool  # the typo is one of the commonest, and this is its usual fix

    @property
    def is_sure(self) -> bool:
        """Whether the word is surely misspelt, and this is surely the word meant."""
        least_share = fitted.SURE_SHARE_UNAIDED if self.is_unaided else fitted.SURE_SHARE
        return self.suspicion.is_beyond_doubt and (self.share >= least_share or self.is_usual)


class Autocorrect:
    """Decides what Space does. The boost is not used, since it would have more names corrected."""

    def __init__(
        self,
        mixer: Mixer,
        selector: Selector,
        protections: Protections,
        rank: Callable[[PredictionContext, str, int], Ranking],
    ) -> None:
        self._mixer, self._selector, self._rank = mixer, selector, rank
        self._protections = protections
        self._lexicon, self._language = selector.lexicon, selector.model.language

    def fix(self, before: str, after: str, document: DocumentIndex | None) -> Correction | None:
        """The change that white space after ``before`` would make."""
        fix = next(filter(None, self._fixes(before, after, document)), None)
        if fix is None or self._protections.ends_verbatim(before[: fix.end], document):
            return None
        is_ignored = document and key_of(before[fix.start : fix.end]) in document.ignored
        return None if is_ignored else fix

    def propose(
        self, context: PredictionContext, word: str, least_share: float = LEAST_SHARE
    ) -> Proposal | None:
        """The likeliest fix of a finished word, unless the protections rule it out.

        A fix that no list of misspellings gives must have ``least_share`` of the probability.
        Most have less, and so the protections, which take longer, are not asked about them.
        """
        key, history = key_of(word), context.history
        if self._lexicon.is_plainly_right(word):
            return None
        fix, share = self._likeliest(context, word) or (None, 0.0)
        if fix is None or fix.reach:  # a fix that reaches into the word before is only offered
            return None
        is_listed = self._protections.is_listed(key, fix.key)
        if share < (LEAST_SHARE if is_listed else least_share):
            return None
        document = context.document
        suspicion = self._protections.suspicion(
            word, fix.key, history, document.index, is_name=document.is_name(key)
        )
        if suspicion is None:
            return None
        is_usual = is_listed and listing(self._language, key).zipf >= USUAL_SLIP_ZIPF
        return Proposal(fix, suspicion, share, history.starts_sentence, is_usual)

    def _fixes(
        self, before: str, after: str, document: DocumentIndex | None
    ) -> Iterator[Correction | None]:
        """The ways of changing the end of ``before``, in their order of precedence."""
        closing = _CLOSING.search(before, max(0, len(before) - LONGEST_WORD))
        end = closing.start() if closing else len(before)
        # The user's own rules come first. A rule's name may end with a mark, as "(tm)" does.
        for name_end in range(len(before), end - 1, -1):
            rule = self._selector.profile.shortcuts.rule_at_end(before[:name_end])
            if rule and not is_inside_sign(before, name_end):
                yield Correction(rule.start, name_end, rule.text)
        tail = before[max(0, end - 2 * LONGEST_WORD) : end]
        if word := stray_key_word(tail):
            yield self._apostrophe_fix(word, end)
            return
        word = typed_part(tail)
        start = end - len(word)
        if not 0 < len(word) <= LONGEST_WORD:
            return
        if late := self._lexicon.late_apostrophe(before, start, end):
            if not self._protections.covers(before, start, end + 1, document):
                yield Correction(
                    start, end + 1, self._selector.cased(late, before[start : end + 1])
                )
            return
        for first, last in self._words_to_judge(before, start, end):
            yield self._word_fix(before, first, last, after, document)

    def _words_to_judge(self, before: str, start: int, end: int) -> Iterator[tuple[int, int]]:
        """The range of the last word, and then that of a word joined to it by a dash or a slash.

        In "wierd—and", no Space followed "wierd", so it has not been judged yet.
        """
        joiner = _JOINER.search(before, max(0, start - 4), start)
        if joiner is None:
            yield start, end
            return
        first, last = typed_part(before[: joiner.start()]), before[start:end]
        is_hyphen = joiner[0] in HYPHENS
        if is_hyphen and self._lexicon.verdict(f"{first}-{last}").is_real:
            return
        yield start, end
        is_new_compound = is_hyphen and not self._lexicon.is_plainly_right(last)
        if not (is_new_compound or self._lexicon.is_plainly_right(first)):
            yield joiner.start() - len(first), joiner.start()

    def _word_fix(
        self, before: str, start: int, end: int, after: str, document: DocumentIndex | None
    ) -> Correction | None:
        word, protections = before[start:end], self._protections
        lacks_capital = word.islower() and key_of(word) in self._language.capitals
        if lacks_capital and not protections.may_be_symbol(before, start, end):
            text = word[0].upper() + word[1:]
        elif self._lexicon.is_plainly_right(word):  # the usual case, which needs no context
            return None
        else:
            context = self._mixer.at(split_typed(before[:end])[0], after, document)
            if (fix := self._sure_fix(context, word)) is None:
                return None
            text = self._selector.text(fix, without_shift_slip(word) or word, context, is_fix=True)
        if protections.covers(before, start, end, document):
            return None
        return Correction(start, end, text)

    def _sure_fix(self, context: PredictionContext, word: str) -> Candidate | None:
        if key := self._protections.known_fix(word, context.history):
            return Candidate(key, 1.0, 1.0, "model")
        proposal = self.propose(context, word, min(fitted.SURE_SHARE, fitted.SURE_SHARE_UNAIDED))
        return proposal.candidate if proposal and proposal.is_sure else None

    def _likeliest(self, context: PredictionContext, word: str) -> tuple[Candidate, float] | None:
        """The best correction of a finished word, and its share of the probability of them all."""
        candidates = self._corrections(context, word)
        total = sum(candidate.finished for candidate in candidates)
        if not candidates or candidates[0].finished <= LEAST_RAW_SHARE * total:
            return None
        likely = [each for each in candidates if each.finished > NEGLIGIBLE_SHARE * total]
        total -= sum(each.finished for each in likely if self._selector.is_typo(each.key, context))
        allowed = (each for each in likely if not self._selector.is_barred(each.key, context))
        best = next(allowed, None)
        return (best, best.finished / total) if best and total > 0 else None

    def _corrections(self, context: PredictionContext, word: str) -> list[Candidate]:
        """The other words that a finished word may stand for, the likeliest first."""
        key = key_of(word)
        listed = self._selector.preferred(listing(self._language, key).fix)
        candidates = [
            replace(each, finished=each.finished * LISTED_ODDS) if each.key == listed else each
            for each in self._rank(context, word, CHIPS).candidates
            if each.key != key
        ]
        return sorted(candidates, key=lambda candidate: candidate.finished, reverse=True)

    def _apostrophe_fix(self, word: str, end: int) -> Correction | None:
        """The fix for a semicolon that was hit for the apostrophe beside it: "don;t"."""
        for key in self._lexicon.without_stray_key(word):
            if key.endswith(self._language.clitics) and ";" in word:
                return Correction(end - len(word), end, self._selector.cased(key, word))
        return None
