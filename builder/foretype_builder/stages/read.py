"""Reads a recipe's sources through the workers, and keeps the figures of each."""

import random
from collections import Counter, deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field
from fnmatch import fnmatch
from itertools import chain, islice
from pathlib import Path
from typing import Any

from foretype.base.errors import ForetypeError
from foretype.privacy.secrets import without_hidden
from foretype.text.language import language_for
from foretype_builder.corpus.errors import RefusedError
from foretype_builder.corpus.language import detect_language
from foretype_builder.corpus.listrows import Shape
from foretype_builder.corpus.reading import Options, Reader, check_senders
from foretype_builder.corpus.sources import BLOCK_CHARACTERS, File, files_of
from foretype_builder.recipe import Recipe
from foretype_builder.stages.countlists import check_limits, tokenise_list
from foretype_builder.stages.tokenise import Sampling, Tally, tokenise_block
from foretype_builder.stages.vocabulary import FormCounts
from foretype_builder.stages.workers import Workers

MAX_NAMED_FILES = 50  # a folder with more files is reported as one source
SAMPLE_CHARACTERS = 20_000  # that tell the language


@dataclass
class Input:
    """Files that are reported together."""

    name: str
    weight: float
    files: list[File]
    is_optional: bool  # found in a folder or archive, where not everything need be text
    figures: Counter[str] = field(default_factory=Counter)
    readers: list[Reader] = field(default_factory=list)  # of the files that were read

    def record(self, all_words: int) -> dict[str, Any]:
        """Its entry among the model's sources."""
        names = ("characters", "lines", "lines_used", "words", "longest_line", "stray_bytes")
        return {
            "name": self.name,
            "weight": self.weight,
            "share": self.figures["words"] / all_words,
            "encodings": sorted({each.encoding for each in self.readers if each.encoding}),
            "formats": sorted({each.format for each in self.readers}),
            "bytes": sum(each.file.bytes_read for each in self.readers),
        } | {name: self.figures[name] for name in names}


@dataclass(frozen=True)
class Block:
    """A piece of one input, tokenised in the scratch folder under its index."""

    input: Input
    list_shape: Shape | None = None  # None for text


class Corpus:
    """Everything that a recipe reads."""

    def __init__(self, recipe: Recipe, without_secrets: bool = False) -> None:
        if not recipe.sources:
            raise ForetypeError(
                "Name at least one corpus: a file, a folder, or - for standard input."
            )
        self._recipe, self._without_secrets = recipe, without_secrets
        self.inputs = [each for source in recipe.sources for each in _inputs(source, recipe)]
        self.files = [file for each in self.inputs for file in each.files]
        for pattern in recipe.weights:
            if not any(_matches(file, pattern) for file in self.files):
                raise ForetypeError(f"There is a weight for {pattern}, but no such corpus.")
        self.blocks: list[Block] = []
        self.skipped: list[RefusedError] = []

    def summary(self) -> dict[str, Any]:
        """What to tell the user about the reading. It names files, so it is not in the model."""
        readers = self._readers()
        return {
            "skipped": self.skipped,
            "joined": [reader.file.name for reader in readers if reader.is_joined],
            "guessed": [(r.file.name, r.guessed_encoding) for r in readers if r.guessed_encoding],
            "unfiltered": [r.file.name for r in readers if self._recipe.sender and not r.senders],
        }

    def _readers(self) -> list[Reader]:
        return [reader for each in self.inputs for reader in each.readers]

    def read(self, workers: Workers, progress: Callable[[float], None]) -> FormCounts:
        """Tokenise it all. Held-out lines are left in the scratch folder, by their purpose."""
        texts = self._texts()
        first: list[tuple[Block, str]] = []
        while sum(len(text) for _, text in first) < 10 * SAMPLE_CHARACTERS:
            if (following := next(texts, None)) is None:
                break
            first.append(following)
        if not first:
            raise self.nothing_to_count()
        recipe = self._recipe
        code = (recipe.language or detect_language(_language_sample(first))).lower()
        sampling = Sampling(recipe.sample, recipe.validation, recipe.test, recipe.seed)
        pending = deque[float]()
        size = sum(file.size for file in self.files) or 1
        totals = Counter[str]()

        def started() -> Iterator[Future[Tally]]:
            for number, (block, text) in enumerate(chain(first, texts)):
                self.blocks.append(block)
                pending.append(sum(file.position for file in self.files) / size)
                if block.list_shape:
                    yield workers.start(tokenise_list, number, text, block.list_shape, code)
                else:
                    yield workers.start(tokenise_block, number, text, sampling, code)

        tasks = started()
        begun = list(islice(tasks, 2))  # so that the workers are busy while the dictionary loads
        form_counts = FormCounts(language_for(code))
        for number, tally in enumerate(workers.results(chain(begun, tasks))):
            workers.scratch.save(f"forms-{number}", form_counts.add(tally))
            figures = self.blocks[number].input.figures
            figures.update(tally.figures)
            figures["longest_line"] = max(figures["longest_line"], tally.longest_line)
            for purpose, lines in tally.held_out.items():
                with (workers.scratch.folder / purpose).open("a", encoding="utf-8") as file:
                    file.writelines(f"{line}\n" for line in lines)
            progress(pending.popleft())
            totals.update(tally.figures)
            check_limits(totals)
        for each in self.inputs:
            is_filtered = self._recipe.sender and any(reader.senders for reader in each.readers)
            if not (each.is_optional or each.figures["characters"] or is_filtered):
                raise ForetypeError(f"{each.name} is empty, or holds no prose.")
        if not any(each.figures["words"] for each in self.inputs):
            raise self.nothing_to_count()
        return form_counts

    def nothing_to_count(self) -> ForetypeError:
        """The error for a corpus that gave no words, with the likeliest cause."""
        names = ", ".join(source.name or str(source) for source in self._recipe.sources)
        if any(each.figures["lines_used"] < each.figures["lines"] for each in self.inputs):
            return ForetypeError(f"No words of {names} are left. Sample more, or hold out less.")
        if self.skipped:
            first = self.skipped[0]
            return first.about(f"No file in {names} can be read. {first.name}")
        return ForetypeError(f"No words in {names}: it is empty, or holds no text.")

    def _texts(self) -> Iterator[tuple[Block, str]]:
        """Blocks of text. Small files of one input share a block."""
        for each in self.inputs:
            small: list[str] = []
            size = 0
            for shape, text in chain.from_iterable(self._blocks(each, f) for f in each.files):
                if shape:
                    yield Block(each, shape), text
                    continue
                small.append(text)
                if (size := size + len(text)) >= BLOCK_CHARACTERS:
                    yield Block(each), "".join(small)
                    small, size = [], 0
            if small:
                yield Block(each), "".join(small)
        if readers := self._readers():
            check_senders(self._recipe.sender, readers)

    def _blocks(self, owner: Input, file: File) -> Iterator[tuple[Shape | None, str]]:
        reader, previous = Reader(file, Options.of(self._recipe)), ""
        try:
            for text in reader.blocks():
                hides = self._without_secrets and not reader.shape
                yield reader.shape, without_hidden(text, previous) if hides else text
                previous = text
        except RefusedError as error:
            if previous or not owner.is_optional:  # half a file cannot be skipped
                raise
            self.skipped.append(error)
        else:
            owner.readers.append(reader)


def _inputs(source: Path, recipe: Recipe) -> list[Input]:
    files = files_of(source, recipe.members)
    is_container = source.is_dir() or any(file.member for file in files)
    by_weight: dict[float, list[File]] = {}
    for file in files:
        weights = [w for pattern, w in recipe.weights.items() if _matches(file, pattern)]
        by_weight.setdefault(weights[-1] if weights else 1.0, []).append(file)
    if len(files) > MAX_NAMED_FILES:
        name = File(source.resolve()).name
        return [Input(name, weight, some, True) for weight, some in by_weight.items()]
    return [
        Input(file.name, weight, [file], is_container)
        for weight, some in by_weight.items()
        for file in some
    ]


def _matches(file: File, pattern: str) -> bool:
    """Whether ``pattern`` names the file, or a folder or archive that it is in."""
    path = file.path / (file.member or "")
    return fnmatch(path.name, pattern) or any(
        p == Path(pattern) or p.name == pattern for p in (path, *path.parents)
    )


def _language_sample(texts: list[tuple[Block, str]]) -> str:
    """Pieces from all over the first blocks. Of a list, words as often as their counts say."""
    prose = "".join(text for block, text in texts if not block.list_shape)
    entries = [
        entry
        for block, text in texts
        if block.list_shape and len(prose) < SAMPLE_CHARACTERS
        for entry in block.list_shape.entries(text)
        if entry[1]
    ]
    if entries:
        phrases, counts = zip(*entries, strict=True)
        drawn = random.Random(0).choices(phrases, counts, k=min(2 * len(phrases), 2000))
        return prose + " " + " ".join(drawn)
    piece = SAMPLE_CHARACTERS // 20
    step = max(piece, len(prose) // 20)
    return "".join(prose[start : start + piece] for start in range(0, len(prose), step))
