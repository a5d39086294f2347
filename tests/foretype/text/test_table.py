from foretype.text.table import SortedTable, write_table


def test_every_row_is_found_and_nothing_else(tmp_path):
    rows = [[key, key.upper(), ""] for key in ["b", "ba", "bad", "c", "o'clock", "on", "z"]]
    write_table(tmp_path / "table.zip", reversed(rows), "notice", per_member=2)
    table = SortedTable(tmp_path / "table.zip")
    assert list(table) == rows
    assert [[row[0], *table.get(row[0])] for row in rows] == rows
    assert not any(map(table.get, ["", "a", "bb", "ad", "zz", "b\tB", "\ud800"]))


def test_a_missing_file_is_an_empty_table(tmp_path):
    assert SortedTable(tmp_path / "none.zip").get("a") is None
