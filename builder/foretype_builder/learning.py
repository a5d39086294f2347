"""Learn from My Writing, and importing words: the user's files go into their profile.

The editor runs each as a job, in a process of its own with its own view of the profile.
"""

import os
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import NamedTuple

from foretype import Predictor
from foretype.base.errors import ForetypeError
from foretype.base.plurals import counted
from foretype.base.settings import Settings
from foretype.base.signals import Progress
from foretype.profile import Status
from foretype.profile.counts import MAX_ROWS
from foretype.profile.word_list import read_entries
from foretype.session import Excerpt
from foretype.session.language_choice import DocumentLanguage, Languages
from foretype_builder.corpus.errors import RefusedError
from foretype_builder.corpus.reading import SUFFIXES, Options, Reader
from foretype_builder.corpus.sources import File, files_of, is_hidden

MAX_CHARACTERS = 8 * MAX_ROWS  # held in memory: more than the words that are learned at a time
READING_SHARE = 0.3  # of the progress bar

_STEP_CHARACTERS = 20_000  # between two reports of progress
_MOST_NAMED = 5
_PAST_LIMIT = f"comes after the limit of {MAX_ROWS:,} words at a time."


class Outcome(NamedTuple):
    """What to tell the user."""

    summary: str
    skipped: list[str]  # each with its reason


class WhoAreYou(NamedTuple):
    """The files hold messages, which may be other people's, so nothing was learned yet."""

    senders: dict[str, int]  # and how many messages each wrote, the most first


def learn_from(
    paths: Sequence[Path],
    model: Path,
    profile: Path,
    progress: Progress,
    senders: Collection[str] | None = None,
    other_models: Sequence[Path | None] = (),
) -> Outcome | WhoAreYou:
    """Learn the texts in files and folders. Nothing is stored until all have been read.

    Of chats and mail, only what ``senders`` wrote is learned. With ``other_models``, of other
    languages, each paragraph is learned in its own.
    """
    texts = _Texts(paths, senders, progress)
    if senders is None and texts.senders:
        return WhoAreYou(dict(texts.senders.most_common()))
    with ExitStack() as stack:
        opening = partial(Predictor, profile=profile, sentences=Settings.load().sentences)
        languages = Languages([stack.enter_context(opening(m)) for m in (model, *other_models)])
        profiles = {code: predictor.profile for code, predictor in languages.predictors.items()}
        batches, read, done = {code: each.batch() for code, each in profiles.items()}, 0, 0
        for name, text in texts.by_name.items():
            for number, step in enumerate(_steps(text)):
                if sum(map(len, batches.values())) >= MAX_ROWS:
                    texts.skipped.append(f"{name}: {'Its end' if number else 'It'} {_PAST_LIMIT}")
                    break
                if number == 0:
                    read += 1
                share = READING_SHARE + (1 - READING_SHARE) * done / texts.size
                progress(f"Learning {Path(name).name}", share)
                parts = languages.split(Excerpt(step, [(0, len(step))]), DocumentLanguage())
                for code, batch in batches.items():
                    batch.read(step, name, parts[code].typed if code in parts else [])
                done += len(step)
        progress("Storing what was learned", 1)
        settings = Settings.load()  # they may have been changed meanwhile
        if settings.private:
            return Outcome("Nothing was learned, because private mode is on.", [])
        words = sentences = 0
        for code, each in profiles.items():
            each.keeps_sentences &= settings.sentences
            stored = len(each.sentences)
            words += each.learn_once(batches[code])
            sentences += len(each.sentences) - stored
            each.flush()
    if not read:
        return Outcome("Nothing was learned.", texts.skipped)
    if words:
        summary = f"Learned from {counted(words, 'word')} in {counted(read, 'file')}."
    elif sentences:
        summary = f"Remembered {counted(sentences, 'sentence')} from {counted(read, 'file')}."
    else:
        summary = f"There was nothing new to learn in {counted(read, 'file')}."
    return Outcome(summary + guess_notice(texts.guessed), texts.skipped)


def guess_notice(guessed: Sequence[tuple[str, str]]) -> str:
    """The sentences that name the files whose encoding was guessed, after a space; or ""."""
    if not guessed:
        return ""
    names = ", ".join(f"{name} ({guess})" for name, guess in guessed[:_MOST_NAMED])
    if len(guessed) > _MOST_NAMED:
        names += f" and {len(guessed) - _MOST_NAMED:,} more"
    return (
        f" The encoding of {names} was guessed. If accented letters look wrong, open the file, "
        "save it as UTF-8, and use it again."
    )


def import_words(
    path: Path, private: bool, model: Path, profile: Path, progress: Progress
) -> Outcome:
    """Take in an exported file, or a list of words to add."""
    progress(f"Reading {path.name}", 0)
    try:
        entries, skipped = read_entries(path)
    except ForetypeError as error:
        raise ForetypeError(f"{path.name} cannot be imported. {error}") from None
    with Predictor(model=model, profile=profile) as predictor:
        progress("Checking the words", 0.5)
        private = predictor.profile.private = private or Settings.load().private
        refused = predictor.profile.put(entries)
        predictor.profile.flush()
    why = "nothing is learned in private mode" if private else "it looks like a typo or a secret"
    skipped += [f"{entry.word} ({Status.LEARNED}): {why}." for entry in refused]
    return Outcome(f"Imported {counted(len(entries) - len(refused), 'word')}.", skipped)


class _Texts:
    """The prose of the chosen files, who wrote it, and which files were skipped."""

    def __init__(
        self, paths: Sequence[Path], senders: Collection[str] | None, progress: Progress
    ) -> None:
        self.by_name: dict[str, str] = {}
        self.size = 0
        self.skipped: list[str] = []
        self.senders = Counter[str]()
        self.guessed: list[tuple[str, str]] = []  # a file's name, and its guessed encoding
        progress("Looking for texts", 0)
        named = {path.resolve() for path in paths}
        found = dict.fromkeys(each for path in paths for each in self._paths_in(path))
        for number, path in enumerate(found):
            progress(f"Reading {path.name}", READING_SHARE * number / len(found))
            try:
                files = files_of(path)
            except RefusedError as error:
                files = []
                self._skip(str(path), error)
            for file in files:
                self._add(file, Options(senders=senders), path in named and not file.member)

    def _paths_in(self, path: Path) -> Iterator[Path]:
        """Hidden files, and word processors' lock files, go unmentioned."""
        if not path.is_dir():
            yield path.resolve()
            return
        for folder, folders, names in os.walk(
            path, onerror=lambda error: self.skipped.append(f"{error.filename}: {error.strerror}.")
        ):
            folders[:] = sorted(name for name in folders if not is_hidden(Path(name)))
            files = (Path(folder, name) for name in sorted(names) if not is_hidden(Path(name)))
            yield from (file.resolve() for file in files if file.is_file())

    def _add(self, file: File, options: Options, is_named: bool) -> None:
        name, reader, text = str(file.path / (file.member or "")), Reader(file, options), ""
        try:
            if self.size >= MAX_CHARACTERS:
                raise RefusedError(f"It {_PAST_LIMIT}")
            for block in reader.blocks():
                if not (is_named or file.suffix in SUFFIXES or reader.senders):
                    raise RefusedError(
                        "Its name does not say that it is writing.", "If it is, add it by itself."
                    )
                if self.size + len(text := text + block) >= MAX_CHARACTERS:
                    self.skipped.append(f"{name}: Its end {_PAST_LIMIT}")
                    break
            if not text.strip():
                whose = " by the senders that you chose" if reader.senders else ""
                raise RefusedError(f"It holds no text{whose}.")
        except RefusedError as error:
            self._skip(name, error)
            return
        self.by_name[name] = text
        self.size += len(text)
        self.senders += reader.senders
        if reader.guessed_encoding:
            self.guessed.append((file.name, reader.guessed_encoding))

    def _skip(self, name: str, error: RefusedError) -> None:
        self.skipped.append(error.about(name).for_editor())


def _steps(text: str) -> Iterator[str]:
    """``text`` in runs of whole lines, each without its last line break."""
    start = 0
    while start < len(text):
        end = text.find("\n", min(start + _STEP_CHARACTERS, len(text) - 1))
        yield text[start:end]
        start = end + 1
