"""The order in which tasks run and report, and what a build says of a full disk."""

import errno
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from foretype.base.errors import ForetypeError
from foretype.base.paths import cache_folder
from foretype_builder.stages.workers import Scratch, Workers


def test_a_long_task_holds_back_no_later_one_and_still_reports_first(tmp_path):
    last_has_run = threading.Event()

    def task(_, number):
        if number == 10:
            last_has_run.set()
        return number if number or last_has_run.wait(20) else "was never overtaken"

    with ThreadPoolExecutor(2) as executor:
        workers = Workers(executor, 2, Scratch(tmp_path), executor)
        assert list(workers.map(task, ((number,) for number in range(11)))) == list(range(11))


def test_a_full_disk_names_the_scratch_folder_and_leaves_it_empty(build_model, monkeypatch):
    def save(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Scratch, "save", save)
    with pytest.raises(ForetypeError, match="No space left") as raised:
        build_model("We like tea.\n", language="und")
    assert str(cache_folder()) in str(raised.value)
    assert not any(path.is_dir() for path in (cache_folder() / "builds").iterdir())
