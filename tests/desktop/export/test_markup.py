"""What counts as Markdown, and what must stay as it was typed."""

import random

import pytest

from foretype_desktop.export.markup import paragraphs


def shown(text):
    """Each paragraph, with [b ], [i ] and [bi ] round its styled text."""
    lines = []
    for paragraph in paragraphs(text):
        line = f"H{paragraph.heading} " if paragraph.heading else ""
        if paragraph.item:
            line = f"L{paragraph.depth}{paragraph.marker} "
        for run in paragraph.runs:
            style = "b" * run.bold + "i" * run.italic
            line += f"[{style} {run.text}]" if style else run.text
        lines.append(line)
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# One\n###### Six ##\n## C#", "H1 One\nH6 Six\nH2 C#"),
        ("Title\n=====\n\nPart\n---\ntext", "H1 Title\n\nH2 Part\ntext"),
        ("a **big** *red* _old_ __tin__ box", "a [b big] [i red] [i old] [b tin] box"),
        ("***both***, **one *and* two**.", "[bi both], [b one ][bi and][b  two]."),
        ("**Name:** Jo (*see* “*Emma*”)", "[b Name:] Jo ([i see] “[i Emma]”)"),
        (
            "*Emma*'s end—*not*—a *well*-made non-*stop*",
            "[i Emma]'s end—[i not]—a [i well]-made non-[i stop]",
        ),
        ('**"Stop!"** *(aside)* **50%** **£5**', '[b "Stop!"] [i (aside)] [b 50%] [b £5]'),
        ("*Malus*/*Pyrus*, *Acer*-*Betula*", "[i Malus]/[i Pyrus], [i Acer]-[i Betula]"),
        ("**2 * 3** and *snake_case*", "[b 2 * 3] and [i snake_case]"),
        ("- a\n  - b\n\t\t1) c\n* *d*\n+ 30", "L0• a\nL1• b\nL21) c\nL0• [i d]\nL0+ 30"),
        ("- 2 eggs\n- a\n1. 5 + 3", "L0• 2 eggs\nL0• a\nL01. 5 + 3"),
        ("3. a\n3. b\n\n7. c", "L03. a\nL03. b\n\nL07. c"),
        ("a\u2028b\x01\udc80\n", "a\nb\ufffd\ufffd"),
    ],
)
def test_markdown_becomes_real(text, expected):
    assert shown(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "12 Mill Lane\nLeeds\n\n\n  LS1  4AB  \n\tUK",
        "Dear <name>, <b>x</b> &amp; &copy; <jo@example.org>",
        "2 * 3 * 4, 2*3*4, 2**3 + 4**5, a*(b+c)*d",
        "- 5 + 3 = -2\n  120\n- 45\n* 3\n- 2x + y\n- £4.50",
        "f**k and s**t, f*** and s***",
        "src/**/*.py, a/*/b, /* x */ and /*y*/",
        "a 5* hotel, an A* grade*",
        "*.txt and *.md, (*) and (*)",
        "jo_bloggs_1@example.org https://example.org/_a_/b?c=*d* __init__.py",
        "Name: ________ Date: ___ Age: __",
        r"C:\new\*.* \*star\* \\host",
        "[a link](x.html) ![a](b.png) ~~old~~ `*code*` > quote",
        "#1 fan\n#hashtag\n#\n####### seven",
        "1984. It rained.\n007. Bond\n3.5 litres\n-5 degrees\n1.\n- ",
        "* * *\n\n---\n\nThe end.\n---\n\n12\n----",
        "```\n# code\n- *x*\n```",
        '"quotes" -- (c) ... **open',
    ],
)
def test_all_else_stays_as_typed(text):
    assert shown(text) == text


def test_only_marks_are_ever_dropped():
    chance = random.Random(1)
    pieces = ["*", "**", "_", " ", " ", "a", "12", ".", "(", ")", "`", "\\", "<", "&", "é", "\t"]
    for _ in range(2000):
        line = "x" + "".join(chance.choices(pieces, k=12))
        (paragraph,) = paragraphs(line)
        letters = "".join(run.text for run in paragraph.runs)
        assert [c for c in letters if c not in "*_"] == [c for c in line if c not in "*_"]
