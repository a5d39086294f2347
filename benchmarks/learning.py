"""What learning and topics gain, and what a large profile costs.

    python -m benchmarks.learning DATA [gain] [topics] [speed] [--write]

DATA holds the folders capstone and eval. The tables are those of docs/learning.md.
"""

import argparse
import itertools
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.run import GENRES, Run
from benchmarks.tables import fill, megabytes, table
from foretype import Predictor
from foretype.model import shipped_model
from foretype_builder.build import build
from foretype_builder.evaluate import Prediction, measure_prediction
from foretype_builder.learning import learn_from
from foretype_builder.recipe import Recipe

PAGE = Path(__file__).parents[1] / "docs" / "learning.md"
LEARNED_SHARE = 0.8
PROFILE_WORDS = (10_000, 1_000_000)
LINES_PER_FILE = 25
SAVED_LINES = 20  # about 500 words


def gain(run: Run) -> str:
    """One writer's last lines, and unrelated text, before and after learning their first lines."""
    learned, held_out = _one_writer(run)
    texts = {"one_writer": held_out} | {name: run.test_lines(f"{name}.txt") for name in GENRES}
    with Predictor() as predictor:
        before = {name: measure_prediction(predictor, lines) for name, lines in texts.items()}
        predictor.learn("\n".join(learned))
        rows = [
            _compared(name, before[name], measure_prediction(predictor, lines))
            for name, lines in texts.items()
        ]
    return table(("Text", "Top-3", "Learned", "Savings", "Learned", "Gain"), rows)


def topics(run: Run) -> str:
    """Each genre's test lines, without and with a topic built from other lines of the genre."""
    rows = []
    for corpus in sorted((run.data / "capstone").glob("*.txt.xz")):
        genre = corpus.name.split(".")[1]
        build(Recipe([corpus], language="en"), topic := run.scratch / f"{genre}.sqlite")
        lines = run.test_lines(f"{genre}.txt")
        with Predictor() as plain, Predictor(topics=[topic]) as mixed:
            results = measure_prediction(plain, lines), measure_prediction(mixed, lines)
        rows.append(_compared(genre, *results))
    return table(("Topic", "Top-3", "With topic", "Savings", "With topic", "Gain"), rows)


def speed(run: Run) -> str:
    """The cost of each use of the profile, when it is empty, small and large."""
    columns = [dict(_costs(run, words)) for words in (0, *PROFILE_WORDS)]
    rows = [(name, *(column.get(name, "") for column in columns)) for name in columns[-1]]
    return table(("Words learned", "0", *(f"{words:,}" for words in PROFILE_WORDS)), rows)


def _costs(run: Run, words: int) -> Iterator[tuple[str, str]]:
    learned, held_out = _one_writer(run)
    profile = run.scratch / f"profile-{words}.sqlite"
    if words:
        folder = _write_texts(run, words)
        learn = partial(learn_from, [folder], shipped_model(), profile, lambda *_: None)
        yield "Learn from a folder", _timed(learn)
        yield "File size", megabytes(profile.stat().st_size)
    started = time.perf_counter()
    with Predictor(profile=profile) as predictor:
        predictor.suggest("")
        yield "Open, and the first `suggest`", _duration(time.perf_counter() - started)
        result = measure_prediction(predictor, held_out)
        yield "`suggest`, median", f"{result.latency(50):.2f} ms"
        yield "`suggest`, 99th percentile", f"{result.latency(99):.2f} ms"

        def save() -> None:
            predictor.learn("\n".join(learned[:SAVED_LINES]))
            predictor.suggest("")

        yield "Learn 500 words, and the next `suggest`", _timed(save)
        yield "List the words", _timed(predictor.profile.entries)


def _write_texts(run: Run, words: int) -> Path:
    folder, lines = run.folder(f"texts-{words}"), run.corpus_lines("capstone")
    for number in itertools.count():
        text = "".join(itertools.islice(lines, LINES_PER_FILE))
        (folder / f"{number}.txt").write_text(text, "utf-8")
        if (words := words - len(text.split())) <= 0 or not text:
            break
    return folder


def _one_writer(run: Run) -> tuple[list[str], list[str]]:
    lines = run.test_lines("one_writer.txt")
    split = int(len(lines) * LEARNED_SHARE)
    return lines[:split], lines[split:]


def _compared(name: str, before: Prediction, after: Prediction) -> tuple[str, ...]:
    figures = before.top3, after.top3, before.savings, after.savings
    return name, *(f"{figure:.1f}" for figure in figures), f"{after.savings - before.savings:+.2f}"


def _timed(work: Callable[[], object]) -> str:
    started = time.perf_counter()
    work()
    return _duration(time.perf_counter() - started)


def _duration(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.0f} ms"


def main() -> None:
    parts = {part.__name__: part for part in (gain, topics, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; all by default")
    parser.add_argument("--write", action="store_true", help=f"put the tables in {PAGE.name}")
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part named {min(unknown)}")
    for name in arguments.parts or parts:
        with tempfile.TemporaryDirectory() as scratch:
            text = parts[name](Run(arguments.data, Path(scratch), None))
        print(text, end="\n\n", flush=True)
        if arguments.write:
            fill(PAGE, name, text)


if __name__ == "__main__":
    main()
