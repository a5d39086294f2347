import pytest

from foretype_builder.corpus.reading import Options, Reader
from foretype_builder.corpus.sources import File


@pytest.fixture
def reader(tmp_path):
    """``reader(name, content, **options)`` saves a file, and gives its reader."""

    def make(name, content, **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return Reader(File(path), Options(**options))

    return make


@pytest.fixture
def read(reader):
    """The same, but gives the lines that are not blank."""

    def lines(name, content, **options):
        text = "".join(reader(name, content, **options).blocks())
        return [line for line in text.split("\n") if line.strip()]

    return lines
