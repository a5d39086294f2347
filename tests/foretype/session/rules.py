"""The typing rules as tables. The session alone and the real widget must both follow them.

A row is the text to start from, a script (see typist.py), the text that results, and any settings.
"""

import pytest

OFFER = {"autocorrect": "offer"}
OFF = {"autocorrect": "off"}
CAPITALS = {"capitalise": True}
NO_RESTORE = {"backspace_restores": False}

EDITS = {
    "tab takes the best chip": [
        ("", "see you tomorr<Tab>", "see you tomorrow "),
        ("", "thank <Tab>", "thank you "),
    ],
    "tab is a tab": [
        ("", "<Tab>", "\t"),
        ("one\n  ", "<Tab><Tab>", "one\n  \t\t"),
        ("", "name<Esc><Tab>", "name\t"),
        ("", "tomorr[tomorrow]<Esc><Tab>", "tomorrow\t"),
    ],
    "tab indents a selection": [
        ("a ‸big‸ cat", "<Tab>", "\ta ‸big‸ cat"),
        ("o‸ne\ntwo\n‸three", "<Tab>", "\to‸ne\n\ttwo\n‸three"),
        ("\to‸ne\n      two\nthr‸ee", "<Backtab>", "o‸ne\n  two\nthr‸ee"),
    ],
    "a list goes on at enter": [
        ("", "- milk\neggs", "- milk\n- eggs"),
        ("  * 🎉 milk", "\n", "  * 🎉 milk\n  * "),
        ("9. one", "\ntwo\n", "9. one\n10. two\n11. "),
        ("1)\tone", "\n", "1)\tone\n2)\t"),
        ("- one‸two", "\n", "- one\n- ‸two"),
        ("", "- see you tomorr<Tab>\n", "- see you tomorrow\n- "),
        ("", "- so becuase\n", "- so because\n- "),
        ("- milk", "\n<Undo>", "- milk"),
    ],
    "an empty item ends the list": [
        ("- milk", "\n\nbye", "- milk\nbye"),
        ("1. one", "\n<Tab>\n", "1. one\n"),
        ("1. one\n2. ", "\n", "1. one\n"),
    ],
    "a marker typed from habit replaces the automatic one": [
        ("- milk", "\n- eggs\n- tea", "- milk\n- eggs\n- tea"),
        ("1. one", "\n2. two\n7) seven\n", "1. one\n2. two\n7) seven\n8) "),
        ("1. one", "\n3<Backspace>2. two", "1. one\n2. two"),
        ("1. one", "\n<Tab>- two", "1. one\n\t- two"),
        ("- milk", "\n  - fresh", "- milk\n  - fresh"),
        ("- milk", "\n* * *\n", "- milk\n* * *\n"),
        ("- milk", "\n2 eggs - or 3. ", "- milk\n- 2 eggs - or 3. "),
    ],
    "backspace removes an automatic marker": [
        ("10. one", "\n<Backspace>", "10. one\n"),
        ("", "- so becuase\n<Backspace>", "- so because\n"),
        ("", "- so becuase\n<Backspace><Backspace>", "- so becuase"),
        ("", "10. <Backspace>", "10."),
    ],
    "tab indents an item": [
        ("", "- <Tab>milk\n", "\t- milk\n\t- "),
        ("- milk", "\n<Tab><Backtab>", "- milk\n- "),
    ],
    "this is no list": [
        ("1984. It rained.", "\n", "1984. It rained.\n"),
        ("3.5 litres", "\n", "3.5 litres\n"),
        ("-5 degrees", "\n", "-5 degrees\n"),
        ("-- ", "\n", "-- \n"),
        ("*very* good", "\n", "*very* good\n"),
        ("42. ", "\n", "42. \n"),
        ("‸- milk", "\n", "\n‸- milk"),
        ("", "- - -\n", "- - -\n"),
    ],
    "digits are text": [("", "1 2 3 a1", "1 2 3 a1")],
    "a chip replaces the whole word": [
        ("a calx‸ndar here", "[calendar]", "a calendar ‸here"),
        ("a calx‸ndar, here", "[calendar]", "a calendar‸, here"),
        ("a calx‸ndar\nhere", "[calendar]", "a calendar ‸\nhere"),
        ('"a calx‸ndar" here', "[calendar]", '"a calendar‸" here'),
        ("a ‸calxndar‸ here", "[calendar]", "a calendar ‸here"),
    ],
    "at a word's start a chip inserts": [
        ("thank ‸all", "[you]", "thank you ‸all"),
        ("the ‸cat", "beautif[beautiful]", "the beautiful ‸cat"),
        ("the ‸cat", "beleived ", "the believed ‸cat"),
    ],
    "a word whose start was erased is still one word": [
        ("on Mon‸day.", "<Backspace><Backspace><Backspace>tomor[tomorrow]", "on tomorrow‸."),
        ("on ‸Monday.", "<Delete><Delete><Delete>tomor[tomorrow]", "on tomorrow‸."),
        ("a big ‸cat", "<Backspace>" * 4 + "beautif[beautiful]", "a beautiful ‸cat"),
        ("a ‸big cat", "<Delete>" * 4 + "beautif[beautiful]", "a beautiful ‸cat"),
        ("the ‸cat", "x<Backspace>beautif[beautiful]", "the beautiful ‸cat"),
    ],
    "a chip never swallows a word that was separate": [
        ("a ‸cat", "beautif[beautiful]<Undo>[beautiful]", "a beautiful ‸cat"),
        ("a ‸cat", "beautif<click:4><click:9>[beautiful]", "a beautiful ‸cat"),
        ("a beauty ‸cat", "<Backspace><Backspace>if[beautiful]", "a beautiful ‸cat"),
        ("a beaut‸y cat", "<Delete><Delete>if[beautiful]", "a beautiful ‸cat"),
    ],
    "the editor's space gives way": [
        ("", "see you tom[tomorrow]?", "see you tomorrow?"),
        ("", "see you tom[tomorrow]...", "see you tomorrow..."),
        ("", "(see you tom[tomorrow])", "(see you tomorrow)"),
        ("", "see you tom[tomorrow]\n", "see you tomorrow\n"),
        ("", "see you tom[tomorrow]'s", "see you tomorrow's"),
        ("", '"see you tom[tomorrow]"', '"see you tomorrow"'),
        ("", "see you tom[tomorrow]-ish", "see you tomorrow-ish"),
        ("a calx‸ndar here", "[calendar],", "a calendar, ‸here"),
    ],
    "the space gives way to any closing mark": [
        *(
            ("", f"see {mark}you tom[tomorrow]{mark} ok", f"see {mark}you tomorrow{mark} ok")
            for mark in ("**", "*", "_", "__", "`", "~~", "***")
        ),
        ("", "see you tom[tomorrow]—ok", "see you tomorrow—ok"),
        ("", "see you tom[tomorrow]–ok", "see you tomorrow–ok"),
        ("", "see you tom[tomorrow]— ok", "see you tomorrow — ok"),
        ("", "see you tom[tomorrow]**now**", "see you tomorrow **now**"),
        ("", "*see* you tom[tomorrow]*now*", "*see* you tomorrow *now*"),
        ("", "* see you tom[tomorrow]*now*", "* see you tomorrow *now*"),
        ("", "a_b 2*3 you tom[tomorrow]_x", "a_b 2*3 you tomorrow _x"),
        ("**see you tom‸** ok", "[tomorrow]", "**see you tomorrow‸** ok"),
        ("", "thank **[you]", "thank **you "),
        ("", "**thank**[you]", "**thank** you "),
    ],
    "a digit that was hit for a letter": [
        ("", "my ph9ne<Tab>", "my phone "),
        ("", "at the m3eting<Tab>", "at the meeting "),
        ("", "my ph9ne ", "my ph9ne "),
    ],
    "a dead key's mark is typed like any other": [
        ("", 'so <compose:">becuase<compose:"> ', 'so "because" '),
    ],
    "other spaces stay": [
        ("", "see you ?", "see you ?"),
        ("", "see you tom[tomorrow] ?", "see you tomorrow ?"),
        ("", "see you tom[tomorrow] then", "see you tomorrow then"),
        ("", "see you tom[tomorrow]  then", "see you tomorrow  then"),
        ("", "see you tom[tomorrow](", "see you tomorrow ("),
        ("", 'see you tom[tomorrow]"', 'see you tomorrow "'),
        ("", "see you tom[tomorrow]- or", "see you tomorrow - or"),
        ("", "see you tom[tomorrow]<Left><Right>?", "see you tomorrow ?"),
        ("a calx‸ndar here", "[calendar] ", "a calendar ‸here"),
    ],
    "a chip brings the space that it needs": [
        ("", "Thanks,[I]", "Thanks, I "),
        ("", "a follow-[up]", "a follow-up "),
        ("", "a follow-u[up]", "a follow-up "),
        ("", '"[I]', '"I '),
        ("", "on the 4th[of]", "on the 4th of "),
        ("", "he said 'I want'[to]", "he said 'I want' to "),
        ("", "I didn'[didn't]", "I didn't "),
    ],
    "endings can be added": [("", "we wal[walk]<Backspace>ed", "we walked")],
    "space keeps the case of valid words": [
        ("", "the Bill is in may ", "the Bill is in may "),
        ("", "so i think i'm ", "so I think I'm "),
    ],
    "moving drops what was pending": [
        ("one two ", "gard<click:3><Backspace>", "on‸ two gard"),
        ("one ", "becuase <click:3><Backspace>", "on‸ because "),
        ("", "becuase <Left><Right><Backspace>", "because"),
        ("", "becuase<Left><Right> ", "becuase "),
    ],
    "a sure slip is fixed": [
        ("", "becuase ", "because "),
        ("", "Recieve ", "Receive "),
        ("", "I didnt ", "I didn't "),
        ("", "becuase\n", "because\n"),
        ("", "so (becuase), ", "so (because), "),
        ("", "becuasee<Backspace> ", "because "),
    ],
    "an unsure one is only offered": [
        ("", "my fone ", "my fone "),
        ("", "my fone[phone]", "my phone "),
    ],
    "spaces missed or mistyped": [
        ("", "well thankyou[thank you]", "well thank you "),
        ("", "I will seebyou[see you]", "I will see you "),
        ("", "🎉 see you tomo<Esc> rrow[tomorrow]", "🎉 see you tomorrow "),
    ],
    "a valid word is never swapped": [
        ("", "a tin of ", "a tin of "),
        ("", "she felt ill ", "she felt ill "),
        ("", "I cant say wether ", "I cant say wether "),
        ("", "over their in the corner ", "over their in the corner "),
    ],
    "what is not prose is left alone": [
        ("", text, text)
        for text in (
            "notes.txt 10:30 mp3 snake_case #tag ",
            "jhon.smith@exmaple.com ",
            "becuase.txt recieve@home #becuase @becuase becuase_x ",
            "https://exmaple.com/becuase ",
            "I didn't ",
        )
    ],
    "names and acronyms": [("", text, text) for text in ("with Marlowe ", "NHTSA ", "fyi ")],
    "blocked words are not turned into others": [
        ("", text, text) for text in ("oh shit ", "oh fuck ", "the fukcing ")
    ],
    "backspace restores what was typed": [
        ("", "becuase <Backspace>", "becuase"),
        ("", "becuase\n<Backspace>", "becuase"),
        ("", "wierd, <Backspace>", "wierd,"),
        ("", "becuase <Backspace><Backspace>", "becuas"),
        ("", "becuase a<Backspace><Backspace>", "because"),
        ("", "becuase <Backspace>", "because", NO_RESTORE),
    ],
    "a pending correction can be taken or kept": [
        ("", "becuase[because]", "because "),
        ("", "wierd,[weird]", "weird, "),
        ("", "becuase<Esc> ", "becuase "),
        ("", "wierd,<Esc> ", "wierd, "),
    ],
    "undo takes back one chip or correction": [
        ("", "see you tom[tomorrow]<Undo>", "see you tom"),
        ("", "thank [you]<Undo>", "thank "),
        ("", "thank [you]all<Undo>", "thank you "),
        ("", "thank [you]all<Undo><Undo>", "thank "),
        ("", "thank [you][for]<Undo>", "thank you "),
        ("", "so becuase <Undo>", "so becuase "),
        ("", "so becuase it<Undo>", "so because "),
        ("", "one two three<Undo>", "one two "),
        ("one", "<paste: two>s<Undo>", "one two"),
        ("", "one<paste: two><Undo>", "one"),
    ],
    "once refused, not again": [
        ("", "becuase <Backspace> and becuase ", "becuase and becuase "),
        ("", "becuase <Undo>and Becuase ", "becuase and Becuase "),
        ("", "becuase<Esc> and becuase ", "becuase and becuase "),
        ("", "so i <Undo>and i ", "so i and i "),
        ("", "wierd, <Backspace> wierd ", "wierd, wierd "),
        ("", "so wierd " + "<Backspace>" * 5 + "ierd ", "so wierd ", NO_RESTORE),
    ],
    "undoing one's own typing refuses nothing": [
        ("", "so becuase <Undo><Undo>becuase ", "so because "),
        ("", "so becuase <Undo><Redo><End>becuase ", "so because because "),
    ],
    "the typed form is a chip later": [
        ("", "so wierd to me<click:5>[wierd]<End> wierd ", "so wierd to me wierd "),
        ("", "so wierd to<click:0>oh <click:11>[wierd]", "oh so wierd ‸to"),
        ("", "so wierd <Backspace>[wierd]", "so wierd ", NO_RESTORE),
    ],
    "wide characters": [
        ("", "🎉🎉 teh ", "🎉🎉 the "),
        ("", "🎉🎉 teh <Backspace>", "🎉🎉 teh"),
        ("🎉 ‸ 🎉", "tomorr[tomorrow]", "🎉 tomorrow ‸🎉"),
        ("", "cafe\u0301 becuase ", "cafe\u0301 because "),
        ("", "I didn’t recieve ", "I didn’t receive "),
        ("𝒜\u00a0", "becuase ", "𝒜\u00a0because "),
    ],
    "only typing is corrected": [
        ("", "<paste:becuase> ", "becuase "),
        ("", "<paste:becuase>, ", "becuase, "),
        ("", "<paste:becua>se ", "becuase "),
        ("", "<paste:becuase >", "becuase "),
        ("becuase", " ", "becuase "),
        ("becuasex", "<Backspace> ", "becuase "),
        ("", "<compose:becuase> ", "becuase "),
        ("", "<compose:becuase >", "becuase "),
        ("becuase‸it", " ", "becuase ‸it"),
    ],
    "autocorrect settings": [
        ("", "becuase i ", "becuase i ", OFFER),
        ("", "becuase[because]", "because ", OFFER),
        ("", "becuase i addr ", "becuase i addr ", OFF),
    ],
    "sentence capitals": [
        ("", "so it is. we go ", "so it is. we go "),
        ("", "so it is. we go\nnow ", "So it is. We go\nNow ", CAPITALS),
        ("", '"well, fruit, e.g. pears ', '"Well, fruit, e.g. pears ', CAPITALS),
        ("", "becuase ", "Because ", CAPITALS),
        ("", "tomorr[Tomorrow]", "Tomorrow ", CAPITALS),
        ("", "iPhone ", "iPhone ", CAPITALS),
        ("", "www.example.org ", "www.example.org ", CAPITALS),
        ("", "so <Backspace> it is. so ", "so it is. So ", CAPITALS),
        ("", "so ", "So ", CAPITALS | OFF),
    ],
    "own rules": [
        ("", "at addr ", "at 12 Mill Lane\nLeeds "),
        ("", "at addr, <Backspace>", "at addr,"),
        ("", "at addr <Undo>", "at addr "),
        ("", "at addr[12 Mill Lane\nLeeds].", "at 12 Mill Lane\nLeeds."),
        ("", "one fo us ", "one of us "),
        ("", "omw now ", "On my way now ", CAPITALS),
        ("", "one fo <Backspace> fo ", "one fo fo "),
    ],
}

# What the user typed and still has, which is what may be learned.
KEPT = {
    "typed": [
        ("", "one two", "one two"),
        ("", "see you tom[tomorrow]", "see you tomorrow"),
        ("", "so becuase it", "so because it"),
        ("", "<compose:héllo> there", "héllo there"),
        ("🎉 ‸ old", "new 🎉 words", "new 🎉 words"),
        ("the ‸.", "end", "end"),
    ],
    "opened or pasted": [
        ("old text ", "", ""),
        ("old ", "new <paste:pasted >more", "new\nmore"),
        ("old words", "<Backspace><Backspace><Undo>", ""),
    ],
    "deleted or undone": [
        ("", "one two<Backspace><Backspace><Backspace>", "one"),
        ("", "one two three<click:4><Delete><Delete><Delete><Delete>", "one three"),
        ("", "one two<Undo>", "one"),
    ],
    "brought back": [
        ("", "one two<Undo><Redo>", "one two"),
        ("", "one two<Backspace><Undo>", "one two"),
        ("", "so becuase <Undo>it", "so becuase it"),
    ],
}


def rows(table):
    """A table as pytest parameters: start, script, expected, settings."""
    return [
        pytest.param(*row[:3], row[3] if row[3:] else {}, id=f"{kind} {number}")
        for kind, examples in table.items()
        for number, row in enumerate(examples, 1)
    ]
