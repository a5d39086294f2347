"""Seeded random actions. ``FORETYPE_SEEDS=5000 pytest -k generated`` makes a long run of them."""

import os
import random

SEEDS = range(int(os.environ.get("FORETYPE_SEEDS", "8")))
START = "Dear 🎉 Zoe\u0308,\n\tthe cat\u00a0sat becuase"

_PIECES = [
    *(
        "teh",
        "becuase",
        "wierd",
        "addr",
        "i",
        "the",
        "tomo",
        "didn’t",
        "e\u0301",
        "🎉",
        "𝒜",
        "שלום",
    ),
    *"      \n.,?'\"()-@1&<",
]
_KEYS = ["Backspace"] * 4 + ["Delete", "Left", "Right", "End", "Esc"]
_HELPED_KEYS = ["Tab", "Backtab", "Undo", "Undo", "Redo"]


def actions(seed, typist, *, helped, count=60):
    """Pairs of a typist's method and its arguments. ``helped`` adds chips and undo."""
    rng = random.Random(seed)
    for _ in range(count):
        dice, size = rng.random(), len(typist.text)
        if dice < 0.5:
            yield from (("type", [character]) for character in rng.choice(_PIECES))
        elif dice < 0.7:
            yield "press", [rng.choice(_KEYS + _HELPED_KEYS * helped)]
        elif dice < 0.76:
            yield "click", [rng.randint(0, size)]
        elif dice < 0.8:
            start = rng.randint(0, size)
            yield "select", [start, min(size, start + rng.randint(1, 9))]
        elif dice < 0.86:
            yield rng.choice(["paste", "compose"]), [rng.choice(_PIECES)]
        elif helped and typist.chips[slot := rng.randrange(3)]:
            yield "take", [slot]


def random_settings(seed):
    rng = random.Random(seed)
    return {
        "autocorrect": rng.choice(["fix", "fix", "offer", "off"]),
        "capitalise": rng.random() < 0.3,
        "backspace_restores": rng.random() < 0.7,
    }


def check_undoing_everything(typist, seed):
    """After any actions, undoing all gives the start, and redoing all gives the end."""
    for action, arguments in actions(seed, typist, helped=True):
        getattr(typist, action)(*arguments)
        words = list(filter(None, typist.chips))
        assert len(set(words)) == len(words)
        assert not typist.failures
    end, steps = typist.text, 0
    while typist.can_undo:
        typist.press("Undo")
        steps += 1
    assert typist.text == START
    assert sum(typist.saved) == 0
    assert typist.session.marks == ()
    for _ in range(steps):
        typist.press("Redo")
    assert typist.text == end
