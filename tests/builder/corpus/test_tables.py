"""Delimited tables and JSON."""

import csv
import io
import json

import pytest

from foretype.base.errors import ForetypeError
from foretype_builder.corpus import sources
from foretype_builder.corpus.errors import MAX_RECORD
from foretype_builder.corpus.misspellings import misspellings
from foretype_builder.recipe import Layout

TEXTS = [
    "The soup was good, and the bread was warm.",
    '"Never again" is what she said; I don’t agree.',
    "Ok",
    "We met at the café and it was fine.",
]
LABELS = ["ham", "spam", "ham", "ham"]
ROWS = [[str(n), "Mary Jane Smith", LABELS[n], text] for n, text in enumerate(TEXTS)]
HEADER = ["id", "user", "label", "text"]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def unquoted(separator):
    return "".join(f"{a}{separator}{b}\n" for a, b in zip(LABELS, TEXTS, strict=True))


FORMS = {
    "header.csv": written([HEADER, *ROWS]),
    "no-header.csv": written(ROWS),
    "unnamed.txt": written([HEADER, *ROWS]),
    "semicolons.csv": "sep=;\n" + written([HEADER, *ROWS], delimiter=";"),
    "bars.psv": written([HEADER, *ROWS], delimiter="|"),
    "quoted.tsv": written([HEADER, *ROWS], delimiter="\t", quoting=csv.QUOTE_ALL),
    "escaped.csv": written([HEADER, *ROWS], escapechar="\\", doublequote=False, quoting=1),
    "titled.csv": written([["Reviews of May", "", "", ""], [], HEADER, *ROWS, [""] * 4]),
    "twice.csv": written([HEADER, *ROWS[:2], HEADER, *ROWS[2:]]),
    "unknown-names.csv": written([["v1", "v2", "", ""], *([*row[2:], "", ""] for row in ROWS)]),
    "text-first.csv": written([row[3], "Mon Apr 06 22:19:45 PDT 2009", "0"] for row in ROWS),
    "survey.csv": written([["Time", "What did you think of the meal?"], *(r[::3] for r in ROWS)]),
    "one-column.csv": written([["Text"], *([text] for text in TEXTS)]),
    "padded.csv": "id, text\n" + "".join(f"{n}, {written([[t]])}" for n, t in enumerate(TEXTS)),
    "lines.csv": "".join(f"{text}\n" for text in TEXTS),
    "SMSSpamCollection": unquoted("\t"),
    "unquoted.csv": "label,text\n" + unquoted(","),
    "labels-last.txt": "".join(f"{text}\t{n % 2}\n" for n, text in enumerate(TEXTS)),
    "lines.jsonl": "".join(json.dumps(record) + "\n\n" for record in RECORDS),
    "lines.txt": "\n".join(map(json.dumps, RECORDS)),
    "strings.jsonl": "\n".join(map(json.dumps, TEXTS)),
    "nested.jsonl": "\n".join(json.dumps({"post": {"by": "sam", "said": t}}) for t in TEXTS),
    "list.json": json.dumps(RECORDS, indent=2),
    "strings.json": json.dumps(TEXTS),
    "inside.json": json.dumps({"version": 1, "data": RECORDS}),
    "pandas.json": json.dumps({"label": dict(enumerate(LABELS)), "text": dict(enumerate(TEXTS))}),
    "columns.json": json.dumps({"label": LABELS, "text": TEXTS}),
}


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_one_column_of_prose_is_read(read, name, encoding):
    assert read(name, FORMS[name].encode(encoding)) == TEXTS


def test_a_cell_keeps_its_lines_and_loses_its_html(read):
    cells = ["One line.\nAnd the next.", "It was good.<br /><br />Fish &amp; chips, I mean."]
    expected = ["One line.", "And the next.", "It was good.", "Fish & chips, I mean."]
    assert read("a.csv", written([["id", "text"], *enumerate(cells)])) == expected


def test_a_sample_may_end_inside_a_cell(read, monkeypatch):
    monkeypatch.setattr(sources, "HEAD_BYTES", 1000)
    rows = [[n, "He said, go.\n" * 20] for n in range(30)]
    assert read("a.csv", written(rows)) == ["He said, go."] * 600


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl"])
def test_several_columns_of_prose_are_listed_for_the_option(read, name):
    record = {"id": 1, "question": "Where is the key?", "answer": "It is under the mat."}
    content = written([record, record.values()]) if name == "a.csv" else json.dumps(record)
    with pytest.raises(ForetypeError, match=r"question, answer\. Choose with --column") as refusal:
        read(name, content)
    assert "--" not in refusal.value.for_editor()
    assert read(name, content, columns=["Answer"]) == ["It is under the mat."]
    assert read(name, content, columns=["3", "question"]) == [record["answer"], record["question"]]
    with pytest.raises(ForetypeError, match=r"no column body.*id, question, answer"):
        read(name, content, columns=["body"])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "city,size,area\nOslo,1.5,3.2\nRome,2.5,4.4\n", "no column of prose"),
        ("a.csv", "id,text\n" + "1,It is a day.\n" * 600 + '2,"It is open\n3,On.\n', "line 603"),
        ("a.csv", "text,id\n" + "It is a day.,1\n" * 600 + "a,b,c\n", "over 2 cells"),
        ("a.csv", "id,text\n1," + "a " * MAX_RECORD, "limit of 16 MB"),
        ("a.jsonl", '{"text": "It is a day."}\n{"text": "Cut\n', "broken at line 2"),
        ("a.jsonl", '{"ngram": "one of the", "count": 9}\n', "count list in JSON"),
        ("a.json", "[" * 100_000, "broken"),
    ],
    ids=range(7),
)
def test_a_refusal_names_its_cause(read, name, content, message):
    with pytest.raises(ForetypeError, match=message):
        read(name, content)


@pytest.mark.parametrize(
    "text",
    [
        "Hi, how are you?\nYes, I am well.\nWell, that is good.\nNo, it is not.\n",
        "It cost 1,200 pounds.\nThey sold 3,400 of them.\nWe walked 2,000 miles.\n",
        "\tThe first paragraph is indented.\n\tSo is the second.\n\tAnd the third.\n",
        "[Applause] Thank you all.\n{sic} he wrote.\n",
        "Chapter 1\nIt was a dark night.\nChapter 2\nThe sun rose.\n",
        "Dear Sam,\nIt is right, wrong or not, to say so.\nLove,\nJo\n",
        "I have 2\n",
        "Paris, 1999\nIt was hot.\n",
        "Name: Sam\nAge: 30\n",
    ],
)
def test_prose_is_not_taken_for_a_table_or_a_list(read, text):
    assert read("a.txt", text) == text.splitlines()


def test_remarks_beside_ratings_are_not_a_count_list(read):
    assert read("a.csv", "5,Great food and wine\n1,Never again\n")[0] == "Great food and wine"


def test_layout_text_takes_a_table_as_it_stands(read):
    assert read("a.csv", "id,text\n1,Hi\n", layout=Layout.TEXT) == ["id,text", "1,Hi"]


@pytest.mark.parametrize(
    "table",
    [
        "before\twrong\tright\nI will \trecieve\treceive\n\tteh\tthe\n",
        "before,wrong,right\nI will,recieve,receive\n,teh,the\n",
        'A test\n"Right";"id";"Before";"Wrong"\n"receive";1;"I will";"recieve"\nthe;2;;teh\n',
        "correct, typo, context\nreceive, recieve, I will\nthe, teh\n",
    ],
)
def test_misspellings_are_read_in_any_column_order(table):
    rows = misspellings(table.splitlines(), "a.csv")
    assert rows == [("I will ", "recieve", "receive"), ("", "teh", "the")]
