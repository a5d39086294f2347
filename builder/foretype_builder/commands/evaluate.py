"""``foretype-model evaluate``: how well a model predicts and corrects some text."""

from dataclasses import asdict
from pathlib import Path
from statistics import mean
from typing import TYPE_CHECKING, Annotated, Any

import typer

from foretype.errors import ForetypeError
from foretype_builder.commands import common
from foretype_builder.commands import sweep as sweeping
from foretype_builder.commands.stats import HtmlOption

if TYPE_CHECKING:
    from foretype import Predictor

_PREDICTION = {"top1": "Top-1", "top3": "Top-3", "savings": "Savings", "benchmark": "Benchmark"}
_SPELLING = {"offered": "Offered", "fixed": "Fixed", "miscorrected": "Miscorrected"}


def evaluate(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="FILE...",
            help="Text, a document a line; or tab-separated rows of before, wrong and right.",
        ),
    ] = None,
    model: common.ModelOption = None,
    every: Annotated[int, typer.Option(min=1, help="Use only every nth line.")] = 1,
    list_words: Annotated[
        bool, typer.Option("--list", help="List each expected word beside the predictions.")
    ] = False,
    meaningful: common.MeaningfulOption = False,
    topic: common.TopicOption = None,
    boost: common.BoostOption = None,
    encoding: Annotated[str | None, typer.Option(help="Of the files. Default: detected.")] = None,
    sweep: sweeping.SweepOption = None,
    share: sweeping.ShareOption = None,
    order: sweeping.OrderOption = None,
    members: sweeping.MembersOption = None,
    html: HtmlOption = None,
    as_json: common.JsonOption = False,
) -> None:
    """Measure prediction, spelling, latency and memory. The measures are in percent."""
    if sweep:
        if model or topic or boost or meaningful or list_words:
            raise ForetypeError(
                "--sweep scores plain models of its own: leave out --model, --topic, --boost, "
                "--meaningful and --list."
            )
        recipe = sweeping.recipe_for(sweep, members)
        lines = [
            x for file in files or () for x in _lines(file, recipe.language, encoding)[::every]
        ]
        if files and not lines:
            raise ForetypeError(f"{files[0]} has no words.")
        sweeping.run(recipe, lines, share, order, html, as_json)
        return
    if share or order or members or html:
        raise ForetypeError("--share, --order, --members and --html go with --sweep CORPUS.")
    if not files:
        raise ForetypeError("Name at least one FILE to evaluate on.")

    import numpy as np
    import psutil

    path = common.resolve_model(model, unambiguous=True)
    latencies: list[float] = []
    with common.open_predictor(path, boost, topic, meaningful) as predictor:
        texts = {file: _lines(file, predictor.language.code, encoding) for file in files}
        with common.errors.status("Typing..."):
            results: list[dict[str, Any]] = [
                {"file": str(file)} | _measure(predictor, file, lines, every, list_words, latencies)
                for file, lines in texts.items()
            ]
        memory = psutil.Process().memory_info().rss / 1e6
    prediction = [result for result in results if "top1" in result]
    report: dict[str, Any] = {"model": str(path), "files": results, "memory_mb": memory}
    if prediction:
        median, p99 = (np.percentile(latencies, (50, 99)) * 1000).tolist()
        report["mean"] = {
            name: mean(r[name] for r in prediction) for name in (*_PREDICTION, "broken")
        }
        report["latency_ms"] = {"median": median, "p99": p99}
    if as_json:
        common.print_json(report)
    else:
        _print(report)


def _lines(file: Path, language: str | None, encoding: str | None) -> list[str]:
    from foretype.text.language import NEUTRAL, language_for
    from foretype_builder.corpus.sources import files_of
    from foretype_builder.recipe import Recipe

    code_page = language_for(language or NEUTRAL).code_page
    encoding = Recipe(encoding=encoding).encoding
    blocks = (block for each in files_of(file) for block in each.blocks(code_page, encoding))
    return "".join(blocks).split("\n")[:-1]


def _measure(
    predictor: "Predictor",
    file: Path,
    lines: list[str],
    every: int,
    list_words: bool,
    latencies: list[float],
) -> dict[str, Any]:
    from foretype_builder import evaluate as measures

    if rows := measures.misspellings(lines, file.name):
        return asdict(measures.measure_spelling(predictor, rows[::every]))
    typed = measures.measure_prediction(predictor, lines[::every])
    if not typed.words:
        raise ForetypeError(f"{file} has no words.")
    latencies += typed.latencies
    result = {name: getattr(typed, name) for name in ("words", *_PREDICTION)}
    result["broken"] = measures.measure_broken(predictor, lines[::every])
    if list_words:
        result["guesses"] = [guess._asdict() for guess in typed.guesses]
    return result


def _print(report: dict[str, Any]) -> None:
    common.console.print(f"Model: {report['model']}")
    results = [result | {"file": Path(result["file"]).name} for result in report["files"]]
    for guess in (guess for result in results for guess in result.get("guesses", ())):
        common.console.print(f"{guess['expected']:<20} {', '.join(guess['predicted'])}")
    if prediction := [result for result in results if "top1" in result]:
        if len(prediction) > 1:
            prediction.append(report["mean"] | {"file": "mean", "words": ""})
        _table(prediction, "words", _PREDICTION | {"broken": "Broken"})
        latency = report["latency_ms"]
        common.console.print(
            f"Latency: {latency['median']:.2f} ms at the median, "
            f"{latency['p99']:.2f} ms at the 99th percentile"
        )
    if spelling := [result for result in results if "offered" in result]:
        _table(spelling, "rows", _SPELLING)
    common.console.print(f"Memory: {report['memory_mb']:.0f} MB")


def _table(results: list[dict[str, Any]], size: str, measures: dict[str, str]) -> None:
    common.print_table(
        ("File", size.title(), *measures.values()),
        [(r["file"], r[size], *(f"{r[name]:.2f}" for name in measures)) for r in results],
    )
