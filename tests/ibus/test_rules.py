"""The session's table of typing rules, on the mirror, with exact, late and missing reports."""

import re

import pytest

from tests.foretype.session.rules import EDITS
from tests.foretype.session.typist import parse
from tests.ibus.program import CHROMIUM, FIREFOX, GTK3, GTK3_LATE, GTK4_LAZY, HOLDING, QT

# Undo and indenting are the program's own, and chips show only after typing.
_EDITOR_ONLY = re.compile(r"<Undo>|<Backtab>|<compose|^\[|<click:\d+>\[")
_EDITOR_RULES = {
    "a list goes on at enter",
    "an empty item ends the list",
    "a marker typed from habit replaces the automatic one",
    "backspace removes an automatic marker",
    "tab indents an item",
    # A program's own erasing is not seen, so a chip there leaves the letters after the caret.
    "a word whose start was erased is still one word",
    "a chip never swallows a word that was separate",
}

# Where the rule is another outside the editor, by script.
ELSEWHERE = {
    "thank <Tab>": "thank \t",  # no word is half typed
    "tomorr[tomorrow]<Esc><Tab>": "tomorrow \t",
    "my ph9ne<Tab>": "my ph9ne\t",  # in a form it may be a code
    "at the m3eting<Tab>": "at the m3eting\t",
    "becuase\n": "becuase\n",
    '"[I]': None,  # no chip is offered before a sentence's first letter
    "tomorr[tomorrow]": "🎉 tomorrow‸ 🎉",  # the caret cannot step over the space
    "at addr, <Backspace>": "at 12 Mill Lane\nLeeds,",  # several lines are never held or deleted
}
_ENTER_COMES_FIRST = {("", "see you tom[tomorrow]\n"): "see you tomorrow \n"}
# What is left where a program allows less. None: the script's chip is not offered.
LESS = {
    GTK3: {},
    GTK4_LAZY: _ENTER_COMES_FIRST,
    QT: _ENTER_COMES_FIRST,
    HOLDING: {
        ("", "at addr[12 Mill Lane\nLeeds]."): "at 12 Mill Lane\nLeeds .",
        ("", "🎉 see you tomo<Esc> rrow[tomorrow]"): None,
        ("🎉 ‸ 🎉", "tomorr[tomorrow]"): "🎉 tomorrow ‸ 🎉",
        # After a click the word may be the end of a longer one.
        ("the ‸cat", "beleived "): "the beleived ‸cat",
        ("one ", "becuase <click:3><Backspace>"): "on‸ becuase ",
        ("𝒜\u00a0", "becuase "): "𝒜\u00a0becuase ",
    },
}


def start_with(program, marked):
    """A field that has shown itself to be for prose, with this text on its second line."""
    program.type("a ").pause().play("<Backspace><Backspace>\n").pause()
    text, caret, _ = parse(marked)
    if text:
        program.paste(text)
        program.click(1 + caret)
    return program.pause()


def outcomes(engine, program, habits):
    """Each row that applies: its start and script, the rule's text, and the program's."""
    rows = (row for rule, table in EDITS.items() if rule not in _EDITOR_RULES for row in table)
    for start, script, expected, *settings in rows:
        if _EDITOR_ONLY.search(script) or start.count("‸") == 2:
            continue
        usual = {"autocorrect": "fix", "capitalise": False, "backspace_restores": True}
        if not (wanted := usual | dict(*settings)).items() <= vars(engine.settings).items():
            engine.change_settings(**wanted)
        try:
            text = play(start_with(program(habits), start), script)
        except AssertionError:
            text = None
        yield start, script, ELSEWHERE.get(script, expected), text


def play(typist, script):
    moved = re.sub(r"(?<=<click:)\d+", lambda number: str(int(number[0]) + 1), script)
    return typist.play(moved).marked[1:]


def name_of(habits):
    return f"{habits.name} {habits.reports}"


@pytest.mark.parametrize("habits", LESS, ids=name_of)
def test_the_typing_rules_hold(engine, program, habits):
    rows, less = outcomes(engine, program, habits), LESS[habits]
    assert [(*row, text) for *row, rule, text in rows if text != less.get((*row,), rule)] == []


@pytest.mark.parametrize("habits", [GTK3_LATE, CHROMIUM, FIREFOX], ids=name_of)
def test_with_nothing_to_delete_by_a_rule_holds_or_is_left_out(engine, program, habits):
    wrong, held = [], 0
    for start, script, rule, text in outcomes(engine, program, habits):
        held += text == rule
        if text is None or text.replace(" ", "") == rule.replace(" ", ""):
            continue  # no such chip, or its space has stayed
        keys = re.sub(r"\[[^]]+\]", "", script)
        if text != play(start_with(program(habits, purpose=8), start), keys):
            wrong.append((start, script, text))
    assert wrong == []
    assert held > 60
