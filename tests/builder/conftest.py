import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest


@pytest.fixture(scope="session")
def counts():
    """``counts(path)`` is a model's ``ngrams`` view, by prefix and word."""

    def read(path):
        with closing(sqlite3.connect(path)) as connection:
            rows = connection.execute("SELECT prefix, next_word, count FROM ngrams").fetchall()
        return {(prefix, word): count for prefix, word, count in rows}

    return read


@pytest.fixture
def command(tmp_path):
    """Runs ``foretype-model`` in the test's own folder."""

    def run(*arguments, **options):
        line = [sys.executable, "-m", "foretype_builder.cli", *map(str, arguments)]
        return subprocess.run(line, cwd=tmp_path, capture_output=True, encoding="utf-8", **options)

    return run
