"""Choosing the chips and the pending correction for a place in the text."""

from dataclasses import replace

from foretype.session.adviser import Adviser, capitalised
from foretype.session.chips import PLACES, Chip, Correction
from foretype.session.place import Place
from foretype.session.spans import Span
from foretype.session.surface import Surface
from foretype.settings import Settings
from foretype.suggestion import Kind, Suggestion
from foretype.tokens import key_of

SPARES = 5  # more suggestions to ask for when the corrections among them will be left out


def correction_at(
    place: Place, surface: Surface, adviser: Adviser, settings: Settings
) -> Correction | None:
    """What white space would change, had the last word just been typed."""
    before = place.before
    if place.selected or place.untyped or not before[-1:].strip():
        return None
    fix = adviser.fix(place) if settings.autocorrect == "fix" else None
    capital = None
    if settings.capitalise:
        fixed = before[: fix.start] + fix.text + before[fix.end :] if fix else before
        capital = adviser.capital(fixed)
        if fix and capital and capital.start == fix.start:
            fix = replace(fix, text=capital.text + fix.text[capital.end - fix.start :])
    change = fix or capital
    if change is None:
        return None
    start = place.caret - surface.length(before[change.start :])
    return Correction(start, before[change.start : change.end], change.text, capital=fix is None)


def chip_for(suggestion: Suggestion, place: Place) -> Chip:
    """The chip that puts a suggestion in this place."""
    before = place.before_word
    return Chip(suggestion.text, joins=before[len(before) - suggestion.reach :])


def ranked_chips(
    place: Place,
    adviser: Adviser,
    settings: Settings,
    pending: Correction | None,
    mark: Span | None,
) -> list[Chip]:
    """The chips, best first. A pending correction, or a corrected word's typed form, is one.

    A selected word gets what may have been meant by it, judged by both sides.
    """
    if settings.autocorrect == "off":
        found = [s for s in adviser.suggest(place, PLACES + SPARES) if s.kind != Kind.CORRECTION]
    else:
        found = adviser.suggest(place, PLACES)
    if place.selected and place.selected == place.typed + place.untyped:
        found = adviser.alternatives(place.before_word, place.selected, place.after) + found
    if settings.capitalise and adviser.starts_sentence(place.before_word + place.gap):
        found = [replace(s, text=capitalised(s.text)) if s.text.islower() else s for s in found]
    different: dict[str, Chip] = {}
    for suggestion in found:
        different.setdefault(suggestion.text, chip_for(suggestion, place))
    chips = list(different.values())[:PLACES]
    if pending and not pending.capital:
        keys = [key_of(chip.text) for chip in chips]
        chip = Chip(pending.text, pending=True)
        if key_of(pending.text) in keys:
            chips[keys.index(key_of(pending.text))] = chip
        else:  # punctuation follows the word, and the other chips are about the next one
            chips.insert(0, chip)
    elif mark:
        others = [chip for chip in chips if chip.text != mark.note][: PLACES - 1]
        chips = [*others, Chip(mark.note, restores=mark)]
    return [replace(chip, best=rank == 0) for rank, chip in enumerate(chips[:PLACES])]
