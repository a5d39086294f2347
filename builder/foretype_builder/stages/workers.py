"""The processes that a build runs on, and the scratch folder that they share."""

import gc
import multiprocessing
import os
import pickle
import shutil
import signal
import tempfile
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
    wait,
)
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock, Timeout

from foretype.base.paths import cache_folder

T = TypeVar("T")

MAX_WORKERS = 61  # Windows cannot wait for more
MAX_OVERTAKING = 12  # results that are held while an earlier, longer task runs

# Tells glibc to reuse the memory of freed arrays, and not to fetch fresh pages for each.
_ALLOCATOR = {"MALLOC_MMAP_THRESHOLD_": 32 << 20, "MALLOC_TRIM_THRESHOLD_": 128 << 20}


@dataclass(frozen=True)
class Scratch:
    """A private folder in which one stage leaves its arrays for the next."""

    folder: Path

    def save(self, name: str, value: object) -> None:
        with (self.folder / name).open("wb") as file:
            pickle.dump(value, file, protocol=5)

    def load(self, name: str) -> Any:
        with (self.folder / name).open("rb") as file:
            return pickle.load(file)

    def shared(self, name: str) -> Any:
        """``load`` for what many tasks read, and none changes. A process loads it once."""
        return _load_once(self, name)


_load_once = cache(Scratch.load)


@dataclass(frozen=True)
class Workers:
    """Runs tasks in parallel, and gives their results in order, whatever the number of cores."""

    executor: Executor
    count: int
    scratch: Scratch
    cleaner: Executor  # a thread, since deleting a file may have to wait for the disk

    def discard(self, pattern: str) -> None:
        """Delete the scratch files that match ``pattern``, while the build goes on."""
        for path in self.scratch.folder.glob(pattern):
            self.cleaner.submit(path.unlink)

    def start(self, task: Callable[..., T], *arguments: Any) -> Future[T]:
        """Have a worker run ``task(scratch, *arguments)``."""
        return self.executor.submit(task, self.scratch, *arguments)

    def map(self, task: Callable[..., T], arguments: Iterable[tuple[Any, ...]]) -> Iterator[T]:
        """The results of ``task`` for each of ``arguments``."""
        return self.results(self.start(task, *each) for each in arguments)

    def results(self, started: Iterator[Future[T]]) -> Iterator[T]:
        """The tasks' results, in order. A task is drawn only when a worker will soon be free."""
        waiting: deque[Future[T]] = deque()
        for future in started:
            waiting.append(future)
            if len(unfinished := [each for each in waiting if not each.done()]) > self.count + 1:
                wait(unfinished, return_when=FIRST_COMPLETED)
            while waiting and (waiting[0].done() or len(waiting) > self.count + MAX_OVERTAKING):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()

    def dismiss(self) -> None:
        """There are no more tasks, so the workers may exit while the build goes on."""
        self.cleaner.submit(self.executor.shutdown)


@contextmanager
def start_workers(count: int) -> Iterator[Workers]:
    """``count`` processes, or this one alone where ``count`` is 1. All is removed afterwards."""
    remove_abandoned()
    count = min(count, MAX_WORKERS)
    with _scratch_root() as root:
        folder = Path(tempfile.mkdtemp(dir=root))
        lock = FileLock(folder / "lock")
        lock.acquire()
    executor: Executor = ThreadPoolExecutor(1)
    try:
        if count > 1:
            for name, value in _ALLOCATOR.items():
                os.environ.setdefault(name, str(value))
            spawn = multiprocessing.get_context("spawn")
            executor = ProcessPoolExecutor(count, spawn, _serve_parent, (folder,))
        with ThreadPoolExecutor(1) as cleaner:
            yield Workers(executor, count, Scratch(folder), cleaner)
    finally:
        executor.shutdown(cancel_futures=True)
        _load_once.cache_clear()
        lock.release()
        shutil.rmtree(folder, ignore_errors=True)


def remove_abandoned() -> None:
    """Remove what builds left behind when they were killed, or the power failed."""
    with _scratch_root() as root:
        for folder in filter(Path.is_dir, root.iterdir()):
            with suppress(Timeout, FileNotFoundError):
                with FileLock(folder / "lock", timeout=0):
                    pass
                shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _scratch_root() -> Iterator[Path]:
    """Not the system's temporary folder, which is often held in memory."""
    root = cache_folder() / "builds"
    root.mkdir(mode=0o700, exist_ok=True)
    with FileLock(root / "lock"):
        yield root


def _serve_parent(folder: Path) -> None:
    """Leave Ctrl+C to the parent, and clear up if it dies without doing so."""

    def outlive() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            shutil.rmtree(folder, ignore_errors=True)
            os._exit(1)

    gc.disable()  # the tasks make many objects, and no cycles
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=outlive, daemon=True).start()
