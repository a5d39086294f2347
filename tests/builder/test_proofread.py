"""``foretype-model proofread``."""

import json

import pytest
import typer
from typer.testing import CliRunner

from foretype_builder.commands import proofread

TEXT = "🎉 That café is fine.\r\nMy freind came on monday.\r\n"


@pytest.fixture
def run(english_model):
    app = typer.Typer()
    app.command()(proofread.proofread)

    def invoke(*arguments, **options):
        line = [*map(str, arguments), "--model", str(english_model)]
        return CliRunner().invoke(app, line, **options)

    return invoke


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_finding_is_a_line_with_its_place(run, tmp_path, encoding):
    (file := tmp_path / "[a].txt").write_bytes(TEXT.encode(encoding))
    first, second = run(file).stdout.splitlines()
    assert first.startswith(f"{file}:2:4: spelling: freind -> friend")
    assert second == f"{file}:2:19: capital: monday -> Monday"


def test_json_gives_what_the_library_does(run, tmp_path, english):
    text = TEXT.replace("\r", "")
    for name, content in {"empty.txt": "", "letter.txt": text}.items():
        (tmp_path / name).write_text(content, "utf-8")
    rows = json.loads(run(tmp_path / "empty.txt", tmp_path / "letter.txt", "--json").stdout)
    assert [(row["start"], row["end"], row["kind"], tuple(row["suggestions"])) for row in rows] == [
        (each.start, each.end, each.kind, each.suggestions) for each in english.proofread(text)
    ]
    assert {row["file"] for row in rows} == {str(tmp_path / "letter.txt")}


def test_a_missing_or_huge_file_stops_it_before_any_output(run, tmp_path, monkeypatch):
    (file := tmp_path / "letter.txt").write_text(TEXT, "utf-8")
    result = run(file, tmp_path / "missing.txt")
    assert "missing.txt" in str(result.exception) and result.stdout == ""
    monkeypatch.setattr(proofread, "MAX_CHARACTERS", 10)
    assert "over 10 characters" in str(run(file).exception)


def test_the_model_and_a_guessed_encoding_are_named_beside_the_output(run, tmp_path, english_model):
    (file := tmp_path / "a.txt").write_bytes("We met at the café.".encode("cp1252"))
    result = run(file, "--json")
    assert json.loads(result.stdout) == []
    assert f"Model: {english_model}" in result.stderr
    assert "guessed: cp1252" in result.stderr
