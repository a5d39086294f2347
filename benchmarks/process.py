"""What a command costs: time, and the memory and disk of all its processes."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from foretype.base.errors import ForetypeError

SAMPLE_SECONDS = 0.2  # often enough to see a peak, and seldom enough not to slow the command
FORETYPE_MODEL = Path(sys.executable).with_name("foretype-model")

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Cost:
    """The times, and the peaks in bytes."""

    seconds: float
    processor_seconds: float  # over all cores; other work on the machine changes it far less
    memory: int  # resident, summed over the processes, so that shared pages count in each
    disk: int  # of the output and the temporary files


def seconds(command: Command) -> float:
    """The wall time of a short command, with nothing watching it."""
    start = time.perf_counter()
    output(command)
    return time.perf_counter() - start


def output(command: Command) -> str:
    """What a command prints."""
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise _failure(command, done.stderr)
    return done.stdout


def cost(command: Command, folder: Path) -> Cost:
    """Run a command whose output and temporary files go to ``folder``."""
    memory = disk = 0
    with tempfile.TemporaryFile("w+") as errors:
        start, processor_start = time.perf_counter(), _children_seconds()
        process = psutil.Popen(
            command,
            stdout=subprocess.DEVNULL,
            stderr=errors,
            env={**os.environ, "FORETYPE_HOME": str(folder)},
        )
        while True:
            try:
                status = process.wait(SAMPLE_SECONDS)
                break
            except psutil.TimeoutExpired:
                with suppress(psutil.Error, OSError):  # a worker or a file went as it was counted
                    family = [process, *process.children(recursive=True)]
                    memory = max(memory, sum(each.memory_info().rss for each in family))
                    disk = max(disk, _disk(folder, process))
        elapsed = time.perf_counter() - start
        if status:
            errors.seek(0)
            raise _failure(command, errors.read())
    return Cost(elapsed, _children_seconds() - processor_start, memory, disk)


def _children_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _disk(folder: Path, process: psutil.Process) -> int:
    """On Linux this takes in files that were deleted but are still open, as lmplz's are."""
    handles = Path(f"/proc/{process.pid}/fd").glob("*")
    unnamed = [each for each in handles if each.readlink().is_relative_to(folder)]
    statuses = (path.stat() for path in (*folder.rglob("*"), *unnamed))
    return sum({status.st_ino: status.st_size for status in statuses}.values())


def _failure(command: Command, errors: str) -> ForetypeError:
    return ForetypeError(f"{' '.join(map(str, command))} failed:\n{errors}")
