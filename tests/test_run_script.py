"""How scripts/run fetches the boost, with small scripts in the place of the two programs."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")

SETUP = "root=$PWD bin=$PWD/.venv; ensure_system_packages() { :; }; ensure_environment() { :; }"
CTRL_C = "trap 'exit 130' INT; kill -INT 0"  # as a terminal sends it, to the script too


@pytest.fixture
def run(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "scripts" / "run", tmp_path)
    (tmp_path / "setup.sh").write_text(SETUP)
    (tmp_path / "ngram.sqlite").touch()
    (tmp_path / ".venv").mkdir()

    def run(download, *arguments):
        programs = {"foretype": 'echo "editor $*"', "foretype-model": f"echo fetching; {download}"}
        for name, body in programs.items():
            (tmp_path / ".venv" / name).write_text(f"#!/bin/sh\n{body}\n")
            (tmp_path / ".venv" / name).chmod(0o755)
        return subprocess.check_output(
            ["bash", "./run", *arguments],
            cwd=tmp_path,
            text=True,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )

    return run


def test_it_is_fetched_once(run):
    assert run("true", "a.txt") == "fetching\neditor a.txt\n"
    assert run("true") == "editor \n"


def test_after_a_failure_the_editor_opens_and_the_next_run_tries_again(run):
    _, said, opened = run("false").splitlines()
    assert ("opens without the boost" in said, opened) == (True, "editor ")
    assert run("true").startswith("fetching")


def test_ctrl_c_skips_it_for_good(run):
    _, said, opened = run(CTRL_C).splitlines()
    assert ("is skipped" in said, opened) == (True, "editor ")
    assert run("true") == "editor \n"


def test_the_option_skips_it_for_good(run):
    assert run("true", "--no-boost", "a.txt") == "editor a.txt\n"
    assert run("true") == "editor \n"
