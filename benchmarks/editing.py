"""What the editor does to whole documents. It makes a Qt application, so it gets a process."""

import sys

from benchmarks.process import output
from benchmarks.run import Run


def measure(_run: Run) -> str:
    """The table that ``benchmarks.documents`` prints."""
    return output([sys.executable, "-m", "benchmarks.documents"]).strip()
