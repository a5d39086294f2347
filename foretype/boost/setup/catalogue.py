"""The neural models on offer: what each costs, what it gains, and where it comes from."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from foretype.base.errors import ForetypeError

CONFIG = "config.json"
TOKENISER = "tokenizer.json"
WEIGHTS = "model.safetensors"
SOURCE_FILES = (CONFIG, TOKENISER, WEIGHTS)

LICENCE = "Apache-2.0"
MEGABYTE = 1_000_000


class BoostError(ForetypeError):
    """The boost could not be fetched, prepared or run."""


def knows(language: str) -> bool:
    """Whether the models write the language with this ISO 639 code well enough to help."""
    return language == "en"


@dataclass(frozen=True, slots=True)
class File:
    """One file of a published model."""

    name: str
    size: int
    sha256: str

    def is_in(self, folder: Path) -> bool:
        """Whether ``folder`` holds exactly this file."""
        path = folder / self.name
        if not path.is_file() or path.stat().st_size != self.size:
            return False
        with path.open("rb") as data:
            return hashlib.file_digest(data, "sha256").hexdigest() == self.sha256


@dataclass(frozen=True, slots=True)
class ModelSpec:
    """A model at one fixed revision, so that everyone gets the one that was measured."""

    name: str
    summary: str  # the gain, as benchmarks/accuracy.md measures it, and the cost
    repository: str
    revision: str
    files: tuple[File, ...]
    prepared_size: int  # bytes on disk, once the download has been converted and deleted
    threads: int = 1  # one leaves the other cores to the user's programs
    slowest_pass: float = 0.75  # seconds; later, chips would change as the user reaches for one

    @property
    def title(self) -> str:
        return self.name.upper() if len(self.name) <= 2 else self.name.title()

    @property
    def download_size(self) -> int:
        return sum(file.size for file in self.files)

    @property
    def terms(self) -> str:
        """What a user should know before the download starts."""
        return (
            f"{self.repository}, from huggingface.co, under the {LICENCE} licence: "
            f"{self.download_size // MEGABYTE:,} MB to download, "
            f"{self.prepared_size // MEGABYTE:,} MB on disk afterwards."
        )


_TOKENISER = File(
    TOKENISER, 2_104_556, "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c"
)
_SMALL = ModelSpec(
    "small",
    "Guesses half again as many words. Foretype then takes up to 700 MB of memory.",
    "HuggingFaceTB/SmolLM2-135M",
    "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
    (
        File(CONFIG, 704, "1d556eab73b69c7f11f64c557a2f9c6f440bd4c6b89bb2584a6b498c92603843"),
        _TOKENISER,
        File(
            WEIGHTS, 269_060_552, "80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1"
        ),
    ),
    prepared_size=138 * MEGABYTE,
)
_LARGE = ModelSpec(
    "large",
    "Guesses a few more still, and takes twice as long and up to 1.3 GB of memory.",
    "HuggingFaceTB/SmolLM2-360M",
    "f8027fd0eaeea54caa13c31d31b9fdc459c38b49",
    (
        File(CONFIG, 689, "34f7801487078de7e434e19162c497e5cc6ff397080e40e8586627cb68a5168a"),
        _TOKENISER,
        File(
            WEIGHTS, 723_674_912, "7aaff6661428bed033abba9522bec81938678642cca3181fe752b6ca9e1e540f"
        ),
    ),
    prepared_size=366 * MEGABYTE,
)
_XL = ModelSpec(
    "xl",
    "Guesses the most, for slow typing. It takes two cores and up to 3.5 GB of memory.",
    "HuggingFaceTB/SmolLM2-1.7B",
    "effd688a12921b4cc83e3312b6feb579f70f9c71",
    (
        File(CONFIG, 635, "33397f6af8090f7290f27ce6fb1cd23a95fd0915a5c648dfd10b6002aaf7fc48"),
        _TOKENISER,
        File(
            WEIGHTS,
            3_422_777_952,
            "1193528982f4ac0c0b707ce36fd7dc03a0ef6f3e1a432deb886dce2e90c300c0",
        ),
    ),
    prepared_size=1718 * MEGABYTE,
    threads=2,
    slowest_pass=2.0,
)
MODELS = {spec.name: spec for spec in (_SMALL, _LARGE, _XL)}
DEFAULT = _SMALL


def spec_for(choice: str | Path) -> ModelSpec:
    """The offered model of that name. One from a folder is run as the default one is."""
    return MODELS.get(choice, DEFAULT) if isinstance(choice, str) else DEFAULT
