"""What the parts of one run share."""

import lzma
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.fitting import reporting_half

GENRES = ("blogs", "news", "twitter", "email")


@dataclass(frozen=True)
class Run:
    """``data`` holds the folders english, capstone and eval; ``scratch`` is empty for each part."""

    data: Path
    scratch: Path
    boost: Path | None  # the folder of the small boost, if the user has installed it

    def test_file(self, name: str) -> Path:
        """A file of the evaluation set."""
        return self.data / "eval" / name

    def test_lines(self, name: str) -> list[str]:
        """The lines of a file of the evaluation set."""
        return self.test_file(name).read_text("utf-8").split("\n")[:-1]

    def reported_lines(self, name: str) -> list[str]:
        """Its lines that nothing is fitted on."""
        return list(reporting_half(self.test_lines(name)))

    def corpus_lines(self, name: str) -> Iterator[str]:
        """The lines of a corpus, each with its line end."""
        for path in sorted((self.data / name).glob("*.txt.xz")):
            with lzma.open(path, "rt", encoding="utf-8") as file:
                yield from file

    def folder(self, name: str) -> Path:
        """A new, empty folder."""
        (self.scratch / name).mkdir()
        return self.scratch / name
