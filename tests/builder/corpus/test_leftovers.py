"""Code, markup and other leftovers are not words, and the prose around them is not lost."""

import textwrap

import pytest

from foretype_builder.corpus import sources

FIRST = "I went to the shop this morning."
SECOND = "We are going to visit my sister."
TIMES = "00:00:01,000 --> 00:00:02,000"

FILES = {
    "dos.txt": f"{FIRST}\r\n{SECOND}\r\n\x1a",
    "dos.csv": f'id,text\r\n1,{FIRST}\r\n2,"{SECOND}"\x1a',
    "dos.json": f'["{FIRST}",\r\n"{SECOND}"]\r\n\x1a',
    "spaced.srt": f"1\n{TIMES}\n{FIRST}\n \n2\n{TIMES}\n{SECOND}\n",
    "tight.srt": f"1\n{TIMES}\n{FIRST}\n2\n{TIMES}\n{SECOND}\n",
    "double.srt": f"1\n\n{TIMES}\n\n{FIRST}\n\n\n2\n\n{TIMES}\n\n{SECOND}\n",
    "hidden.rtf": rf"{{\rtf1 {FIRST} \v secret\v0\par {SECOND}}}",
    "deleted.rtf": rf"{{\rtf1 \deleted old \{{\plain {FIRST}\par{{\v a {{b}} {{\v0 {SECOND}}}}}}}",
    "a.Rmd": f"---\ntitle: A\n---\n\n{FIRST}`r n`\n\n```{{r}}\nlibrary(x)\n```\n\n{SECOND}\n",
    "a.qmd": f"::: {{.callout-note}}\n{FIRST}\n:::\n\n$$\nx = y\n$$\n\n# {SECOND} {{#sec-a}}\n",
    "a.mdx": f"import {{ Chart }} from './chart'\nexport const a = {{\n  b: 1\n}}\n\n{FIRST}\n\n"
    f"<Chart data={{[1, 2]}} />\n\n{SECOND}\n",
    "a.md": f"{FIRST}\n\n```js\nexport const a = 1\n```\n\n{SECOND}\n",
    "br.txt": f"{FIRST}<br /><BR>We are <i>going</i> to visit&#32;my sister.",
    "wiki_00": f'<doc id="1" url=""> \n{FIRST}\n</doc>\n<doc id="2" title="B">\n{SECOND}\n</doc>',
    "tweets.csv": f"source,text\nTwitter for iPhone,{FIRST}\nTwitter for Android,{SECOND}\n",
    "labels.csv": f"mood,said\nvery glad indeed,{FIRST}\nvery glad indeed,{SECOND}\n",
}


@pytest.mark.parametrize("name", FILES)
def test_only_the_prose_is_read(read, name):
    assert [line.strip() for line in read(name, FILES[name])] == [FIRST, SECOND]


def test_a_json_object_with_a_count_of_messages_gives_its_sentence(read):
    assert read("a.json", f'{{"messages": 3, "note": "{FIRST}"}}') == [FIRST]


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_prose_that_only_looks_like_code_is_kept(read, name):
    lines = ["If a < b and b > c, R&D; is next.", "import duties are what we call 'tax'"]
    assert read(name, "\n\n".join(lines)) == lines


@pytest.mark.parametrize("is_evaluating", [False, True])
def test_a_letter_is_not_a_table_of_misspellings(read, is_evaluating):
    lines = ["Dear Sam,", "Right, wrong, whatever.", "We move on Monday, and I hope you can come."]
    assert read("a.txt", "\n".join(lines), takes_misspellings=is_evaluating) == lines


def test_double_spaced_lines_are_joined_but_spaced_sentences_are_not(read):
    paragraph = "We are going to visit my sister at the weekend, and then we will go home. " * 3
    spaced = "\n\n".join([textwrap.fill(paragraph, 50)] * 2).replace("\n", "\n\n")
    assert read("a.txt", spaced) == [paragraph.strip()] * 2
    assert read("a.txt", "\n\n".join([FIRST, SECOND] * 5)) == [FIRST, SECOND] * 5


@pytest.mark.parametrize(
    ("name", "start", "is_guessed"),
    [
        ("a.md", "", True),
        ("a.html", "<p>", True),
        ("a.html", '<meta charset="windows-1252">', False),
        ("a.eml", "From: me@example.org\nSubject: Tea\n\n", True),
        ("a.eml", "From: me@example.org\nContent-Type: text/plain; charset=latin1\n\n", False),
    ],
)
def test_an_encoding_is_a_guess_unless_it_is_declared(reader, name, start, is_guessed):
    file = reader(name, f"{start}We met at the café.".encode("cp1252"))
    assert "".join(file.blocks()) == "We met at the café.\n"
    assert file.guessed_encoding == ("cp1252" if is_guessed else None)


@pytest.mark.parametrize(("encoding", "guess"), [("cp1252", "utf_8"), ("utf-8", None)])
def test_a_stray_byte_past_the_sample_makes_utf_8_a_guess(reader, monkeypatch, encoding, guess):
    monkeypatch.setattr(sources, "HEAD_BYTES", 100)
    file = reader("a.txt", (f"{FIRST}\n" * 9 + "We met at the café.\n" * 99).encode(encoding))
    assert "".join(file.blocks()).count("We met") == 99
    assert file.guessed_encoding == guess
