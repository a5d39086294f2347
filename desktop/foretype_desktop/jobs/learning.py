"""The jobs that add to the profile. Each runs in its own process, on its own view of the file."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import regex

from foretype import Predictor
from foretype.errors import ForetypeError
from foretype.profile import Status
from foretype.profile.counts import MAX_ROWS
from foretype.profile.learning import CountBatch
from foretype.profile.word_list import read_entries
from foretype_builder.corpus import formats
from foretype_builder.corpus.sources import File
from foretype_desktop.jobs.worker import Progress

SUFFIXES = (".txt", *formats.SUFFIXES)

_STEP_LINES = 200  # between two reports of progress
# Plain text is often wrapped by hand, and a line that goes on in lower case starts no sentence.
_WRAPPED = regex.compile(r"(?<=[\p{L},;]) ?\n(?=\p{Ll})(?<=[^\n]{50}\n)")
_COMMAND_ADVICE = regex.compile(r" If [^.]*--encoding.*")  # an option of foretype-model


class Outcome(NamedTuple):
    """What to tell the user."""

    summary: str
    skipped: list[str]  # each with its reason


def learn_from(paths: Sequence[Path], model: Path, profile: Path, progress: Progress) -> Outcome:
    """Learn the texts in files and folders. Nothing is stored until all have been read."""
    skipped: list[str] = []
    progress("Looking for texts", 0)
    files = list(dict.fromkeys(file for path in paths for file in _files_in(path, skipped)))
    with Predictor(model=model, profile=profile) as predictor:
        batch, read = predictor.profile.batch(), 0
        for number, path in enumerate(files):
            try:
                for share in _read(path, batch, predictor.language.code_page):
                    progress(f"Reading {path.name}", (number + share) / len(files))
                read += 1
            except ForetypeError as error:
                why = _COMMAND_ADVICE.sub("", str(error)).removeprefix(f"{path.name}: ")
                skipped.append(f"{path}: {why}")
        progress("Storing what was learned", 1)
        words = predictor.profile.learn_once(batch)
        predictor.profile.flush()
    if read and not words:
        return Outcome(f"There was nothing new to learn in {_many(read, 'file')}.", skipped)
    return Outcome(f"Learned from {_many(words, 'word')} in {_many(read, 'file')}.", skipped)


def import_words(
    path: Path, private: bool, model: Path, profile: Path, progress: Progress
) -> Outcome:
    """Take in an exported file, or a list of words to add."""
    progress(f"Reading {path.name}", 0)
    with Predictor(model=model, profile=profile) as predictor:
        try:
            entries, skipped = read_entries(path, predictor.language.code_page)
        except ForetypeError as error:
            raise ForetypeError(f"{path.name} cannot be imported. {error}") from None
        progress("Checking the words", 0.5)
        predictor.profile.private = private
        refused = predictor.profile.put(entries)
        predictor.profile.flush()
    why = "nothing is learned in private mode" if private else "it looks like a slip or a secret"
    skipped += [f"{entry.word} ({Status.LEARNED}): {why}." for entry in refused]
    return Outcome(f"Imported {_many(len(entries) - len(refused), 'word')}.", skipped)


def _files_in(path: Path, skipped: list[str]) -> Iterator[Path]:
    """The files to read. Hidden ones, and word processors' lock files, go unmentioned."""
    if not path.is_dir():
        yield path.resolve()
        return
    for folder, folders, names in os.walk(
        path, onerror=lambda error: skipped.append(f"{error.filename}: {error.strerror}.")
    ):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for file in (Path(folder, name) for name in sorted(names)):
            if file.name.startswith((".", "~$")):
                continue
            if file.suffix.lower() in SUFFIXES and file.is_file():
                yield file.resolve()
            else:
                skipped.append(f"{file}: Only {', '.join(SUFFIXES)} files are read.")


def _read(path: Path, batch: CountBatch, code_page: str) -> Iterator[float]:
    """Read one file into the lesson, and give the share of it that is done after each step."""
    if len(batch) >= MAX_ROWS:
        raise ForetypeError(f"It comes after the limit of {MAX_ROWS:,} words at a time.")
    size, done = max(path.stat().st_size if path.exists() else 0, 1), 0
    yield 0
    for block in File(path).blocks(code_page):
        lines = _WRAPPED.sub(" ", block).splitlines()
        for start in range(0, len(lines), _STEP_LINES):
            if len(batch) >= MAX_ROWS:
                raise ForetypeError(f"Its end comes after the limit of {MAX_ROWS:,} words.")
            batch.read(text := "\n".join(lines[start : start + _STEP_LINES]))
            done += len(text)
            yield min(done / size, 1)
    if not done:
        raise ForetypeError("It holds no text.")


def _many(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
