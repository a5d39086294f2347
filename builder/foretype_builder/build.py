"""Wires the stages of a build: read, tokenise, count, smooth, prune and write."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from sqlalchemy.exc import OperationalError

from foretype.app.files import remove_leftovers, replacing
from foretype.errors import ForetypeError
from foretype.model import is_model
from foretype.model.schema import Trait
from foretype_builder.recipe import Recipe, Smoothing
from foretype_builder.stages import countlists, duplicates, partition, smooth, write
from foretype_builder.stages.arrays import NONE, Floats, Ints
from foretype_builder.stages.count import Counting, Totals, count_part
from foretype_builder.stages.prune import Budget, Kept, prune_part
from foretype_builder.stages.read import Corpus
from foretype_builder.stages.vocabulary import IdMap, Words, choose_words
from foretype_builder.stages.workers import Workers, start_workers

Progress = Callable[[str, float], None]  # a stage's name, and the share of the build that is done
T = TypeVar("T")

SMALL_INPUT_BYTES = 1 << 20  # less is built sooner than processes start
STAGES = {"Reading": 0.35, "Sorting": 0.1, "Counting": 0.3, "Pruning": 0.15, "Writing": 0.1}


def build(
    recipe: Recipe, output: Path, progress: Progress | None = None, jobs: int | None = None
) -> dict[str, Any]:
    """Build a model at ``output`` on ``jobs`` cores, and return its record of how it was built.

    Whatever goes wrong, an earlier model at ``output`` stays whole.
    """
    try:
        corpus = Corpus(recipe)
        _check_outputs(recipe, corpus, output)
        is_small = 0 < sum(file.size for file in corpus.files) < SMALL_INPUT_BYTES
        with start_workers(jobs or (1 if is_small else os.cpu_count() or 1)) as workers:
            info = _Build(recipe, corpus, workers, progress or (lambda *_: None)).run()
            for name, path in (held_out_paths(recipe, output) | {write.FILE_NAME: output}).items():
                (workers.scratch.folder / name).touch()
                remove_leftovers(path)
                with replacing(path) as temporary:
                    shutil.copyfile(workers.scratch.folder / name, temporary)
    except OSError as error:
        raise ForetypeError(f"Cannot build {output}: {error.strerror or error}.") from None
    except OperationalError as error:
        raise ForetypeError(f"Cannot build {output}: {error.orig}.") from None
    except (BrokenExecutor, MemoryError):
        raise ForetypeError("The build ran out of memory, or a worker was ended.") from None
    return info | corpus.summary()


def held_out_paths(recipe: Recipe, output: Path) -> dict[str, Path]:
    """Where the lines for validation and for testing are written, if the recipe has any."""
    shares = {"validation": recipe.validation, "test": recipe.test}
    return {name: output.with_suffix(f".{name}.txt") for name, share in shares.items() if share}


def _check_outputs(recipe: Recipe, corpus: Corpus, output: Path) -> None:
    if output.exists() and not (output.is_file() and is_model(output)):
        raise ForetypeError(f"{output} is not a Foretype model, so it will not be overwritten.")
    if not os.access(output.parent, os.W_OK):
        raise ForetypeError(f"Cannot write in {output.parent}: it is missing or read-only.")
    for path in held_out_paths(recipe, output).values():
        if path.exists() and any(file.size and path.samefile(file.path) for file in corpus.files):
            raise ForetypeError(f"{path} is an input, so it will not be overwritten. Change -o.")


class _Build:
    """One run of the stages."""

    def __init__(self, recipe: Recipe, corpus: Corpus, workers: Workers, progress: Progress):
        self._recipe, self._corpus, self._workers = recipe, corpus, workers
        self._scratch = workers.scratch
        self._progress = progress

    def run(self) -> dict[str, Any]:
        self._report("Reading", 0)
        form_counts = self._corpus.read(self._workers, lambda share: self._report("Reading", share))
        code = form_counts.language.code
        words, id_map = choose_words(form_counts, self._recipe.drop_profanity)
        del form_counts
        lexicon = self._workers.executor.submit(write.write_words, self._scratch, words, code)
        plan = partition.Plan.for_counts(words.counts, id_map.outlines, self._recipe.pattern_words)
        self._scratch.save("plan", (id_map, plan))

        offsets, counts, weights = self._file(len(words.keys))
        totals = self._count(plan, offsets, len(words.keys), int(counts.sum()))
        adjusted_counts = counts - totals.repeated_counts
        totals.tally(1, adjusted_counts)
        discounts = [smooth.discounts(n, self._recipe.smoothing) for n in totals.counts_of_counts]
        adjusted_weights = (weights - totals.repeated_weights).clip(0)
        unigrams = smooth.unigrams(adjusted_counts, adjusted_weights, words.traits, discounts[1])
        self._scratch.save("smoothing", (unigrams, discounts))
        kept = self._prune(plan)

        self._report("Writing", 0)
        info = self._record(code, words, id_map, totals, kept)
        lexicon.result()
        write.write_ngrams(self._workers, words.keys, unigrams, counts.astype(np.int64), kept, info)
        self._report("Writing", 1)
        return info

    def _file(self, words: int) -> tuple[Ints, Floats, Floats]:
        """Partition the blocks. Returns their slices' offsets; each word's count and weight."""
        blocks, order = self._corpus.blocks, self._recipe.order
        texts = [number for number, block in enumerate(blocks) if not block.list_shape]
        lists = [number for number, block in enumerate(blocks) if block.list_shape]
        skipped: list[Ints] = [np.zeros(0, np.int32)] * len(texts)
        if self._recipe.deduplicate and texts:
            prints = self._workers.map(duplicates.fingerprints, ((number,) for number in texts))
            skipped = duplicates.repeats(list(prints))

        def partitioned() -> Iterator[partition.Partitioned]:
            tasks = ((number, order, some) for number, some in zip(texts, skipped, strict=True))
            yield from self._workers.map(partition.file_text, tasks)
            if lists:
                if self._recipe.smoothing == Smoothing.KNESER_NEY:  # it needs the text itself
                    self._recipe = replace(self._recipe, smoothing=Smoothing.ABSOLUTE)
                yield from countlists.file_lists(self._scratch, lists, order)

        offsets, counts, weights = {}, np.zeros(words), np.zeros(words)
        done = self._tracked("Sorting", partitioned(), len(blocks))
        for number, block in zip(texts + lists, done, strict=True):
            offsets[number] = block.offsets
            counts += block.counts
            weights += block.counts * blocks[number].input.weight
        if not counts.any():
            raise self._corpus.nothing_to_count()
        return np.array([offsets[number] for number in range(len(blocks))]), counts, weights

    def _count(self, plan: partition.Plan, offsets: Ints, words: int, size: int) -> Totals:
        recipe = self._recipe
        how = Counting(
            order=recipe.order,
            words=words,
            continuations=recipe.smoothing == Smoothing.KNESER_NEY,
            skip_lone_contexts=size > max(recipe.budget, 10**6) or recipe.min_count > 1,
        )
        weights = np.array([block.input.weight for block in self._corpus.blocks], float)
        parts = self._parts(plan)
        tasks = ((p, offsets[:, p.start : p.stop + 1], weights, how) for p in parts)
        totals = Totals.empty(recipe.order, words)
        for each in self._tracked("Counting", self._workers.map(count_part, tasks), len(parts)):
            totals.add(each)
        for rows in self._scratch.folder.glob("rows-*"):
            rows.unlink()
        return totals

    def _prune(self, plan: partition.Plan) -> Kept:
        # The largest parts come last, when the floor has risen and little of them is sent back.
        budget, parts = Budget(self._recipe.budget), self._parts(plan)[::-1]
        tasks = ((part, self._recipe, budget.floor) for part in parts)
        for kept in self._tracked("Pruning", self._workers.map(prune_part, tasks), len(parts)):
            budget.add(kept)
        return budget.best()

    def _parts(self, plan: partition.Plan) -> list[range]:
        """The parts that hold n-grams; the largest first, so that the workers finish together."""
        return sorted(plan.parts(), key=len, reverse=True) if self._recipe.order > 1 else []

    def _record(
        self, code: str, words: Words, id_map: IdMap, totals: Totals, kept: Kept
    ) -> dict[str, Any]:
        inputs = [each for each in self._corpus.inputs if each.figures["characters"]]
        all_words = sum(each.figures["words"] for each in inputs)
        # Good and Turing: a new word is as likely as the words that were met only once.
        is_lone = (words.counts == 1) & (
            words.traits & (Trait.WORD | Trait.IN_DICTIONARY) == Trait.WORD
        )
        new_words = int(is_lone.sum() + words.counts[id_map.is_class].sum())
        lengths = (kept.history != NONE).sum(axis=1)
        orders = np.where(kept.history[:, 0] == id_map.pattern, 0, lengths + 1)[kept.context]
        before = totals.counts_of_counts[:, 1:].sum(axis=1)
        after = np.bincount(orders, minlength=len(before))
        before[1], after[1] = words.distinct, np.count_nonzero(words.counts[id_map.is_word])
        return {
            "language": code,
            "options": self._recipe.options(),
            "sources": [each.record(all_words) for each in inputs],
            "ngrams": [
                {"order": order, "counted": int(before[order]), "kept": int(after[order])}
                for order in range(1, len(before))
            ],
            "patterns": int(after[0]),
            "coverage": words.coverage,
            "novelty": new_words / all_words,
        }

    def _tracked(self, stage: str, results: Iterable[T], total: int) -> Iterator[T]:
        for done, result in enumerate(results, 1):
            self._report(stage, done / total)
            yield result

    def _report(self, stage: str, share: float) -> None:
        earlier = sum(list(STAGES.values())[: list(STAGES).index(stage)])
        self._progress(stage, min(1.0, earlier + STAGES[stage] * share))
