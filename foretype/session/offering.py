"""Choosing the chips and the pending correction for a place in the text."""

from dataclasses import replace

from foretype.app.settings import Settings
from foretype.session.adviser import Adviser, capitalised
from foretype.session.chips import SLOTS, Chip, PendingCorrection
from foretype.session.spans import Span
from foretype.session.surrounding import SurroundingText
from foretype.session.text_field import TextField
from foretype.suggestion import Kind, Suggestion
from foretype.text.tokens import key_of

SPARES = 5  # more suggestions to ask for when the corrections among them will be left out


def correction_at(
    surrounding: SurroundingText, field: TextField, adviser: Adviser, settings: Settings
) -> PendingCorrection | None:
    """What white space would change, had the last word just been typed."""
    before = surrounding.before
    if surrounding.selected or surrounding.untyped or not before[-1:].strip():
        return None
    fix = adviser.fix(surrounding) if settings.autocorrect == "fix" else None
    capital = None
    if settings.capitalise:
        fixed = before[: fix.start] + fix.text + before[fix.end :] if fix else before
        capital = adviser.capital(fixed)
        if fix and capital and capital.start == fix.start:
            fix = replace(fix, text=capital.text + fix.text[capital.end - fix.start :])
    change = fix or capital
    if change is None:
        return None
    start = surrounding.caret - field.length(before[change.start :])
    return PendingCorrection(
        start, before[change.start : change.end], change.text, capital=fix is None
    )


def chip_for(suggestion: Suggestion, surrounding: SurroundingText) -> Chip:
    """The chip that puts a suggestion in this place."""
    before = surrounding.before_word
    return Chip(suggestion.text, joins=before[len(before) - suggestion.reach :])


def ranked_chips(
    surrounding: SurroundingText,
    adviser: Adviser,
    settings: Settings,
    pending: PendingCorrection | None,
    mark: Span | None,
) -> list[Chip]:
    """The chips, best first. A pending correction, or a corrected word's typed form, is one.

    A selected word gets what may have been meant by it, judged by both sides.
    """
    if settings.autocorrect == "off":
        found = [
            s for s in adviser.suggest(surrounding, SLOTS + SPARES) if s.kind != Kind.CORRECTION
        ]
    else:
        found = adviser.suggest(surrounding, SLOTS)
    if surrounding.selected and surrounding.selected == surrounding.typed + surrounding.untyped:
        found = (
            adviser.alternatives(surrounding.before_word, surrounding.selected, surrounding.after)
            + found
        )
    if settings.capitalise and adviser.starts_sentence(surrounding.before_word + surrounding.gap):
        found = [replace(s, text=capitalised(s.text)) if s.text.islower() else s for s in found]
    different: dict[str, Chip] = {}
    for suggestion in found:
        different.setdefault(suggestion.text, chip_for(suggestion, surrounding))
    chips = list(different.values())[:SLOTS]
    if pending and not pending.capital:
        keys = [key_of(chip.text) for chip in chips]
        chip = Chip(pending.text, pending=True)
        if key_of(pending.text) in keys:
            chips[keys.index(key_of(pending.text))] = chip
        else:  # punctuation follows the word, and the other chips are about the next one
            chips.insert(0, chip)
    elif mark:
        others = [chip for chip in chips if chip.text != mark.note][: SLOTS - 1]
        chips = [*others, Chip(mark.note, restores=mark)]
    return [replace(chip, best=rank == 0) for rank, chip in enumerate(chips[:SLOTS])]
