"""Chooses the chips and the pending correction for the text around the caret."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

import regex

from foretype.base.settings import Settings
from foretype.base.spans import Span
from foretype.base.suggestion import Kind, Suggestion
from foretype.predict.document_index import DocumentIndex
from foretype.session.chips import Chip, PendingCorrection
from foretype.session.sentences import capitalised, missing_capital
from foretype.session.surrounding import SurroundingText
from foretype.text.tokens import key_of, typed_part

if TYPE_CHECKING:
    from foretype.predictor import Predictor

SPARES = 5  # more suggestions to ask for when the corrections among them will be left out

_WORD_WITH_DIGIT = regex.compile(r"(?r)\p{L}\d+\p{L}*\Z")


def correction_at(
    around: SurroundingText,
    predictor: Predictor,
    document: DocumentIndex,
    settings: Settings,
    length: Callable[[str], int],
) -> PendingCorrection | None:
    """What white space would change, had the last word just been typed."""
    before, fix = around.before, None
    if around.selected or around.untyped or not before[-1:].strip():
        return None
    if settings.autocorrect == "fix":
        fix = predictor.fix(before, after=around.behind, document=document)
    if fix and settings.capitalise and predictor.starts_sentence(before[: fix.start]):
        fix = replace(fix, text=capitalised(fix.text))
    change = fix or (missing_capital(predictor, before) if settings.capitalise else None)
    if change is None:
        return None
    start, typed = around.caret - length(before[change.start :]), before[change.start : change.end]
    return PendingCorrection(start, typed, change.text, capital=fix is None)


def chip_for(suggestion: Suggestion, around: SurroundingText) -> Chip:
    """The chip that puts a suggestion at the caret."""
    before = around.before_word
    return Chip(suggestion.text, joins=before[len(before) - suggestion.reach :])


def suggested_chips(
    around: SurroundingText,
    predictor: Predictor,
    document: DocumentIndex,
    settings: Settings,
    suggest: Callable[[int], list[Suggestion]],
) -> list[Chip]:
    """The predictor's chips, best first. A selected word gets what may have been meant by it."""
    is_off = settings.autocorrect == "off"
    found = _for_word_with_symbol(around, predictor, document)
    found += suggest(settings.chips + (SPARES if is_off else 0))
    if is_off:
        found = [s for s in found if s.kind != Kind.CORRECTION]
    if around.selected and around.selected == around.typed + around.untyped:
        sides = around.before_word, around.selected, around.after
        found = predictor.alternatives(*sides, document=document) + found
    if settings.capitalise and predictor.starts_sentence(around.before_word + around.gap):
        found = [replace(s, text=capitalised(s.text)) for s in found]
    different: dict[str, Chip] = {}
    for suggestion in found:
        different.setdefault(suggestion.text, chip_for(suggestion, around))
    return list(different.values())[: settings.chips]


def _for_word_with_symbol(
    around: SurroundingText, predictor: Predictor, document: DocumentIndex
) -> list[Suggestion]:
    """What may replace all of "rep9rt", "addr1" or "AT&". Ordinary chips only follow such text."""
    if around.gap != " ":
        return []
    shortcuts = predictor.profile.shortcuts
    is_users_rule = shortcuts.rule_at_end(around.before) or shortcuts.begun_at_end(around.before)
    if not is_users_rule and not _WORD_WITH_DIGIT.search(around.before):
        return []
    found = predictor.suggest(around.before, after=around.behind, document=document)
    letters = len(typed_part(around.before))
    return [replace(each, reach=each.reach + letters) for each in found if each.reach]


def with_own_chip(
    chips: list[Chip], count: int, pending: PendingCorrection | None, mark: Span | None
) -> list[Chip]:
    """Add the session's own chip to the predictor's.

    That is the pending correction, or else the typed form of the corrected word at the caret.
    """
    if pending and not pending.capital:
        own, key = Chip(pending.text, pending=True), key_of(pending.text)
        if any(key_of(chip.text) == key for chip in chips):
            at = [key_of(chip.text) for chip in chips].index(key)
            return [*chips[:at], own, *chips[at + 1 :]]
        return [own, *chips][:count]  # punctuation follows it, and the others are for the next word
    if mark:
        others = [chip for chip in chips if chip.text != mark.note]
        return [*others[: count - 1], Chip(mark.note, restores=mark)]
    return chips
