"""The tables of docs/accuracy.md: ``python -m benchmarks.accuracy DATA [PART...]``."""

import gzip
import re
import sys
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from statistics import mean
from unittest.mock import patch

from benchmarks.fitting import reporting_half, samples
from benchmarks.fitting.ranking import Sample, Scores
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
DOCUMENT_WORDS = 1500  # of each writer

# What switches each heuristic off: a dotted name, and the value that it is given.
HEURISTICS: dict[str, dict[str, object]] = {
    "The document's words": {"fitted.CACHE_WORDS": 1e-9},
    "Its followers of one word": {"fitted.CACHE_AFTER_ONE": 0},
    "Its followers of two and three": {"fitted.CACHE_AFTER_TWO": 0, "fitted.CACHE_AFTER_THREE": 0},
    "A bonus for recent words": {"fitted.RECENCY_BONUS": 0},
    "Less for the last two words": {"fitted.JUST_USED": 1},
    "More trust after a rare word": {"fitted.RARITY_POWER": 0},
    "Scaling by how well a word fits": {"fitted.FIT_POWER": 0},
    "Doubting a sentence's start": {"fitted.NO_START": 0},
    "The case that was typed": {"predict.ranking.Ranker.case_likelihood": lambda *_: 1},
    "Seeking names after a capital": {"model.ModelDistribution.propose_names": lambda *_: []},
    "Mending slips in the context": {"predict.tracker.ContextTracker._mend": lambda *a: a[-1]},
    "No chip for a short typed word": {"predict.selector.SHORT_WORD": 0},
    "Pronunciations": {"spelling.sounds.SoundIndex.near": lambda *_: ({}, {})},
    "Metaphone keys": {"fitted.BY_METAPHONE_COST": 99},
}


def prediction(run: Run) -> str:
    with Predictor() as predictor:
        figures = {g: _figures(predictor, _half(run, f"{g}.txt")) for g in GENRES}
        figures["**Lines, mean**"] = _means(figures.values())
        last_fifths = (posts[len(posts) * 4 // 5 :] for posts in samples.writers(run))
        documents = (samples.beginnings(posts, DOCUMENT_WORDS) for posts in last_fifths)
        figures["**Documents, mean**"] = _means(_figures(predictor, each) for each in documents)
    return table(["Text", *HEADER], [[name, *_cells(row)] for name, row in figures.items()])


def harm(run: Run) -> str:
    names = _half(run, "first_names.txt")
    with Predictor() as predictor:
        changed = {
            f"First names, {place}": 100 * mean(bool(predictor.correct(before + n)) for n in names)
            for place, before in (("at a sentence's start", ""), ("after `I met`", "I met "))
        }
        for name, file in (("Clinical notes", "clinical.txt"), ("Web text", "clean.txt")):
            changed[name] = evaluate.measure_broken(predictor, _half(run, file))
    return table(["Right words", "Broken"], [[name, f"{x:.2f}"] for name, x in changed.items()])


def spelling(run: Run) -> str:
    rows = []
    with Predictor() as predictor:
        for name in samples.SPELLING_SETS:
            misspellings = reporting_half(samples.spelling_rows(run, name))
            result = evaluate.measure_spelling(predictor, misspellings)
            rows.append([name, *_cells([result.offered, result.fixed, result.miscorrected])])
    return table(["Misspellings", "Offered", "Fixed", "Miscorrected"], rows)


def heuristics(run: Run) -> str:
    """What each gains: the scores of the tuner's sample, less those with it switched off."""
    sample, slips = Sample(run), cache(Predictor().speller.slips)

    def scores(patches: dict[str, object]) -> Scores:
        with ExitStack() as stack:
            for name, value in patches.items():
                stack.enter_context(patch(f"foretype.{name}", value))
            predictor = stack.enter_context(Predictor())
            if not any("sounds" in name or "COST" in name for name in patches):
                predictor.speller.slips = slips  # which are the same, and slow to find
            return sample.scores(predictor)

    whole, rows = scores({}), []
    for name, patches in HEURISTICS.items():
        gains = (on - off for on, off in zip(whole, scores(patches), strict=True))
        rows.append([name, *(f"{gain:+.2f}" for gain in gains)])
        print(*rows[-1], file=sys.stderr)  # it takes minutes
    return table(["Heuristic", "Savings, lines", "Savings, documents", "Offered"], rows)


def meaningful(run: Run) -> str:
    """Content words alone are guessed, with the function words in the context and without."""
    lines = [line for genre in GENRES for line in _half(run, f"{genre}.txt")[::2]]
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


def report(run: Run, names: list[str]) -> None:
    """Print these tables, or all of them, and write them into the page."""
    for part in (prediction, harm, spelling, heuristics, meaningful, languages):
        if part.__name__ in (names or [part.__name__]):
            print(text := part(run), end="\n\n", flush=True)
            fill(PAGE, part.__name__, text)


def _figures(predictor: Predictor, lines: Iterable[str]) -> list[float]:
    result = evaluate.measure_prediction(predictor, lines)
    return [getattr(result, name) for name in MEASURES]


def _half(run: Run, name: str) -> list[str]:
    return list(reporting_half(run.test_lines(name)))


def _means(rows: Iterable[list[float]]) -> list[float]:
    return [mean(column) for column in zip(*rows, strict=True)]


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
    with tempfile.TemporaryDirectory() as scratch:
        report(Run(Path(sys.argv[1]), Path(scratch), None), sys.argv[2:])
