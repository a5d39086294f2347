"""Fits ``foretype/base/fitted.py`` on one half of each test set, and reports on the other half.

``python -m benchmarks.tune DATA [PART...]``. Each part builds on those before it, and its module in
``fitting`` has its method. Afterwards run ``benchmarks.fit_proofreading``, whose weights depend on
the channel.
"""

import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path

from benchmarks import accuracy
from benchmarks.run import Run
from foretype import Predictor
from foretype.boost.setup import store

PARTS = ("channel", "verdict", "ranking", "space", "profile")


def main(data: Path, parts: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        boost = store.place_of("small") if store.is_installed("small") else None
        run = Run(data, Path(scratch), boost)
        for part in PARTS:
            if part in (parts or PARTS):
                started = time.process_time()
                with Predictor() as predictor:  # a new one, whose caches hold no old scores
                    import_module(f"benchmarks.fitting.{part}").fit(run, predictor)
                print(f"Fitted {part} in {time.process_time() - started:.0f} s.", flush=True)
    if not parts:
        accuracy.main(data, ["documents", "lines", "harm", "spelling"], ["none"])


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
