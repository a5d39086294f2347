import csv

import pytest

from foretype.base.errors import ForetypeError
from foretype.profile import Entry, Status
from foretype.profile.word_list import read_entries, write_entries

ENTRIES = [
    Entry(Status.RULE, "=>", 0, "⇒"),
    Entry(Status.RULE, "addr", 0, '3 Mill Lane, "Rear"\n Tolby; £5'),
    Entry(Status.RULE, "addr1", 0, "4 Mill Lane"),
    Entry(Status.RULE, "sum", 0, "=1+1"),
    Entry(Status.RULE, "tis", 0, "'tis"),
    Entry(Status.RULE, "pad", 0, "  indented "),
    Entry(Status.ADDED, "Zoë"),
    Entry(Status.FORGOTTEN, "thank you"),
    Entry(Status.LEARNED, "Zorblax", 3),
]


def read(tmp_path, data):
    (tmp_path / "words").write_bytes(data)
    return read_entries(tmp_path / "words")


def test_an_export_comes_back_whole_and_holds_no_formula(tmp_path, profile):
    write_entries(ENTRIES, file := tmp_path / "words.csv")
    with file.open(encoding="utf-8-sig", newline="") as stream:
        assert not any(cell.startswith("=") for row in csv.reader(stream) for cell in row)
    for _ in range(2):
        assert profile.put(read_entries(file)[0]) == []
        assert profile.entries() == ENTRIES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "café\r\n\r\n Tolby ",
        "My words\nWord;Status\ncafé;Added\n;\nTolby;added\n",
        '"status"\t"word"\radded\tcafé\radded\tTolby\r',
    ],
)
def test_lists_are_read_as_people_save_them(tmp_path, text, encoding):
    expected = [Entry(Status.ADDED, "café"), Entry(Status.ADDED, "Tolby")]
    assert read(tmp_path, text.encode(encoding)) == (expected, [])


def test_bad_lines_are_named(tmp_path):
    data = b"status,word,uses\nadded,fine\nliked,x\nadded,two words\nlearned,x,1.5\nrule,x\n"
    entries, skipped = read(tmp_path, data)
    assert entries == [Entry(Status.ADDED, "fine")]
    assert [line[:6] for line in skipped] == ["Line 3", "Line 4", "Line 5", "Line 6"]


@pytest.mark.parametrize("data", [b"", bytes(range(256)), b"Just a sentence."])
def test_a_file_without_words_is_refused(tmp_path, data):
    with pytest.raises(ForetypeError, match=r"no words|not a text file"):
        read(tmp_path, data)


def test_an_unclosed_quotation_swallows_no_lines(tmp_path):
    with pytest.raises(ForetypeError, match="quotation mark"):
        read(tmp_path, b'status,word,uses,replacement\nrule,x,,"open\nadded,fine\n')


def test_an_imported_slip_is_not_learned(profile):
    slip = Entry(Status.LEARNED, "definately", 50)
    assert profile.put([slip]) == [slip]
    assert profile.entries() == []


@pytest.mark.parametrize("uses", ["1200", "1,200", "1.200", "1\u202f200", "1200.0"])
def test_uses_are_read_as_spreadsheets_write_them(tmp_path, uses):
    data = f"status;word;uses\nlearned;otter;{uses}\n".encode("utf-8-sig")
    assert read(tmp_path, data) == ([Entry(Status.LEARNED, "otter", 1200)], [])


def test_a_rule_with_a_stray_byte_is_named_and_not_mangled(tmp_path):
    text = "status,word,replacement\n" + "added,café\n" * 12
    entries, [skipped] = read(tmp_path, text.encode() + b"rule,x,caf\xe9\n")
    assert set(entries) == {Entry(Status.ADDED, "café")}
    assert skipped.startswith("Line 14")
