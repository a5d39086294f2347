"""What to build a model from, and how. A TOML recipe holds the same options as the command."""

import codecs
import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields
from enum import StrEnum
from pathlib import Path
from typing import Any

from foretype.base.errors import ForetypeError
from foretype.model.schema import MAX_ORDER
from foretype.text.decoding import detect_encoding

STANDARD_INPUT = Path("-")
MAX_BUDGET = 20_000_000  # the kept n-grams are sorted in memory
MAX_FILE_BYTES = 1 << 20  # of a recipe or a blocklist


class Smoothing(StrEnum):
    """How counts become scores."""

    KNESER_NEY = "kneser-ney"
    ABSOLUTE = "absolute"
    STUPID_BACKOFF = "stupid-backoff"


class Layout(StrEnum):
    """What an input file holds."""

    TEXT = "text"  # a paragraph a line, taken as it stands
    COUNTS = "counts"  # words and their count
    TAGGED = "tagged"  # a count, words, then a part-of-speech tag for each word
    CSV = "csv"  # prefix,next_word,count


@dataclass(frozen=True)
class Recipe:
    """The options of a build; ``foretype-model build --help`` explains each."""

    sources: Sequence[Path] = ()
    _: KW_ONLY
    weights: Mapping[str, float] = field(default_factory=dict)  # by a pattern for the file's name
    language: str | None = None  # None: told from the first text
    order: int = MAX_ORDER
    smoothing: Smoothing = Smoothing.KNESER_NEY
    budget: int = 3_000_000  # n-grams of two words or more
    pattern_words: int = 1_000_000  # how much of the text is counted as patterns too
    min_count: int = 1
    top_k: int | None = None
    sample: float = 1.0
    validation: float = 0.0
    test: float = 0.0
    seed: int = 0
    deduplicate: bool = False
    drop_profanity: bool = False
    blocklist: Path | None = None  # a file of further words to leave out
    members: str | None = None
    encoding: str | None = None
    layout: Layout | None = None
    column: Sequence[str] = ()  # of tables: names, or numbers from 1
    sender: Sequence[str] = ()  # of chats and mail; none means everyone

    def __post_init__(self) -> None:
        if not isinstance(self.weights, Mapping):
            raise ForetypeError('weights must be a table of "name" = number.')
        for name, weight in self.weights.items():
            _check(f"the weight of {name}", weight, 0.001, 1000.0)
        _check("order", self.order, 1, MAX_ORDER)
        _check("budget", self.budget, 1, MAX_BUDGET)
        _check("pattern-words", self.pattern_words, 0, 10**12)
        _check("min-count", self.min_count, 1, 2**31)
        _check("top-k", 1 if self.top_k is None else self.top_k, 1, 2**31)
        _check("sample", self.sample, 1e-6, 1.0)
        _check("validation", self.validation, 0.0, 0.45)
        _check("test", self.test, 0.0, 0.45)
        _check("seed", self.seed, 0, 2**63 - 1)
        for name, choices in (("smoothing", Smoothing), ("layout", Layout)):
            if getattr(self, name) not in (None, *choices):
                raise ForetypeError(f"{name} must be one of {', '.join(choices)}.")
        for name in ("deduplicate", "drop_profanity"):
            if not isinstance(getattr(self, name), bool):
                raise ForetypeError(f"{name.replace('_', '-')} must be true or false.")
        for name in ("language", "members", "encoding"):
            if not isinstance(getattr(self, name), str | None):
                raise ForetypeError(f"{name} must be text, in quotation marks.")
        for name in ("column", "sender"):
            value = getattr(self, name)
            if not (isinstance(value, list | tuple) and all(isinstance(x, str) for x in value)):
                raise ForetypeError(f"{name} must be a name in quotation marks, or a list of them.")
        if not isinstance(self.blocklist, Path | None):
            raise ForetypeError("blocklist must be a path, in quotation marks.")
        if self.language and not (self.language.isalpha() and len(self.language) <= 3):
            raise ForetypeError("language must be a code of two or three letters, such as de.")
        try:
            codecs.encode("", self.encoding or "utf-8").decode(self.encoding or "utf-8")
        except (LookupError, AttributeError, TypeError):
            raise ForetypeError(f"{self.encoding} is not a text encoding.") from None

    def options(self) -> dict[str, Any]:
        """Every option but those that may hold paths or people, which a model must not reveal."""
        private = ("sources", "weights", "blocklist", "sender")
        return {f.name: getattr(self, f.name) for f in fields(self) if f.name not in private}

    def blocked_entries(self) -> list[str]:
        """The words and phrases of the ``blocklist`` file, which has one a line."""
        if self.blocklist is None:
            return []
        try:
            lines = _read_small(self.blocklist).splitlines()
        except ForetypeError as error:
            raise ForetypeError(f"Cannot read the blocklist {self.blocklist}: {error}") from None
        entries = (entry for line in lines for entry in re.split("[,;\t]", line.partition("#")[0]))
        return list(filter(None, (" ".join(entry.split()).strip('"') for entry in entries)))


def read_recipe(path: Path) -> Recipe:
    """The recipe in a TOML file. The paths in it are relative to the file."""
    try:
        table = tomllib.loads(_read_small(path))
        options = {name.replace("-", "_"): value for name, value in table.items()}
        if unknown := options.keys() - {f.name for f in fields(Recipe)}:
            raise ForetypeError(f"there is no option named {min(unknown)}.")
        sources = options.pop("sources", [])
        if not (isinstance(sources, list) and all(isinstance(name, str) for name in sources)):
            raise ForetypeError('sources must be a list of paths, such as ["texts"].')
        if isinstance(options.get("blocklist"), str):
            options["blocklist"] = path.parent / options["blocklist"]
        for name in ("column", "sender"):
            if isinstance(options.get(name), str):
                options[name] = [options[name]]
        return Recipe([path.parent / name for name in sources], **options)
    except (ForetypeError, tomllib.TOMLDecodeError) as error:
        raise ForetypeError(f"In the recipe {path}: {error}") from None


def _read_small(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise ForetypeError(f"{error.strerror}.") from None
    encoding = detect_encoding(data) if len(data) <= MAX_FILE_BYTES else None
    if encoding is None:
        raise ForetypeError("it is not a plain text file of at most 1 MB.")
    return data.decode(encoding, "replace").removeprefix("\ufeff")


def _check(name: str, value: object, least: float, most: float) -> None:
    whole = isinstance(least, int)
    is_number = isinstance(value, int) or (isinstance(value, float) and not whole)
    if not (is_number and isinstance(value, int | float) and least <= value <= most):
        kind = "a whole number" if whole else "a number"
        raise ForetypeError(f"{name} must be {kind} from {least:,} to {most:,}, not {value!r}.")
