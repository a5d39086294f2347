"""What a build may overwrite, and who can read what it writes."""

import os
from pathlib import Path

import psutil
import pytest

from foretype.base.errors import ForetypeError
from foretype_builder.build import build, default_count
from foretype_builder.recipe import Recipe
from foretype_builder.stages import workers


@pytest.fixture
def run(tmp_path):
    corpus = tmp_path / "corpus.txt"
    corpus.write_text("".join(f"We sold {number} more today.\n" for number in range(100)))

    def build_with(progress=None, **options):
        build(Recipe([corpus], language="und", **options), tmp_path / "m.sqlite", progress)

    return build_with


@pytest.mark.parametrize("purpose", ["test", "validation"])
@pytest.mark.parametrize("text", ["My own notes.\n", ""])
def test_a_file_of_the_users_is_not_overwritten(run, tmp_path, purpose, text):
    theirs = tmp_path / f"m.{purpose}.txt"
    theirs.write_text(text)
    with pytest.raises(ForetypeError, match="will not be overwritten"):
        run(**{purpose: 0.2})
    assert theirs.read_text() == text
    assert not (tmp_path / "m.sqlite").exists()


def test_a_file_that_appears_during_the_build_is_not_overwritten(run, tmp_path):
    def interfere(stage, _):
        if stage == "Writing":
            (tmp_path / "m.test.txt").write_text("Mine.")

    with pytest.raises(ForetypeError, match="will not be overwritten"):
        run(interfere, test=0.2)
    assert (tmp_path / "m.test.txt").read_text() == "Mine."


def test_held_out_lines_are_replaced_until_the_user_edits_them(run, tmp_path):
    held_out = tmp_path / "m.test.txt"
    run(test=0.2)
    first = held_out.read_text()
    run(test=0.4)
    assert len(held_out.read_text()) > len(first)
    (tmp_path / "m.sqlite").unlink()
    run(test=0.4)  # the same lines again
    held_out.write_text(first + "A line of my own.\n")
    with pytest.raises(ForetypeError, match="will not be overwritten"):
        run(test=0.4)


@pytest.mark.skipif(os.name != "posix", reason="file modes")
def test_only_the_owner_can_read_what_is_built(run, tmp_path):
    run()
    (tmp_path / "m.sqlite").chmod(0o644)
    run(test=0.1, validation=0.1)
    assert [path.stat().st_mode & 0o777 for path in tmp_path.glob("m.*")] == [0o600] * 3


def test_a_read_only_model_is_refused_before_the_work(run, tmp_path):
    run()
    (tmp_path / "m.sqlite").chmod(0o400)
    with pytest.raises(ForetypeError, match="is read-only"):
        run(pytest.fail)


def test_a_model_in_use_on_windows_is_refused_before_the_work(run, monkeypatch, tmp_path):
    def sharing_violation(*_):
        raise PermissionError

    run()
    if os.name != "nt":
        monkeypatch.setattr(Path, "rename", sharing_violation)
    with (tmp_path / "m.sqlite").open("rb"), pytest.raises(ForetypeError, match="is in use"):
        run(pytest.fail)


def test_there_are_no_more_workers_than_windows_allows():
    with workers.start_workers(128) as started:  # a process starts only with its first task
        assert started.count == 61


@pytest.mark.parametrize(("free_gigabytes", "count"), [(64, 16), (3, 5), (0.2, 1)])
def test_many_cores_get_only_the_workers_that_the_memory_holds(monkeypatch, free_gigabytes, count):
    memory = psutil.virtual_memory()._replace(available=int(free_gigabytes * 1e9))
    monkeypatch.setattr(psutil, "virtual_memory", lambda: memory)
    monkeypatch.setattr(os, "cpu_count", lambda: 16)
    assert default_count() == count
