"""Wires the stages of a build: read, tokenise, count, smooth, prune and write."""

import errno
import os
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import psutil
from sqlalchemy.exc import OperationalError

from foretype.base.errors import ForetypeError
from foretype.base.paths import cache_folder
from foretype.base.signals import Progress
from foretype_builder.recipe import Recipe, Smoothing
from foretype_builder.stages import countlists, duplicates, outputs, partition, smooth, write
from foretype_builder.stages.arrays import Floats, Ints
from foretype_builder.stages.blocklist import Blocklist
from foretype_builder.stages.count import Counting, Totals, count_part
from foretype_builder.stages.outputs import held_out_paths
from foretype_builder.stages.prune import Budget, Kept, prune_part
from foretype_builder.stages.read import Corpus
from foretype_builder.stages.record import figures
from foretype_builder.stages.survey import MAX_SOURCES, BySource, Survey, word_kinds
from foretype_builder.stages.tokenise import forget_cache
from foretype_builder.stages.vocabulary import choose_words
from foretype_builder.stages.workers import Workers, start_workers

__all__ = ["build", "held_out_paths"]

T = TypeVar("T")

SMALL_INPUT_BYTES = 1 << 20  # less is built sooner than processes start
WORKER_BYTES = 500_000_000  # a worker's peak on a huge corpus, with some to spare
STAGES = {"Reading": 0.4, "Sorting": 0.1, "Counting": 0.2, "Pruning": 0.15, "Writing": 0.15}


def build(
    recipe: Recipe,
    output: Path,
    progress: Progress | None = None,
    jobs: int | None = None,
    *,
    without_secrets: bool = False,
) -> dict[str, Any]:
    """Build a model at ``output`` on ``jobs`` cores, and return its record of how it was built.

    Whatever goes wrong, an earlier model at ``output`` stays whole. ``without_secrets`` leaves out
    the paragraphs that may hold a secret. It is for a person's own texts, as it is slow.
    """
    try:
        corpus = Corpus(recipe, without_secrets)
        outputs.check_outputs(recipe, [file.path for file in corpus.files if file.size], output)
        is_small = 0 < sum(file.size for file in corpus.files) < SMALL_INPUT_BYTES
        with start_workers(jobs or (1 if is_small else default_count())) as workers:
            for _ in range(min(2, workers.count)):  # they start up while the first text is read
                workers.start(forget_cache)
            info = _Build(recipe, corpus, workers, progress or (lambda *_: None)).run(output)
    except (OSError, OperationalError) as error:
        raise ForetypeError(f"Cannot build {output}: {_reason(error)}.") from None
    except (BrokenExecutor, MemoryError):
        raise ForetypeError("The build ran out of memory, or a worker was ended.") from None
    return info | corpus.summary()


def default_count() -> int:
    """A worker for each core, as far as the free memory holds them beside this process."""
    room = psutil.virtual_memory().available // WORKER_BYTES - 1
    return max(1, min(os.cpu_count() or 1, room))


def _reason(error: OSError | OperationalError) -> str:
    reason = str(error.strerror or error if isinstance(error, OSError) else error.orig)
    if getattr(error, "errno", None) == errno.ENOSPC or "disk is full" in reason:
        return f"{reason}. A build also needs room in {cache_folder()}, for its scratch files"
    return reason


@dataclass
class _Chosen:
    """What the later stages need of the reading and of the words."""

    code: str  # of the language
    plan: partition.Plan
    kinds: Ints  # by word id
    prior: Floats
    blocked_phrases: list[list[int]]
    held_out: dict[str, str]  # the digests of those lines


@dataclass
class _Partitions:
    """All the blocks, partitioned."""

    offsets: Ints  # by block and slice
    counts: Floats  # by word id
    weights: Floats  # the same, with each occurrence at its source's weight
    survey: Survey


class _Build:
    """One run of the stages."""

    def __init__(self, recipe: Recipe, corpus: Corpus, workers: Workers, progress: Progress):
        self._recipe, self._corpus, self._workers = recipe, corpus, workers
        self._scratch = workers.scratch
        self._progress = progress
        self._blocklist = Blocklist(recipe.blocked_entries())
        self._surveys_sources = 1 < len(corpus.inputs) <= MAX_SOURCES

    def run(self, output: Path) -> dict[str, Any]:
        self._report("Reading", 0)
        chosen = self._read(output)
        filed = self._partition(chosen.kinds)
        self._workers.discard("tokens-*")
        totals = self._count(chosen.plan, filed, chosen.kinds)
        self._workers.discard("rows-*")
        unigrams = self._smooth(filed, totals, chosen.prior)
        kept = self._prune(chosen.plan, chosen.blocked_phrases)
        self._workers.discard("level-*")
        totals.survey.strike(chosen.blocked_phrases)

        self._report("Writing", 0)
        info: dict[str, Any] = {"language": chosen.code, "options": self._recipe.options()}
        words, (id_map, _) = self._scratch.load("words"), self._scratch.load("plan")
        info |= figures(self._corpus.inputs, words, id_map, totals, kept)
        info |= {"held_out": chosen.held_out, "blocked": self._blocklist.digests()}
        write.write_model(self._workers, unigrams, filed.counts.astype(np.int64), kept, info)
        self._report("Writing", 1)
        outputs.deliver(self._recipe, self._scratch.folder, output)
        return info

    def _read(self, output: Path) -> _Chosen:
        """Read the corpus and choose its words.

        They wait in the scratch folder: a few of their strings would pin the memory of them all.
        """
        form_counts = self._corpus.read(self._workers, lambda share: self._report("Reading", share))
        for _ in range(self._workers.count):
            self._workers.start(partition.prepare)
        held_out = outputs.check_held_out(self._recipe, self._scratch.folder, output)
        language = form_counts.language
        words, id_map = choose_words(form_counts, self._recipe.drop_profanity, self._blocklist)
        has_lists = any(block.list_shape for block in self._corpus.blocks)
        plan = partition.Plan.for_counts(
            words.counts, id_map.outlines, self._recipe.pattern_words, has_lists
        )
        self._scratch.save("words", words)
        self._scratch.save("plan", (id_map, plan))
        is_counted = id_map.is_word & (words.counts > 0)
        kinds = word_kinds(words.keys, is_counted, language if self._surveys_sources else None)
        phrases = self._blocklist.phrase_ids(words.keys)
        return _Chosen(language.code, plan, kinds, words.prior, phrases, held_out)

    def _partition(self, kinds: Ints) -> _Partitions:
        blocks, sources = self._corpus.blocks, self._sources()
        offsets, survey = {}, Survey()
        weights = np.zeros(len(kinds))
        counts = np.zeros((len(self._corpus.inputs) if self._surveys_sources else 1, len(kinds)))
        for number, block in self._tracked("Sorting", self._partitioned(), len(blocks)):
            offsets[number] = block.offsets
            counts[sources[number]] += block.counts
            weights += block.counts * blocks[number].input.weight
            survey.add_block(int(sources[number]), block.occurrences, block.repetitive)
        if not counts.any():
            raise self._corpus.nothing_to_count()
        if self._surveys_sources:
            source, word = counts.nonzero()
            survey.rank(BySource(source, word, counts[source, word]), word[:, None], kinds[word])
        table = np.array([offsets[number] for number in range(len(blocks))])
        return _Partitions(table, counts.sum(axis=0), weights, survey)

    def _partitioned(self) -> Iterator[tuple[int, partition.Partitioned]]:
        """Each block with its number: those of text, and then those of count lists."""
        blocks, order = self._corpus.blocks, self._recipe.order
        texts = [number for number, block in enumerate(blocks) if not block.list_shape]
        lists = [number for number, block in enumerate(blocks) if block.list_shape]
        copies: list[Ints] | list[None] = [None] * len(texts)
        if self._recipe.deduplicate and texts:
            prints = self._workers.map(duplicates.fingerprints, ((number,) for number in texts))
            copies = duplicates.repeats(list(prints))
        tasks = ((number, order, some) for number, some in zip(texts, copies, strict=True))
        yield from zip(texts, self._workers.map(partition.file_text, tasks), strict=True)
        if lists:
            if self._recipe.smoothing == Smoothing.KNESER_NEY:  # it needs the text itself
                self._recipe = replace(self._recipe, smoothing=Smoothing.ABSOLUTE)
            yield from zip(lists, countlists.file_lists(self._scratch, lists, order), strict=True)

    def _count(self, plan: partition.Plan, filed: _Partitions, kinds: Ints) -> Totals:
        recipe, blocks = self._recipe, self._corpus.blocks
        # A list's rows were chosen already, so a context that it has once may be worth keeping.
        is_large = not plan.has_lists and bool(filed.counts.sum() > max(recipe.budget, 10**6))
        how = Counting(
            order=recipe.order,
            kinds=kinds,
            weights=np.array([block.input.weight for block in blocks], float),
            sources=self._sources() if self._surveys_sources else None,
            continuations=recipe.smoothing == Smoothing.KNESER_NEY,
            skip_lone_contexts=is_large or recipe.min_count > 1,
        )
        parts = self._parts(plan)
        tasks = ((part, filed.offsets[:, part.start : part.stop + 1], how) for part in parts)
        totals = Totals.empty(recipe.order, len(kinds))
        totals.survey = filed.survey
        for each in self._tracked("Counting", self._workers.map(count_part, tasks), len(parts)):
            totals.add(each)
        return totals

    def _smooth(self, filed: _Partitions, totals: Totals, prior: Floats) -> Floats:
        """Leave the discounts and P(w) in the scratch folder, and return P(w)."""
        adjusted_counts = filed.counts - totals.repeated_counts
        totals.tally(1, adjusted_counts)
        discounts = [smooth.discounts(n, self._recipe.smoothing) for n in totals.counts_of_counts]
        adjusted_weights = (filed.weights - totals.repeated_weights).clip(0)
        unigrams = smooth.unigrams(adjusted_counts, adjusted_weights, prior, discounts[1])
        self._scratch.save("smoothing", (unigrams, discounts))
        return unigrams

    def _prune(self, plan: partition.Plan, blocked_phrases: list[list[int]]) -> Kept:
        # The largest parts wait until the floor has risen, so that little of them is sent back.
        budget, parts = Budget(self._recipe.budget), self._parts(plan)
        parts = parts[len(parts) // 3 :] + parts[: len(parts) // 3]
        tasks = ((part, self._recipe, budget.floor, blocked_phrases) for part in parts)
        for kept in self._tracked("Pruning", self._workers.map(prune_part, tasks), len(parts)):
            budget.add(kept)
        return budget.best()

    def _parts(self, plan: partition.Plan) -> list[range]:
        """The parts that hold n-grams; the largest first, so that the workers finish together."""
        return sorted(plan.parts(), key=len, reverse=True) if self._recipe.order > 1 else []

    def _sources(self) -> Ints:
        """For each block, the number of its input; 0 for all, where they are surveyed as one."""
        numbers = {id(each): number for number, each in enumerate(self._corpus.inputs)}
        sources = np.array([numbers[id(block.input)] for block in self._corpus.blocks], np.int32)
        return sources if self._surveys_sources else np.zeros_like(sources)

    def _tracked(self, stage: str, results: Iterable[T], total: int) -> Iterator[T]:
        for done, result in enumerate(results, 1):
            self._report(stage, done / total)
            yield result

    def _report(self, stage: str, share: float) -> None:
        earlier = sum(list(STAGES.values())[: list(STAGES).index(stage)])
        self._progress(stage, min(1.0, earlier + STAGES[stage] * share))
