"""What learning and topics gain, for benchmarks/accuracy.md; and what a large profile costs."""

import itertools
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from benchmarks.fitting import reporting_half
from benchmarks.run import GENRES, Run
from benchmarks.tables import megabytes, table
from benchmarks.writers import BLOGGERS, REPORTED_FROM, REPORTED_WORDS, Trial, first_words, trial
from foretype import Predictor, Suggestion
from foretype.boost import Boost
from foretype.model import shipped_model
from foretype.text.tokens import key_of
from foretype_builder.build import build
from foretype_builder.evaluate import WORD, Prediction, Suggester, measure_prediction, misspellings
from foretype_builder.learning import learn_from
from foretype_builder.recipe import Recipe

UNRELATED_WORDS = 1500  # of each genre
PROFILE_WORDS = (10_000, 1_000_000)
MISSPELLERS = {"typos": "adults", "weak_spellers": "weak spellers", "learners": "learners"}
TOPIC_EVERY = 6  # of the reported lines
LINES_PER_FILE = 25
SAVED_LINES = 20  # about 500 words


class Boosted(NamedTuple):
    """A predictor that is given the answers of a boost, so that several can share one reading."""

    predictor: Predictor
    boost: Boost

    def suggest(self, before: str, limit: int = 3) -> list[Suggestion]:
        answer = self.boost.read(self.predictor.context_text(before))
        return self.predictor.suggest(before, limit, boosted=answer)

    def correct(self, before: str) -> str | None:
        return self.predictor.correct(before)


def gain(run: Run) -> str:
    """Each writer's last lines, and unrelated text, before and after learning the earlier lines."""
    rows = {name.removesuffix(".txt"): _learned(run, _reported(run, name)) for name in BLOGGERS}
    rows["**Their mean**"] = list(map(mean, zip(*rows.values(), strict=True)))
    genres = (run.reported_lines(f"{genre}.txt") for genre in GENRES)
    unrelated = [line for lines in genres for line in first_words(lines, UNRELATED_WORDS)]
    own, plain = _reported(run, "one_writer.txt"), replace(run, boost=None)
    rows["one_writer"] = _learned(plain, own)
    rows["Unrelated text"] = _learned(plain, Trial(own.learned, unrelated))
    return _gains("Writer", rows)


def words(run: Run) -> str:
    """How many words that the dictionary lacks are learned, when each is used twice."""
    kinds = {
        f"Misspellings: {title}": [
            row.wrong.lower()
            for row in reporting_half(misspellings(run.test_lines(f"{name}.tsv"), name) or [])
        ]
        for name, title in MISSPELLERS.items()
    }
    kinds["Names"] = run.reported_lines("first_names.txt")
    notes = " ".join(run.reported_lines("clinical.txt"))
    kinds["Terms of the clinical notes"] = list(filter(str.islower, WORD.findall(notes)))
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
    rows = {}
    for corpus in sorted((run.data / "capstone").glob("*.txt.xz")):
        genre = corpus.name.split(".")[1]
        build(Recipe([corpus], language="en"), topic := run.scratch / f"{genre}.sqlite")
        with Predictor(topics=[topic]) as mixed:
            rows[genre] = _compared(run, mixed, run.reported_lines(f"{genre}.txt")[::TOPIC_EVERY])
    return _gains("Topic", rows)


def measure(run: Run) -> str:
    """The cost of each use of the profile, when it is empty, small and large."""
    shipped_model()  # unpacked now, so that no opening pays for it
    columns = [dict(_costs(run, words)) for words in (0, *PROFILE_WORDS)]
    rows = [(name, *(column.get(name, "") for column in columns)) for name in columns[-1]]
    return table(("Words learned", "0", *(f"{words:,}" for words in PROFILE_WORDS)), rows)


def _costs(run: Run, words: int) -> Iterator[tuple[str, str]]:
    learned, held_out = _reported(run, "one_writer.txt")
    profile = run.scratch / f"profile-{words}.sqlite"
    if words:
        folder = write_texts(run, words)
        learn = partial(learn_from, [folder], shipped_model(), profile, lambda *_: None)
        yield "Learn from a folder", _timed(learn)
        yield "Store the sentences too", _timed(partial(_learn_sentences, folder, profile))
        yield "File size", megabytes(profile.stat().st_size)
    started = time.perf_counter()
    with Predictor(profile=profile, sentences=True) as predictor:
        predictor.suggest("")
        yield "Open, and the first `suggest`", _duration(time.perf_counter() - started)
        result = measure_prediction(predictor, held_out)
        yield "`suggest`, median", f"{result.latency(50):.2f} ms"
        yield "`suggest`, 99th percentile", f"{result.latency(99):.2f} ms"

        def save() -> None:
            predictor.learn("\n".join(learned[:SAVED_LINES]))
            predictor.suggest("")

        yield "Learn 500 words, and the next `suggest`", _timed(save)
        for title, line in zip(("first", "next"), held_out, strict=False):
            search = partial(predictor.profile.passages, line)
            yield f"Find the {title} passages for the boost, in the background", _timed(search)
        yield "List the words", _timed(predictor.profile.entries)


def _learn_sentences(folder: Path, profile: Path) -> None:
    with Predictor(profile=profile, sentences=True) as predictor:
        texts = (file.read_text("utf-8") for file in sorted(folder.iterdir()))
        predictor.profile.learn_sentences("\n\n".join(texts))


def write_texts(run: Run, words: int) -> Path:
    """A folder of blog posts, with about this many words in all."""
    folder, lines = run.folder(f"texts-{words}"), run.corpus_lines("capstone")
    for number in itertools.count():
        text = "".join(itertools.islice(lines, LINES_PER_FILE))
        (folder / f"{number}.txt").write_text(text, "utf-8")
        if (words := words - len(text.split())) <= 0 or not text:
            break
    return folder


def _reported(run: Run, writer: str) -> Trial:
    return trial(run, writer, REPORTED_FROM, REPORTED_WORDS)


def _learned(run: Run, texts: Trial) -> list[float]:
    with Predictor() as predictor:
        predictor.learn("\n".join(texts.learned))
        return _compared(run, predictor, texts.typed)


def _compared(run: Run, adapted: Predictor, lines: list[str]) -> list[float]:
    """The savings of a plain predictor and of ``adapted``; then the same with the small boost."""
    with Predictor() as plain:
        typists: list[Suggester] = [plain, adapted]
        if run.boost:
            boost = Boost("small", plain.model)
            typists += [Boosted(plain, boost), Boosted(adapted, boost)]
        results = [Prediction() for _ in typists]
        for line in lines:
            for word in WORD.finditer(line):  # each in turn, so that the network reads it once
                for typist, result in zip(typists, results, strict=True):
                    result.type(typist, line[: word.start()], word[0])
    return [result.savings for result in results]


def _gains(title: str, savings: dict[str, list[float]]) -> str:
    rows = []
    for name, figures in savings.items():
        pairs = zip(figures[::2], figures[1::2], strict=True)
        cells = [cell for old, new in pairs for cell in (f"{old:.1f}", f"{new - old:+.2f}")]
        rows.append([name, *cells, "", ""][:5])
    return table([title, "Savings", "Gain", "Savings, small boost", "Gain"], rows)


def _timed(work: Callable[[], object]) -> str:
    started = time.perf_counter()
    work()
    return _duration(time.perf_counter() - started)


def _duration(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.0f} ms"
