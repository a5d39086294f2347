"""The session's table of typing rules, on the mirror, with exact, late and missing reports."""

import re

import pytest

from tests.foretype.session.rules import EDITS
from tests.foretype.session.typist import parse
from tests.ibus.program import CHROMIUM, GTK3, GTK3_LATE, QT

# Undo and indenting are the program's own, and chips show only after typing.
_EDITOR_ONLY = re.compile(r"<Undo>|<Backtab>|<compose|^\[|<click:\d+>\[")

# Where the rule is another outside the editor, by script.
ELSEWHERE = {
    "thank <Tab>": "thank \t",  # no word is half typed
    "tomorr[tomorrow]<Esc><Tab>": "tomorrow \t",
    "my ph9ne<Tab>": "my ph9ne\t",  # in a form it may be a code
    "at the m3eting<Tab>": "at the m3eting\t",
    "becuase\n": "becuase\n",
    "tomorr[tomorrow]": "🎉 tomorrow‸ 🎉",  # the caret cannot step over the space
    "at addr, <Backspace>": "at 12 Mill Lane\nLeeds,",  # several lines are never held or deleted
}
# What is left where a report comes too late or never. None: the script's chip is not offered.
_UNREPORTED = {
    ("", "at addr[12 Mill Lane\nLeeds]."): "at 12 Mill Lane\nLeeds .",
    ("", "🎉 see you tomo<Esc> rrow[tomorrow]"): None,
}
LESS = {
    GTK3: {},
    QT: {("", "see you tom[tomorrow]\n"): "see you tomorrow \n"},
    GTK3_LATE: {
        **_UNREPORTED,
        ("", "becuasee<Backspace> "): "becuase ",
        ("", "wierd,[weird]"): "wierd,",
        ("", "wierd, <Backspace> wierd "): "wierd, weird ",
        ("", "so wierd <Backspace>[wierd]"): "so weird",
        ("", '"[I]'): None,
        ("", '"well, fruit, e.g. pears '): '"well, fruit, e.g. pears ',
    },
    CHROMIUM: {
        **_UNREPORTED,
        ("🎉 ‸ 🎉", "tomorr[tomorrow]"): "🎉 tomorrow ‸ 🎉",
        # After a click the word may be the end of a longer one.
        ("the ‸cat", "beleived "): "the beleived ‸cat",
        ("one ", "becuase <click:3><Backspace>"): "on‸ becuase ",
        ("𝒜\u00a0", "becuase "): "𝒜\u00a0becuase ",
    },
}


def start_with(program, marked):
    """A field that has shown itself to be no password prompt, with this text on its second line."""
    program.type("a").pause().press("Backspace")
    program.type("\n").pause()
    text, caret, _ = parse(marked)
    if text:
        program.paste(text)
        program.click(1 + caret)
    return program.pause()


@pytest.mark.parametrize("habits", LESS, ids=lambda habits: f"{habits.name} {habits.reports}")
def test_the_typing_rules_hold(engine, program, habits):
    wrong = []
    for start, script, expected, *settings in (row for rows in EDITS.values() for row in rows):
        if _EDITOR_ONLY.search(script) or start.count("‸") == 2:
            continue
        usual = {"autocorrect": "fix", "capitalise": False, "backspace_restores": True}
        if not (wanted := usual | dict(*settings)).items() <= vars(engine.settings).items():
            engine.change_settings(**wanted)
        typist = start_with(program(habits), start)
        moved = re.sub(r"(?<=<click:)\d+", lambda number: str(int(number[0]) + 1), script)
        try:
            text = typist.play(moved).marked[1:]
        except AssertionError:
            text = None
        if habits == GTK3_LATE and wanted["capitalise"] and expected[0] != script[0]:
            continue  # a line's first letter goes in at once, and is not reported in time
        if habits == GTK3_LATE and script.startswith("**"):
            continue  # a line of stars looks hidden, so its beginning is lost as context
        if text != LESS[habits].get((start, script), ELSEWHERE.get(script, expected)):
            wrong.append((start, script, text))
    assert wrong == []
