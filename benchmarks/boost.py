"""The boost's accuracy, grey text and speed: the figures in docs/boost.md.

python -m benchmarks.boost prediction|spelling|grey|speed DATA small|large
"""

import time
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from statistics import mean, median
from typing import Annotated

import typer

from benchmarks.run import GENRES, Run
from benchmarks.spelling import TESTS
from benchmarks.tables import table
from foretype import Predictor
from foretype.boost import Boost
from foretype.boost.setup.install import prepared
from foretype.session.continuation import continuation
from foretype.text.tokens import key_of, untyped_part
from foretype_builder.evaluate import (
    WORD,
    measure_broken,
    measure_prediction,
    measure_spelling,
    misspellings,
)

app = typer.Typer(add_completion=False)

Data = Annotated[Path, typer.Argument(help="The folder that holds eval.")]
Choice = Annotated[str, typer.Argument(help="An installed boost: small or large.")]
Every = Annotated[int, typer.Option(min=1, help="Use every nth line.")]

TIMED_WORDS = 600
CONTEXT_TOKENS = 300  # of the pass that latency is compared with


@app.command()
def prediction(data: Data, choice: Choice, every: Every = 1) -> None:
    """Top-1, top-3 and savings for each genre, without and with the boost."""
    rows = []
    for boost in None, choice:
        with Predictor(boost=boost) as predictor:
            results = [
                measure_prediction(predictor, _lines(data, f"{g}.txt", every)) for g in GENRES
            ]
        figures = [(result.top1, result.top3, result.savings) for result in results]
        cells = [*figures, map(mean, zip(*figures, strict=True))]
        rows.append([boost or "none", *(" / ".join(f"{x:.1f}" for x in cell) for cell in cells)])
    print(table([f"{sum(result.words for result in results):,} words", *GENRES, "mean"], rows))


@app.command()
def spelling(data: Data, choice: Choice) -> None:
    """Offered, fixed and miscorrected, and broken words, without and with the boost."""
    rows = []
    for boost in None, choice:
        with Predictor(boost=boost) as predictor:
            tests = [misspellings(_lines(data, name), name) or () for name in TESTS]
            results = [measure_spelling(predictor, test) for test in tests]
            broken = measure_broken(predictor, _lines(data, "clean.txt"))
        cells = [f"{r.offered:.1f} / {r.fixed:.1f} / {r.miscorrected:.1f}" for r in results]
        rows.append([boost or "none", *cells, f"{broken:.2f}"])
    print(table(["Boost", *TESTS.values(), "Broken"], rows))


@app.command()
def grey(data: Data, choice: Choice, every: Every = 1) -> None:
    """How often grey text appears for someone who types every letter, and how often it is right."""
    rows = []
    with Predictor() as predictor:
        boost = Boost(choice, predictor.model)
        for genre in GENRES:
            lines = _lines(data, f"{genre}.txt", every)
            words = sum(len(WORD.findall(line)) for line in lines)
            shown = [is_right for line in lines for is_right in _grey_texts(predictor, boost, line)]
            rows.append((100 * len(shown) / words, 100 * mean(shown or [0])))
    rows.append((mean(row[0] for row in rows), mean(row[1] for row in rows)))
    cells = [
        [name, *(f"{x:.1f}" for x in row)]
        for name, row in zip([*GENRES, "mean"], rows, strict=True)
    ]
    print(table([choice, "Shown per 100 words", "Wholly right, %"], cells))


@app.command()
def speed(data: Data, choice: Choice) -> None:
    """From a word's end to its readings, in one long document, beside one bare pass."""
    from foretype.boost.network import KVCache, Network

    text = "\n".join(_lines(data, "one_writer.txt"))
    cache, tokens = KVCache(Network(prepared(choice))), list(range(CONTEXT_TOKENS))
    cache.read(tokens)
    passes: list[float] = []
    quick: list[float] = []
    final: list[float] = []
    with Predictor() as predictor:
        started = time.perf_counter()
        boost = Boost(choice, predictor.model)
        print(f"Loading takes {time.perf_counter() - started:.1f} s.")
        for word in list(WORD.finditer(text))[: 2 * TIMED_WORDS]:
            before = text[: word.start()]
            started = time.perf_counter()
            for boosted in filter(None, boost.steps(predictor.context_text(before))):
                predictor.suggest(before, boosted=boosted)
                (final if boosted.final else quick).append(time.perf_counter() - started)
            started = time.perf_counter()
            cache.explore([(1,)])
            passes.append(time.perf_counter() - started)
    times = {"One pass": passes, "First boosted chips": quick, "Final chips": final}
    rows = [
        [name, *(f"{1000 * x:.0f} ms" for x in (median(t), sorted(t)[len(t) * 99 // 100], max(t)))]
        for name, t in ((name, t[TIMED_WORDS:]) for name, t in times.items())
    ]
    print(table([choice, "Median", "99th percentile", "Longest"], rows))


def _grey_texts(predictor: Predictor, boost: Boost, line: str) -> Iterator[bool]:
    """Whether each grey text is right. As in the editor, it stays while it is typed over."""
    read = lru_cache(16)(boost.read)
    showing = ""
    for caret in range(1, len(line) + 1):
        showing = showing[1:] if key_of(showing[:1]) == key_of(line[caret - 1]) else ""
        is_open = line[caret - 1].isalpha() or line[caret - 1].isspace()
        if is_open and not showing and (showing := continuation(predictor, line[:caret], read)):
            written, after = line[caret : caret + len(showing)], line[caret + len(showing) :]
            yield key_of(written) == key_of(showing) and not untyped_part(after)


def _lines(data: Path, name: str, every: int = 1) -> list[str]:
    return Run(data, Path(), None).test_lines(name)[::every]


if __name__ == "__main__":
    app()
