"""``foretype-model evaluate``: how well a model predicts and corrects some text."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path
from statistics import geometric_mean, mean
from typing import Annotated, Any

import numpy as np
import psutil
import typer

from foretype import Predictor
from foretype.base.errors import ForetypeError
from foretype.base.suggestion import CHIP_COUNTS, CHIPS
from foretype_builder import evaluate as measures
from foretype_builder.commands import common, inputs
from foretype_builder.commands import sweep as sweeping
from foretype_builder.commands.models import open_predictor, resolve_model
from foretype_builder.commands.stats import HtmlOption
from foretype_builder.corpus.errors import RefusedError
from foretype_builder.corpus.misspellings import misspellings
from foretype_builder.corpus.reading import Options, Reader, check_senders
from foretype_builder.corpus.sources import files_of
from foretype_builder.evaluate import WORD
from foretype_builder.recipe import Recipe

MAX_CHARACTERS = 50_000_000  # of one FILE, after --every; that much takes hours to type

_PREDICTION = {"top1": "Top-1", "top3": "Top-3", "savings": "Savings", "benchmark": "Benchmark"}
_FIT = {"perplexity": "Perplexity", "unknown": "Unknown"}
_SPELLING = {"offered": "Offered", "fixed": "Fixed", "miscorrected": "Miscorrected"}


@dataclass
class Sample:
    """What one FILE holds, and how it was read."""

    path: Path
    lines: list[str]
    misspellings: list[tuple[str, str, str]]
    read_as: list[str]
    skipped: list[str]


def evaluate(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="FILE...",
            help="Text in any format that build reads; or a table of before, wrong and right.",
        ),
    ] = None,
    model: common.ModelOption = None,
    every: Annotated[int, typer.Option(min=1, help="Use only every nth line.")] = 1,
    chips: Annotated[
        int, typer.Option(min=CHIP_COUNTS[0], max=CHIP_COUNTS[-1], help="How many are shown.")
    ] = CHIPS,
    list_words: Annotated[
        bool, typer.Option("--list", help="List each expected word beside the predictions.")
    ] = False,
    meaningful: common.MeaningfulOption = False,
    topic: common.TopicOption = None,
    boost: common.BoostOption = None,
    encoding: inputs.EncodingOption = None,
    layout: inputs.LayoutOption = None,
    column: inputs.ColumnOption = None,
    sender: inputs.SenderOption = None,
    sweep: sweeping.SweepOption = None,
    share: sweeping.ShareOption = None,
    order: sweeping.OrderOption = None,
    members: sweeping.MembersOption = None,
    html: HtmlOption = None,
    as_json: common.JsonOption = False,
) -> None:
    """Measure prediction, spelling, perplexity, latency and memory."""
    if sweep and (model or topic or boost or list_words):
        raise ForetypeError(
            "--sweep scores models of its own: leave out --model, --topic, --boost and --list."
        )
    if not sweep and (share or order or html):
        raise ForetypeError("--share, --order and --html go with --sweep CORPUS.")
    if not (sweep or files):
        raise ForetypeError("Name at least one FILE to evaluate on.")
    reading: dict[str, Any] = {"layout": layout, "column": column or (), "sender": sender or ()}
    how = Recipe(encoding=encoding, members=None if sweep else members, **reading)
    samples = [_read(file, how, every) for file in files or ()]
    if not sweep:
        report = _report(samples, model, boost, topic, meaningful, chips, list_words)
        (common.print_json if as_json else _print)(report)
        return
    for sample in samples:
        if sample.misspellings:
            raise ForetypeError(f"{sample.path} is a table of misspellings. A sweep needs text.")
        _print_reading(_reading(sample), to_errors=True)
    recipe = sweeping.recipe_for(sweep, reading | {"members": members})
    lines = [line for sample in samples for line in sample.lines]
    sweeping.run(recipe, lines, share, order, meaningful, chips, html, as_json)


def _read(path: Path, how: Recipe, every: int) -> Sample:
    """Every nth line of a file, or of all the files in a folder or an archive."""

    options = replace(Options.of(how), takes_lists=False, takes_misspellings=True)
    readers: list[Reader] = []
    sample, seen, size = Sample(path, [], [], [], []), 0, 0
    for file in files_of(path, how.members):
        reader, lines = Reader(file, options), []
        try:
            for block in reader.blocks():
                some = block.split("\n")[:-1]
                kept = some if reader.is_misspellings else some[-seen % every :: every]
                lines += kept
                seen += len(some)
                if (size := size + sum(map(len, kept)) + len(kept)) > MAX_CHARACTERS:
                    raise ForetypeError(f"{path} is too long to type. Give --every 1000 or more.")
        except RefusedError as error:
            if file.path == path and not file.member:
                raise
            sample.skipped.append(str(error))
            continue
        readers.append(reader)
        inputs.report_guess(reader)
        if reader.is_misspellings:
            sample.misspellings += (misspellings(lines, file.name) or [])[::every]
        else:
            sample.lines += lines
        if reader.description not in sample.read_as:
            sample.read_as.append(reader.description)
    if readers:
        check_senders(how.sender, readers)
    if sample.lines and sample.misspellings:
        raise ForetypeError(f"{path} holds both text and misspellings. Name its files one by one.")
    if not (sample.misspellings or any(map(WORD.search, sample.lines))):
        raise ForetypeError(" ".join([f"{path} has no words.", *sample.skipped[:1]]))
    return sample


def _report(
    samples: list[Sample],
    model: Path | None,
    boost: str | None,
    topics: list[Path] | None,
    meaningful: bool,
    chips: int,
    list_words: bool,
) -> dict[str, Any]:

    path = resolve_model(model, unambiguous=True)
    latencies: list[float] = []
    with open_predictor(path, boost, topics, meaningful) as predictor:
        with common.errors.status("Typing..."):
            results = [
                _reading(sample) | _measure(predictor, sample, chips, list_words, latencies)
                for sample in samples
            ]
        memory = psutil.Process().memory_info().rss / 1e6
    report = {"model": str(path), "chips": chips, "files": results, "memory_mb": memory}
    if prediction := [result for result in results if "top1" in result]:
        median, p99 = (np.percentile(latencies, (50, 99)) * 1000).tolist()
        means = {n: mean(r[n] for r in prediction) for n in (*_PREDICTION, "broken", "unknown")}
        perplexities = [result["perplexity"] for result in prediction]
        means["perplexity"] = geometric_mean(perplexities) if all(perplexities) else None
        report |= {"mean": means, "latency_ms": {"median": median, "p99": p99}}
    return report


def _reading(sample: Sample) -> dict[str, Any]:
    read_as = "; ".join(sample.read_as)
    return {"file": str(sample.path), "read_as": read_as, "skipped": sample.skipped}


def _measure(
    predictor: Predictor, sample: Sample, chips: int, list_words: bool, latencies: list[float]
) -> dict[str, Any]:

    if sample.misspellings:
        return asdict(measures.measure_spelling(predictor, sample.misspellings, chips))
    typed = measures.measure_prediction(predictor, sample.lines, chips)
    latencies += typed.latencies
    result = {name: getattr(typed, name) for name in ("words", *_PREDICTION)}
    result["broken"] = measures.measure_broken(predictor, sample.lines)
    result |= asdict(measures.measure_fit(predictor.model, sample.lines))
    if list_words:
        result["guesses"] = [guess._asdict() for guess in typed.guesses]
    return result


def _print(report: dict[str, Any]) -> None:
    chips = "" if report["chips"] == CHIPS else f", with {report['chips']} chips"
    common.console.print(f"Model: {report['model']}{chips}")
    for result in report["files"]:
        _print_reading(result)
    results = [result | {"file": Path(result["file"]).name} for result in report["files"]]
    for guess in (guess for result in results for guess in result.get("guesses", ())):
        common.console.print(f"{guess['expected']:<20} {', '.join(guess['predicted'])}")
    if prediction := [result for result in results if "top1" in result]:
        if len(prediction) > 1:
            prediction.append(report["mean"] | {"file": "mean", "words": ""})
        _table(prediction, _PREDICTION | {"broken": "Broken"}, "words")
        _table(prediction, _FIT)
        latency = report["latency_ms"]
        common.console.print(
            f"Latency: {latency['median']:.2f} ms at the median, "
            f"{latency['p99']:.2f} ms at the 99th percentile"
        )
    if spelling := [result for result in results if "offered" in result]:
        _table(spelling, _SPELLING, "rows")
    common.console.print(f"Memory: {report['memory_mb']:.0f} MB")


def _print_reading(result: dict[str, Any], to_errors: bool = False) -> None:
    notes = [f"Read {result['file']} as {result['read_as']}."]
    for note in notes + [f"Skipped {refusal}" for refusal in result["skipped"]]:
        (common.errors if to_errors else common.console).print(common.printable(note))


def _table(results: list[dict[str, Any]], measures: dict[str, str], *sizes: str) -> None:
    rows = [
        (
            *(result[name] for name in ("file", *sizes)),
            *("-" if result[name] is None else f"{result[name]:.2f}" for name in measures),
        )
        for result in results
    ]
    common.print_table(("File", *map(str.title, sizes), *measures.values()), rows)
