"""Plain text: wrapped lines, italics, the language, and the formats that are refused."""

import io
import random
import sqlite3
import tarfile
import textwrap
import zipfile

import pytest

from foretype.base.errors import ForetypeError
from foretype_builder.corpus.language import detect_language, language_name
from foretype_builder.recipe import Layout

PARAGRAPHS = [
    "The old gardener walked down to the end of the lane and looked at the row of beans that he "
    "had planted in the spring. He thought that they would be ready before the end of May, and he "
    "said so to his well-meaning wife.",
    "She told him that Mrs Tolby had picked hers on Monday, and that nobody in the village had "
    "ever seen a better crop than that one, which he did not believe at all.",
]


@pytest.mark.parametrize("width", [40, 56, 65, 72, 80, 100])
@pytest.mark.parametrize(("gap", "indent"), [("\n\n", ""), ("\n", "    ")])
def test_wrapped_paragraphs_are_joined(reader, width, gap, indent):
    text = gap.join(textwrap.fill(each, width, initial_indent=indent) for each in PARAGRAPHS * 2)
    wrapped = reader("a.txt", f"The Beans\n\n{text}\n".replace("\n", "\r\n"))
    assert "".join(wrapped.blocks()) == "The Beans\n\n" + gap.join(PARAGRAPHS * 2) + "\n"
    assert wrapped.is_joined
    assert "".join(reader("a.txt", text, layout=Layout.TEXT).blocks()) == text + "\n"


@pytest.mark.parametrize("seed", range(40))
def test_messages_are_never_joined(read, seed):
    chance = random.Random(seed)
    words = " ".join(PARAGRAPHS).lower().replace(".", "").split()
    least, most = chance.choice([(12, 13), (10, 14), (2, 25)])
    lines = [
        " ".join(chance.choices(words, k=chance.randint(least, most)))
        + chance.choice(["", "", ".", "?"] if seed % 2 else [""])
        for _ in range(chance.choice([3, 10, 200]))
    ]
    if seed % 3 == 0:  # as a phone writes some of them
        lines = [line.capitalize() if chance.random() < 0.5 else line for line in lines]
    assert read("a.txt", "\n".join(lines)) == lines


def test_underscores_for_italics_are_dropped_and_others_kept(read):
    kept = "Call my_var, __init__ or @_sam_ at x.org/_a_/b"
    assert read("a.txt", f"I do _not_ like _The Old Lane_, “_ever_.”\n{kept}") == [
        "I do not like The Old Lane, “ever.”",
        kept,
    ]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (PARAGRAPHS[0], "English"),
        ("my novel", "English"),
        ("Patient denies fever, chills, nausea and vomiting", "English"),
        ("Hij was in de tuin, want het is warm. We had er zin in, of zo.", "Dutch"),
        ("Днес ще отидем на разходка в парка, ако не вали.", "Bulgarian"),
        ("Сегодня мы пойдём гулять в парк, если не будет дождя.", "Russian"),
        ("Сьогодні ми підемо гуляти в парк, якщо не буде дощу.", "Ukrainian"),
        ("Heute gehen wir in den Park, wenn es nicht regnet.", "German"),
        ("Tänään menemme puistoon kävelylle, jos ei sada.", "Finnish"),
        ("Täna läheme parki jalutama, kui vihma ei saja.", "Estonian"),
    ],
)
def test_the_language_is_told(text, name):
    assert language_name(detect_language(text)) == name


def zipped(name):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(name, "<a/>")
    return data.getvalue()


def tar():
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w") as archive:
        archive.addfile(tarfile.TarInfo("a.txt"))
    return data.getvalue()


def database():
    connection = sqlite3.connect(":memory:")
    connection.execute("CREATE TABLE notes (text)")
    return connection.serialize()


NOISE = random.Random(0).randbytes(3000)


@pytest.mark.parametrize(
    ("name", "content", "what"),
    [
        ("lm.txt", "\n\\data\\\nngram 1=2\n\n\\1-grams:\n-1.2\tthe\t-0.3\n", "an ARPA language"),
        ("a.xlsx", zipped("xl/workbook.xml"), "an Excel workbook. Save it as CSV"),
        ("a.bin", zipped("xl/workbook.xml"), "an Excel workbook"),
        ("a.pptx", zipped("ppt/slides/1.xml"), "a presentation"),
        ("a.doc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(999), "Word 97"),
        ("a.txt", database(), "an SQLite database"),
        ("a.txt", b"\x89PNG\r\n\x1a\n" + NOISE, "an image"),
        ("a", b"ID3\x03\0\0" + NOISE, "audio"),
        ("a.mp4", b"\0\0\0\x18ftypmp42" + NOISE, "a video"),
        ("a.tar", tar(), "a tar archive"),
        ("a.txt", '<?xml version="1.0"?><notes><n>Hello there</n></notes>', "XML"),
        ("a.txt", "\\documentclass{book}\n", "LaTeX"),
        ("a.ipynb", '{"cells": []}', "Jupyter"),
        ("a.py", "import os\n", "source code"),
        ("a.txt", "the 9000\nof 7000\n", "a count list"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 25 else "",
)
def test_other_formats_are_refused_by_name(read, name, content, what):
    with pytest.raises(ForetypeError, match=f"{name}: It is .*{what}") as refusal:
        read(name, content)
    assert "--" not in refusal.value.for_editor()
