"""Seeded random keys, after which a program must hold what it would without Foretype."""

import random

from tests.ibus.widget import Widget

_PIECES = ["the", "we", "tomo", "becuase", "I", "é", "🎉", "e\u0301", "•", *'    ,.?("*-1']
_KEYS = ["Backspace"] * 4 + ["\n", "\n", "Left", "Right", "Home", "End", "Delete", "SelectAll"]


def check(program, seed, holds=False):
    """Autocorrect must be off. Unless Foretype ``holds`` words, undo is tried too."""
    chance, plain = random.Random(seed), Widget()
    edit_keys = _KEYS if holds else [*_KEYS, "Undo", "Undo"]
    for _ in range(25):
        dice, keys = chance.random(), []
        if dice < 0.08:
            position = chance.randint(0, len(plain.text))
            plain.select(position)
            program.click(position)
        elif dice < 0.14:
            program.look_away()
        elif dice < 0.3:
            program.pause()
        else:
            for _ in range(chance.randint(1, 5)):
                edits = chance.random() < 0.3
                keys += [chance.choice(edit_keys)] if edits else chance.choice(_PIECES)
        for key in keys:
            plain.press(key)
        for burst in [keys] if dice > 0.7 else [[key] for key in keys]:
            program.burst(burst)
    program.press("End")
    assert program.text == plain.text, f"seed {seed}"
    assert holds or program.is_gtk4 or set(program.signals) <= {"UpdateLookupTable"}, f"seed {seed}"
