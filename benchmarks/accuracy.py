"""The tables of accuracy.md: ``python -m benchmarks.accuracy DATA [PART...] [--write]``."""

import gzip
import math
import re
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from statistics import mean
from typing import Annotated

import typer

from benchmarks import essays, languages, learning, mail, proofreading, spelling
from benchmarks.fitting import samples
from benchmarks.run import GENRES, Run
from benchmarks.tables import fill, table
from foretype import Predictor
from foretype.boost.setup import store
from foretype.boost.setup.catalogue import MODELS
from foretype.text.tokens import key_of
from foretype_builder import evaluate
from foretype_builder.build import build, held_out_paths
from foretype_builder.recipe import Recipe

PAGE = Path(__file__).with_name("accuracy.md")
HEADER = ("Top-1", "Top-3", "Savings")
DOCUMENT_WORDS = 1500  # of each writer
# The larger the network, the fewer of the reported lines it is given: one in so many.
EVERY = {None: 1, "small": 3, "large": 6, "xl": 6}


def documents(run: Run, sizes: Sequence[str | None]) -> str:
    """The mean over the writers, with each boost. None is the n-grams alone."""
    last_fifths = (posts[len(posts) * 4 // 5 :] for posts in samples.writers(run))
    texts = [list(samples.beginnings(posts, DOCUMENT_WORDS)) for posts in last_fifths]
    rows = [_row(_name(size), _typed(size, texts)) for size in sizes]
    return table(["Documents", "Words", *HEADER, "±"], rows)


def lines(run: Run, sizes: Sequence[str | None]) -> str:
    """The mean over the genres, with each boost; and each genre without one."""
    rows = []
    for size in sizes:
        results = _typed(size, [run.reported_lines(f"{g}.txt")[:: EVERY[size]] for g in GENRES])
        if size is None:
            rows += [_row(f"No boost: {g}", [r]) for g, r in zip(GENRES, results, strict=True)]
        rows.append(_row(_name(size), results))
    return table(["Lines", "Words", *HEADER, "±"], rows)


def meaningful(run: Run) -> str:
    """Content words alone are guessed, with the function words in the context and without."""
    sample = [line for genre in GENRES for line in run.reported_lines(f"{genre}.txt")[::2]]
    with Predictor(meaningful=True) as predictor:
        stop_words = predictor.language.stop_words

        def hits(texts: Iterable[str]) -> list[str]:
            guesses = evaluate.measure_prediction(predictor, texts).guesses
            ranks = [
                [key_of(word) == key_of(guess.expected) for word in guess.predicted]
                for guess in guesses
                if key_of(guess.expected) not in stop_words
            ]
            return _cells([100 * mean(r[0] for r in ranks), 100 * mean(map(any, ranks))])

        def bare(line: str) -> str:
            return evaluate.WORD.sub(lambda m: "" if key_of(m[0]) in stop_words else m[0], line)

        rows = [["Kept", *hits(sample)], ["Left out", *hits(map(bare, sample))]]
    return table(["Function words in the context", *HEADER[:2]], rows)


def built_languages(run: Run) -> str:
    """Needs Debian's fortunes-ru and manpages-fi."""
    fortunes = Path("/usr/share/games/fortunes")
    manuals = [path for path in Path("/usr/share/man/fi").rglob("*.gz") if not path.is_symlink()]
    texts = {
        "ru": _fortunes(fortunes / "ru"),
        "fi": [
            re.sub(r"\\f.|\\\(..|\\.", "", " ".join(paragraph.split()))
            for path in sorted(manuals)
            for paragraph in re.split(r"(?m)^[.'].*\n", gzip.decompress(path.read_bytes()).decode())
            if len(paragraph.split()) > 3
        ],
    }
    rows = []
    for code, paragraphs in texts.items():
        (corpus := run.scratch / f"{code}.txt").write_text("\n".join(paragraphs), "utf-8")
        size = sum(len(paragraph.split()) for paragraph in paragraphs)
        model, held_out = _built(run, corpus, code, min(0.2, 15_000 / size))
        with Predictor(model) as predictor:
            figures = _cells(_figures(evaluate.measure_prediction(predictor, held_out)))
            broken = evaluate.measure_broken(predictor, held_out)
            slips = evaluate.measure_spelling(predictor, _swapped_letters(held_out))
            name = predictor.language.name
        rows.append(
            [name, f"{size:,}", *figures, f"{broken:.2f}", *_cells([slips.offered, slips.fixed])]
        )
    return table(["Language", "Words", *HEADER, "Broken", "Offered", "Fixed"], rows)


def main(
    data: Annotated[Path, typer.Argument(help="The folder that holds eval and capstone.")],
    names: Annotated[list[str] | None, typer.Argument(help="The parts. Default: all.")] = None,
    boost: Annotated[
        list[str] | None,
        typer.Option(help="none, small, large or xl; repeatable. Default: all that are installed."),
    ] = None,
    write: Annotated[bool, typer.Option("--write", help=f"Fill in {PAGE.name}.")] = False,
) -> None:
    """Measure Foretype and its peers on the text that nothing was fitted to."""
    chosen = boost or ["none", *filter(store.is_installed, MODELS)]
    sizes = [None if size == "none" else size for size in chosen]
    parts: dict[str, Callable[[Run], str]] = {
        "documents": partial(documents, sizes=sizes),
        "lines": partial(lines, sizes=sizes),
        "harm": spelling.harm,
        "foreign": spelling.foreign,
        "spelling": spelling.spelling,
        "proofreading": proofreading.accuracy,
        "mail": mail.gain,
        "essays": essays.accuracy,
        "learning": learning.gain,
        "words": learning.words,
        "topics": learning.topics,
        "meaningful": meaningful,
        "languages": languages.shipped,
        "built-languages": built_languages,
    }
    if not set(names or ()) <= set(parts) or not set(sizes) <= set(EVERY):
        raise typer.BadParameter(f"The parts are {', '.join(parts)}; see --help for the boosts.")
    for name in names or parts:
        started = time.process_time()
        with tempfile.TemporaryDirectory(prefix="foretype-benchmark-") as scratch:
            small = store.place_of("small") if "small" in sizes else None
            text = parts[name](Run(data, Path(scratch), small))
        print(f"## {name} ({time.process_time() - started:.0f} s of CPU)\n\n{text}\n", flush=True)
        if write:
            fill(PAGE, name, text)


def _typed(size: str | None, texts: Iterable[list[str]]) -> list[evaluate.Prediction]:
    with Predictor(boost=size) as predictor:
        return [evaluate.measure_prediction(predictor, each) for each in texts]


def _name(size: str | None) -> str:
    return f"`{size}` boost" if size else "No boost"


def _row(name: str, results: list[evaluate.Prediction]) -> list[str]:
    """The words in all, the means, and the standard error of the mean top-1."""
    means = map(mean, zip(*map(_figures, results), strict=True))
    variance = sum(each.top1 * (100 - each.top1) / each.words for each in results)
    words = sum(each.words for each in results)
    return [name, f"{words:,}", *_cells([*means, math.sqrt(variance) / len(results)])]


def _figures(result: evaluate.Prediction) -> list[float]:
    return [result.top1, result.top3, result.savings]


def _cells(figures: list[float]) -> list[str]:
    return [f"{figure:.1f}" for figure in figures]


def _built(run: Run, corpus: Path, language: str, test: float) -> tuple[Path, list[str]]:
    """A model of ``corpus``, and the lines that were held out of it."""
    recipe, model = Recipe([corpus], language=language, test=test), run.scratch / "model.sqlite"
    build(recipe, model)
    return model, held_out_paths(recipe, model)["test"].read_text("utf-8").split("\n")


def _swapped_letters(lines: list[str]) -> list[tuple[str, str, str]]:
    """Each line's first longer word, with its second and third letters swapped."""
    matches = (re.search(r"(?<= )([^\W\d])(\w)(?!\2)(\w)(\w\w+)", line) for line in lines)
    return [(m.string[: m.start()], m.expand(r"\1\3\2\4"), m[0]) for m in matches if m]


def _fortunes(folder: Path) -> list[str]:
    files = [path.with_suffix("") for path in sorted(folder.rglob("*.dat"))]
    texts = (path.read_text("utf-8", "replace") for path in files if path.is_file())
    return [" ".join(saying.split()) for text in texts for saying in re.split(r"\n%\s*\n", text)]


if __name__ == "__main__":
    typer.run(main)
