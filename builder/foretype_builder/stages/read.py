"""Reads a recipe's sources through the workers, and keeps the figures of each."""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatch
from itertools import chain
from pathlib import Path
from typing import Any

from foretype.errors import ForetypeError
from foretype.text.language import LANGUAGES, NEUTRAL, language_for
from foretype_builder.corpus.listrows import Shape, shape_of
from foretype_builder.corpus.sources import BLOCK_CHARACTERS, File, NotTextError, files_of
from foretype_builder.recipe import Layout, Recipe
from foretype_builder.stages import countlists
from foretype_builder.stages.tokenise import Tally, tokenise_block
from foretype_builder.stages.vocabulary import FormCounts
from foretype_builder.stages.workers import Scratch, Workers

MAX_NAMED_FILES = 50  # a folder with more files is reported as one source
SAMPLE_CHARACTERS = 20_000
LEAST_STOP_WORD_SHARE = 0.1  # prose has 0.2 to 0.5


@dataclass
class Input:
    """Files that are reported together."""

    name: str
    weight: float
    files: list[File]
    is_optional: bool  # found in a folder or archive, where not everything need be text
    figures: Counter[str] = field(default_factory=Counter)

    def record(self, all_words: int) -> dict[str, Any]:
        names = ("characters", "lines", "lines_used", "words", "longest_line", "stray_bytes")
        return {
            "name": self.name,
            "weight": self.weight,
            "share": self.figures["words"] / all_words,
            "encodings": sorted({file.encoding for file in self.files if file.encoding}),
            "bytes": sum(file.bytes_read for file in self.files),
        } | {name: self.figures[name] for name in names}


@dataclass(frozen=True)
class Block:
    """A piece of one input, tokenised in the scratch folder under its index."""

    input: Input
    list_shape: Shape | None = None  # None for text


class Corpus:
    """Everything that a recipe reads."""

    def __init__(self, recipe: Recipe) -> None:
        if not recipe.sources:
            raise ForetypeError(
                "Name at least one corpus: a file, a folder, or - for standard input."
            )
        self._recipe = recipe
        self.inputs = [each for source in recipe.sources for each in _inputs(source, recipe)]
        self.files = [file for each in self.inputs for file in each.files]
        for pattern in recipe.weights:
            if not any(_matches(file, pattern) for file in self.files):
                raise ForetypeError(f"There is a weight for {pattern}, but no such corpus.")
        self.blocks: list[Block] = []
        self.skipped: list[str] = []

    def summary(self) -> dict[str, Any]:
        """What to tell the user about the reading. It names files, so it is not in the model."""
        return {"skipped": self.skipped}

    def read(self, workers: Workers, progress: Callable[[float], None]) -> FormCounts:
        """Tokenise it all. Held-out lines are left in the scratch folder, by their purpose."""
        texts = self._texts()
        first = next(texts, None)
        if first is None:
            raise self.nothing_to_count()
        code = self._recipe.language or _language_of(first[1][:SAMPLE_CHARACTERS])
        form_counts = FormCounts(language_for(code.lower()))
        pending = deque[float]()
        size = sum(file.size for file in self.files) or 1
        list_rows = 0

        def tasks() -> Iterator[tuple[Any, ...]]:
            for number, (block, text) in enumerate(chain([first], texts)):
                self.blocks.append(block)
                pending.append(sum(file.position for file in self.files) / size)
                yield number, text, block.list_shape, self._recipe, code.lower()

        for number, tally in enumerate(workers.map(_tokenise, tasks())):
            workers.scratch.save(f"forms-{number}", form_counts.add(tally))
            figures = self.blocks[number].input.figures
            figures.update(tally.figures)
            figures["longest_line"] = max(figures["longest_line"], tally.longest_line)
            for purpose, lines in tally.held_out.items():
                with (workers.scratch.folder / purpose).open("a", encoding="utf-8") as file:
                    file.writelines(f"{line}\n" for line in lines)
            progress(pending.popleft())
            if (list_rows := list_rows + tally.figures["list_rows"]) > countlists.MAX_ROWS:
                raise ForetypeError(f"Count lists may have at most {countlists.MAX_ROWS:,} rows.")
        for each in self.inputs:
            if not each.is_optional and not each.figures["characters"]:
                raise ForetypeError(f"{each.name} is empty.")
        if not any(each.figures["words"] for each in self.inputs):
            raise self.nothing_to_count()
        return form_counts

    def nothing_to_count(self) -> ForetypeError:
        names = ", ".join(source.name or str(source) for source in self._recipe.sources)
        if any(each.figures["lines_used"] < each.figures["lines"] for each in self.inputs):
            return ForetypeError(f"No words of {names} are left. Sample more, or hold out less.")
        return ForetypeError(f"No words in {names}: it is empty, or holds no text.")

    def _texts(self) -> Iterator[tuple[Block, str]]:
        """Blocks of text. Small files of one input share a block."""
        for each in self.inputs:
            small: list[str] = []
            size = 0
            for shape, text in chain.from_iterable(self._blocks(each, f) for f in each.files):
                if shape.layout != Layout.TEXT:
                    yield Block(each, shape), text
                    continue
                small.append(text)
                if (size := size + len(text)) >= BLOCK_CHARACTERS:
                    yield Block(each), "".join(small)
                    small, size = [], 0
            if small:
                yield Block(each), "".join(small)

    def _blocks(self, owner: Input, file: File) -> Iterator[tuple[Shape, str]]:
        code_page = language_for((self._recipe.language or NEUTRAL).lower()).code_page
        layout = Layout.TEXT if file.is_document else self._recipe.layout
        shape = None
        try:
            for text in file.blocks(code_page, self._recipe.encoding):
                if shape is None:
                    shape = shape_of(text[:SAMPLE_CHARACTERS], file.name, layout)
                    text = text.split("\n", shape.heading_lines)[-1]
                yield shape, text
        except NotTextError as error:
            if not owner.is_optional:
                raise
            self.skipped.append(str(error))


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


def _tokenise(
    scratch: Scratch, number: int, text: str, shape: Shape | None, recipe: Recipe, code: str
) -> Tally:
    if shape is None:
        return tokenise_block(scratch, number, text, recipe, code)
    return countlists.tokenise_list(scratch, number, text, shape, language_for(code))


def _language_of(sample: str) -> str:
    """The language whose function words fill ``sample``; English for a few words in its letters."""
    keys = [key for key in language_for(NEUTRAL).tokeniser.keys(sample) if key.isalpha()]
    hits = {code: sum(key in language_for(code).stop_words for key in keys) for code in LANGUAGES}
    best = max(hits, key=hits.__getitem__)
    if hits[best] > LEAST_STOP_WORD_SHARE * len(keys):
        return best
    return "en" if len(set(keys)) < 100 and "".join(keys).isascii() else NEUTRAL
