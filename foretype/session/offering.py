"""Chooses the chips and the pending correction for the text around the caret."""

from collections.abc import Callable
from dataclasses import replace

from foretype.app.settings import Settings
from foretype.predict.document_index import DocumentIndex
from foretype.predictor import Predictor
from foretype.session.chips import Chip, PendingCorrection
from foretype.session.sentences import capitalised, missing_capital
from foretype.session.spans import Span
from foretype.session.surrounding import SurroundingText
from foretype.suggestion import Kind, Suggestion
from foretype.text.tokens import key_of

SPARES = 5  # more suggestions to ask for when the corrections among them will be left out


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
    if settings.autocorrect == "off":
        found = [s for s in suggest(settings.chips + SPARES) if s.kind != Kind.CORRECTION]
    else:
        found = suggest(settings.chips)
    if around.selected and around.selected == around.typed + around.untyped:
        sides = around.before_word, around.selected, around.after
        found = predictor.alternatives(*sides, document=document) + found
    if settings.capitalise and predictor.starts_sentence(around.before_word + around.gap):
        found = [replace(s, text=capitalised(s.text)) for s in found]
    different: dict[str, Chip] = {}
    for suggestion in found:
        different.setdefault(suggestion.text, chip_for(suggestion, around))
    return list(different.values())[: settings.chips]


def with_own_chip(
    chips: list[Chip], count: int, pending: PendingCorrection | None, mark: Span | None
) -> list[Chip]:
    """``chips`` with the pending correction among them, or else a corrected word's typed form."""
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
