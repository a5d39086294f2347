"""What learning and topics gain, and what a large profile costs.

    python -m benchmarks.learning DATA [gain] [boosted] [words] [topics] [speed] [--write]

DATA holds the folders capstone and eval. The tables are those of docs/profile.md. "boosted" needs
the small boost, and takes about twenty minutes.
"""

import argparse
import itertools
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import mean

from benchmarks.fitting import reporting_half
from benchmarks.run import GENRES, Run
from benchmarks.tables import fill, megabytes, table
from benchmarks.writers import BLOGGERS, REPORTED_FROM, REPORTED_WORDS, Trial, first_words, trial
from foretype import Predictor
from foretype.model import shipped_model
from foretype.text.tokens import key_of
from foretype_builder.build import build
from foretype_builder.evaluate import WORD, measure_prediction, misspellings
from foretype_builder.learning import learn_from
from foretype_builder.recipe import Recipe

PAGE = Path(__file__).parents[1] / "docs" / "profile.md"
UNRELATED_WORDS = 1500  # of each genre
PROFILE_WORDS = (10_000, 1_000_000)
LINES_PER_FILE = 25
SAVED_LINES = 20  # about 500 words


def gain(run: Run) -> str:
    """Each writer's last lines, and unrelated text, before and after learning the earlier lines."""
    genres = (list(reporting_half(run.test_lines(f"{genre}.txt"))) for genre in GENRES)
    unrelated = [line for lines in genres for line in first_words(lines, UNRELATED_WORDS)]
    with Predictor() as predictor:
        rows = _bloggers(run, predictor)
        learned, typed = _reported(run, "one_writer.txt")
        rows.append(_compared("one_writer", *_figures(predictor, Trial(learned, typed))))
        rows.append(_compared("Unrelated text", *_figures(predictor, Trial(learned, unrelated))))
    return table(("Text", "Top-3", "Learned", "Savings", "Learned", "Gain"), rows)


def boosted(run: Run) -> str:
    """The same for the bloggers, with the small boost on."""
    with Predictor(boost="small") as predictor:
        rows = _bloggers(run, predictor)
    return table(("With the small boost", "Top-3", "Learned", "Savings", "Learned", "Gain"), rows)


def words(run: Run) -> str:
    """How many words that the dictionary lacks are learned, when each is used twice."""
    kinds = {
        f"Misspellings: `{name}`": [
            row.wrong.lower()
            for row in reporting_half(misspellings(run.test_lines(f"{name}.tsv"), name) or [])
        ]
        for name in ("typos", "learners", "weak_spellers")
    }
    kinds["Names: `first_names`"] = list(reporting_half(run.test_lines("first_names.txt")))
    notes = " ".join(reporting_half(run.test_lines("clinical.txt")))
    kinds["Terms: `clinical`"] = list(filter(str.islower, WORD.findall(notes)))
    rows = []
    for kind, written in kinds.items():
        with Predictor() as predictor:
            vocabulary = predictor.model.vocabulary
            ids = {word: vocabulary.id(key_of(word)) for word in written if word.isalpha()}
            new = [word for word, at in ids.items() if not (at and vocabulary.in_dictionary[at])]
            predictor.learn("".join(f"We saw {word} there.\n" for word in new) * 2)
            learned = [predictor.profile.repeated(key_of(word)) is not None for word in new]
        rows.append((kind, f"{len(new):,}", f"{100 * mean(learned):.1f}"))
    return table(("Words", "Different ones", "Learned, %"), rows)


def topics(run: Run) -> str:
    """Each genre's test lines, without and with a topic built from other lines of the genre."""
    rows = []
    for corpus in sorted((run.data / "capstone").glob("*.txt.xz")):
        genre = corpus.name.split(".")[1]
        build(Recipe([corpus], language="en"), topic := run.scratch / f"{genre}.sqlite")
        lines = run.test_lines(f"{genre}.txt")
        with Predictor() as plain, Predictor(topics=[topic]) as mixed:
            before, after = measure_prediction(plain, lines), measure_prediction(mixed, lines)
        rows.append(_compared(genre, before.top3, after.top3, before.savings, after.savings))
    return table(("Topic", "Top-3", "With topic", "Savings", "With topic", "Gain"), rows)


def speed(run: Run) -> str:
    """The cost of each use of the profile, when it is empty, small and large."""
    columns = [dict(_costs(run, words)) for words in (0, *PROFILE_WORDS)]
    rows = [(name, *(column.get(name, "") for column in columns)) for name in columns[-1]]
    return table(("Words learned", "0", *(f"{words:,}" for words in PROFILE_WORDS)), rows)


def _costs(run: Run, words: int) -> Iterator[tuple[str, str]]:
    learned, held_out = _reported(run, "one_writer.txt")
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


def _reported(run: Run, writer: str) -> Trial:
    return trial(run, writer, REPORTED_FROM, REPORTED_WORDS)


def _bloggers(run: Run, predictor: Predictor) -> list[tuple[str, ...]]:
    figures = {name: _figures(predictor, _reported(run, name)) for name in BLOGGERS}
    rows = [_compared(name.removesuffix(".txt"), *each) for name, each in figures.items()]
    return [*rows, _compared("Their mean", *map(mean, zip(*figures.values(), strict=True)))]


def _figures(predictor: Predictor, texts: Trial) -> tuple[float, ...]:
    predictor.profile.erase()
    before = measure_prediction(predictor, texts.typed)
    predictor.learn("\n".join(texts.learned))
    after = measure_prediction(predictor, texts.typed)
    return before.top3, after.top3, before.savings, after.savings


def _compared(name: str, *figures: float) -> tuple[str, ...]:
    """``figures`` are top-3 before and after, and savings before and after."""
    return name, *(f"{figure:.1f}" for figure in figures), f"{figures[3] - figures[2]:+.2f}"


def _timed(work: Callable[[], object]) -> str:
    started = time.perf_counter()
    work()
    return _duration(time.perf_counter() - started)


def _duration(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.0f} ms"


def main() -> None:
    parts = {part.__name__: part for part in (gain, boosted, words, topics, speed)}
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
