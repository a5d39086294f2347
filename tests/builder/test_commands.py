"""``foretype-model``, run as people run it."""

import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import textwrap
import time
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from foretype.base.settings import Settings
from foretype_builder.commands.app import make_app

DOCS = Path(__file__).parents[2] / "docs"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


def test_one_line_from_standard_input_gives_a_useful_model(command):
    built = command("build", "-", input="The [red]quick[/red] fox jumps over the lazy dog")
    assert "Built ngram.sqlite" in built.stdout
    answer = json.loads(command("predict", "a lazy ", "--model", "ngram.sqlite", "--json").stdout)
    assert answer["suggestions"][0]["text"] == "dog"
    assert len(answer["suggestions"]) == 3


def test_predict_answers_each_line_of_standard_input(command, tiny_model):
    arguments = ("predict", "-", "--model", tiny_model, "-n", 1)
    lines = command(*arguments, input="Thank you very \r\n\nThank yo").stdout.splitlines()
    assert (lines[0], len(lines), lines[2]) == ("much", 3, "you")
    answer = json.loads(command(*arguments, "--json", input="I will recieve\n").stdout)
    assert (answer["text"], answer["correction"]) == ("I will recieve", "receive")


@pytest.mark.parametrize("name", ["", *typer.main.get_command(make_app()).commands])
def test_every_command_has_a_version(name):
    result = CliRunner().invoke(make_app(), [*name.split(), "--version"])
    assert (result.exit_code, result.stdout) == (0, f"foretype-model {version('foretype')}\n")


def test_the_summary_says_how_each_file_was_read(command, tmp_path):
    dutch = "Het was een mooie dag en we liepen door het park, want er is niets wat ik liever doe. "
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts" / "book.txt").write_text(textwrap.fill(dutch * 4, 60))
    (tmp_path / "texts" / "posts.csv").write_text(f'id,tekst\n1,"{dutch}"\n')
    (tmp_path / "texts" / "lm.arpa").write_text("\\data\\\n")
    printed = command("build", "texts").stdout
    assert re.search("posts.csv +a table, column tekst", printed)
    assert re.search("Joined the wrapped lines of book.txt.*--layout text", printed)
    assert "Skipped lm.arpa: It is an ARPA language model" in printed
    assert re.search(r"Dutch \(nl\), with neutral rules.*--language", printed)


def test_a_blocklist_of_ones_own_keeps_words_out(command, counts, tmp_path):
    (tmp_path / "a.txt").write_text("uno dos tres cuatro\n")
    (tmp_path / "never.txt").write_bytes("# names\r\nDos, tres\r\n".encode("utf-16"))
    command("build", "a.txt", "--language", "es", "--blocklist", "never.txt")
    assert {word for _, word in counts(tmp_path / "ngram.sqlite")} == {"uno", "cuatro"}


def test_options_override_the_recipe(command, tmp_path):
    (tmp_path / "[b]a.txt").write_text("uno dos tres\n")
    (tmp_path / "r.toml").write_text('sources = ["[b]a.txt"]\nlanguage = "es"\norder = 4\n')
    result = command("build", "--recipe", "r.toml", "--order", "2", "--weight", "*.txt=3")
    assert re.search(r"\[b\]a.txt +text +utf_8 +1 +3 +3", result.stdout)
    with closing(sqlite3.connect(tmp_path / "ngram.sqlite")) as connection:
        (options,) = connection.execute("SELECT value FROM info WHERE name = 'options'").fetchone()
    assert json.loads(options).items() >= {"order": 2, "language": "es"}.items()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["build", "nothing.txt"], "nothing.txt"),
        (["build"], "at least one corpus"),
        (["build", "a.txt", "-o", "a.txt"], "will not be overwritten"),
        (["build", "a.txt", "-o", "no/m.sqlite"], "Cannot write in no"),
        (["build", "a.txt", "--weight", "b.txt=2"], "no such corpus"),
        (["predict", "hi", "--model", "a.txt"], "not a Foretype model"),
        (["unpack", "-o", "a.txt"], "will not be overwritten"),
    ],
)
def test_a_failure_is_one_line_and_changes_nothing(command, tmp_path, arguments, message):
    (tmp_path / "a.txt").write_text("my novel\n")
    result = command(*arguments)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert message in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["my novel\n"]


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_an_ended_build_leaves_the_old_model_and_no_litter(tmp_path, home, tiny_model, name):
    output = Path(shutil.copy(tiny_model, tmp_path))
    line = [sys.executable, "-m", "foretype_builder.cli", "build", "-", "-o", output, "--jobs", "2"]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdin.write(b"some words on a line\n" * 600_000)
        wait_for(lambda: any(home.glob("builds/*/tokens-*")))
        process.send_signal(getattr(signal, name))
        process.wait()
        assert b"Traceback" not in process.stderr.read()
    wait_for(lambda: not any(home.glob("builds/*/")))
    assert process.returncode != 0
    assert list(tmp_path.iterdir()) == [output]
    assert output.read_bytes() == tiny_model.read_bytes()


@posix_only
@pytest.mark.parametrize("limit", [10, 2_000_000])
def test_a_full_disk_leaves_the_old_model_and_no_litter(command, tmp_path, home, tiny_model, limit):
    import resource

    output = Path(shutil.copy(tiny_model, tmp_path))
    result = command(
        *("build", "-", "-o", output),
        input="the end of it\n",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert list(tmp_path.iterdir()) == [output]
    assert output.read_bytes() == tiny_model.read_bytes()
    assert not any(home.glob("builds/*/"))


def test_the_editors_model_is_used_and_a_stray_one_is_asked_about(command, tmp_path, tiny_model):
    Settings.update(model=str(tiny_model))
    (tmp_path / "a.txt").write_text("Thank you very much\n")
    (tmp_path / "ngram.sqlite").write_text("another")
    assert str(tiny_model) in command("predict", "Thank you very ").stdout
    assert "Give --model" in command("evaluate", "a.txt").stderr


def test_evaluate_gives_the_measures(command, tmp_path, tiny_model):
    (tmp_path / "a.txt").write_text("Thank you very much\n")
    (tmp_path / "b.tsv").write_text("before\twrong\tright\nI will \trecieve\treceive\n")
    result = command("evaluate", "a.txt", "b.tsv", "--model", tiny_model, "--list", "--json")
    text, spelling = json.loads(result.stdout)["files"]
    assert (text["words"], text["top1"], text["broken"]) == (4, 75, 0)
    assert text["guesses"][3]["predicted"][0] == text["guesses"][3]["expected"] == "much"
    assert (spelling["offered"], spelling["fixed"], spelling["miscorrected"]) == (100, 100, 0)
    assert (text["read_as"], text["unknown"]) == ("text (utf_8)", 0)
    assert spelling["read_as"].startswith("a table of misspellings")


def test_every_command_is_in_the_manual_and_every_option_in_its_help():
    manual = (DOCS / "commands.md").read_text("utf-8")
    for name, each in typer.main.get_command(make_app()).commands.items():
        assert f"foretype-model {name}" in manual
        assert [p.name for p in each.params if not p.help] == []


def test_help_lists_the_commands_without_loading_the_engine(command):
    result = command("--help", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert "proofread" in result.stdout
    assert "typer" in result.stderr
    assert "numpy" not in result.stderr


def test_the_summary_names_a_guessed_encoding(command, tmp_path):
    (tmp_path / "old.txt").write_bytes("We met at the café.\n".encode("cp1252"))
    (tmp_path / "new.txt").write_bytes("The café was shut.\n".encode())
    arguments = ("build", "old.txt", "new.txt", "--language", "und")
    (notice,) = [line for line in command(*arguments).stdout.splitlines() if "guess" in line]
    assert re.match("old.txt .*cp1252.*--encoding", notice)
    assert "guess" not in command(*arguments, "--encoding", "cp1252").stdout


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)
