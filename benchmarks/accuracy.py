"""The tables of docs/accuracy.md: ``python -m benchmarks.accuracy DATA [PART...]``."""

import gzip
import re
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from statistics import mean

from benchmarks.run import GENRES, Run
from benchmarks.tables import fill, table
from foretype import Predictor
from foretype.text.tokens import key_of
from foretype_builder import evaluate
from foretype_builder.build import build, held_out_paths
from foretype_builder.recipe import Recipe

PAGE = Path(__file__).parent.parent / "docs" / "accuracy.md"
MEASURES = ("top1", "top3", "savings")
HEADER = ("Top-1", "Top-3", "Savings")
SPELLING_SETS = ("typos", "weak_spellers", "learners")


def prediction(run: Run) -> str:
    with Predictor() as predictor:
        figures = {g: _figures(predictor, run.test_lines(f"{g}.txt")) for g in GENRES}
    figures["**Mean**"] = [mean(column) for column in zip(*figures.values(), strict=True)]
    return table(["Text", *HEADER], [[name, *_cells(row)] for name, row in figures.items()])


def spelling(run: Run) -> str:
    rows = []
    with Predictor() as predictor:
        for name in SPELLING_SETS:
            result = evaluate.measure_spelling(predictor, _misspellings(run, name))
            rows.append([name, *_cells([result.offered, result.fixed, result.miscorrected])])
        broken = evaluate.measure_broken(predictor, run.test_lines("clean.txt"))
    return (
        table(["Misspellings", "Offered", "Fixed", "Miscorrected"], rows)
        + f"\n\nOf the words of the clean text, {broken:.2f}% are broken."
    )


def meaningful(run: Run) -> str:
    """Content words alone are guessed, with the function words in the context and without."""
    lines = [line for genre in GENRES for line in run.test_lines(f"{genre}.txt")[::4]]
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

        rows = [["Kept", *hits(lines)], ["Left out", *hits(map(bare, lines))]]
    return table(["Function words in the context", *HEADER[:2]], rows)


def languages(run: Run) -> str:
    """Needs Debian's fortunes-de, fortunes-ru and manpages-fi."""
    fortunes = Path("/usr/share/games/fortunes")
    manuals = [path for path in Path("/usr/share/man/fi").rglob("*.gz") if not path.is_symlink()]
    texts = {
        "de": _fortunes(fortunes / "de"),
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
        model, lines = _built(run, corpus, code, min(0.2, 15_000 / size))
        with Predictor(model) as predictor:
            figures = _cells(_figures(predictor, lines))
            broken = evaluate.measure_broken(predictor, lines)
            slips = evaluate.measure_spelling(predictor, _swapped_letters(lines))
            name = predictor.language.name
        rows.append(
            [name, f"{size:,}", *figures, f"{broken:.2f}", *_cells([slips.offered, slips.fixed])]
        )
    return table(["Language", "Words", *HEADER, "Broken", "Offered", "Fixed"], rows)


def _figures(predictor: Predictor, lines: list[str]) -> list[float]:
    result = evaluate.measure_prediction(predictor, lines)
    return [getattr(result, name) for name in MEASURES]


def _cells(figures: list[float]) -> list[str]:
    return [f"{figure:.1f}" for figure in figures]


def _misspellings(run: Run, name: str) -> list[evaluate.Misspelling]:
    return evaluate.misspellings(run.test_lines(f"{name}.tsv"), name) or []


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
    for part in (prediction, spelling, meaningful, languages):
        if part.__name__ in (sys.argv[2:] or [part.__name__]):
            with tempfile.TemporaryDirectory() as scratch:
                text = part(Run(Path(sys.argv[1]), Path(scratch), None))
            print(text, end="\n\n", flush=True)
            fill(PAGE, part.__name__, text)
