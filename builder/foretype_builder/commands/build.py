"""``foretype-model build``: corpora in, model file out."""

import time
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.progress import Progress

from foretype.errors import ForetypeError
from foretype_builder.commands.common import DEFAULT_OUTPUT, console, errors, print_table
from foretype_builder.recipe import Layout, Recipe, Smoothing, read_recipe


def _option(text: str, *names: str) -> Any:
    return typer.Option(*names, help=text, show_default=False)


def build(
    corpora: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="CORPUS...", help="Files, folders, archives, or - for standard input."
        ),
    ] = None,
    output: Annotated[Path, typer.Option("--output", "-o", help="The model.")] = DEFAULT_OUTPUT,
    recipe: Annotated[Path | None, _option("A TOML file of sources and options.")] = None,
    language: Annotated[str | None, _option("Such as en, de, fi or ru. Default: detected.")] = None,
    order: Annotated[int | None, _option("The longest n-gram, 1 to 5. Default: 5.")] = None,
    smoothing: Annotated[Smoothing | None, _option("Default: kneser-ney.")] = None,
    budget: Annotated[int | None, _option("The most n-grams to keep. Default: 3000000.")] = None,
    pattern_words: Annotated[
        int | None, _option("How many words to learn patterns from. Default: 1000000.")
    ] = None,
    min_count: Annotated[int | None, _option("Drop n-grams that are met less often.")] = None,
    top_k: Annotated[int | None, _option("Keep at most so many words after a prefix.")] = None,
    weight: Annotated[
        list[str] | None, _option("NAME=WEIGHT for the files that match NAME. Repeatable.")
    ] = None,
    sample: Annotated[float | None, _option("The share of lines to use, such as 0.1.")] = None,
    validation: Annotated[float | None, _option("The share of lines to set aside.")] = None,
    test: Annotated[float | None, _option("Another share of lines to set aside.")] = None,
    seed: Annotated[int | None, _option("For the sample and the lines set aside.")] = None,
    deduplicate: Annotated[
        bool | None, _option("Count near-duplicate sentences once.", "--deduplicate")
    ] = None,
    drop_profanity: Annotated[
        bool | None, _option("Leave blocked words out of the model.", "--drop-profanity")
    ] = None,
    members: Annotated[str | None, _option("What to read in a zip: 'final/en_US/*'.")] = None,
    encoding: Annotated[str | None, _option("Of the text files. Default: detected.")] = None,
    layout: Annotated[Layout | None, _option("Text or a count list. Default: detected.")] = None,
    jobs: Annotated[int | None, typer.Option(min=1, help="Processes. Default: all cores.")] = None,
) -> None:
    """Build a model from text or from count lists."""
    given = {name: value for name, value in locals().items() if value is not None}
    from foretype_builder import build as stages  # only now, so that --help is quick

    plan = read_recipe(recipe) if recipe else Recipe()
    plan = replace(
        plan,
        sources=[*plan.sources, *(corpora or ())],
        weights={**plan.weights, **dict(map(_weight, weight or ()))},
        **{name: given[name] for name in plan.options() if name in given},
    )
    started = time.perf_counter()
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Starting", total=1)
        info = stages.build(
            plan,
            output,
            lambda name, done: bar.update(task, description=name, completed=done),
            jobs,
        )
    _summarise(info)
    for purpose, path in stages.held_out_paths(plan, output).items():
        console.print(f"Wrote the {purpose} lines to {path}.")
    console.print(
        f"Built {output}: {output.stat().st_size / 1e6:.1f} MB, language {info['language']}, "
        f"in {time.perf_counter() - started:.1f} s."
    )


def _weight(option: str) -> tuple[str, float]:
    name, _, number = option.rpartition("=")
    try:
        return name, float(number)
    except ValueError:
        raise ForetypeError(f"--weight takes NAME=NUMBER, not {option}.") from None


def _summarise(info: dict[str, Any]) -> None:
    print_table(
        ("Source", "Encoding", "Lines", "Words", "Weight"),
        [
            (s["name"], " ".join(s["encodings"]), s["lines_used"], s["words"], f"{s['weight']:g}")
            for s in info["sources"]
        ],
        text=2,
    )
    print_table(("Order", "Counted", "Kept"), [tuple(row.values()) for row in info["ngrams"]], 0)
    for reason in info["skipped"]:
        console.print(f"Skipped: {reason}")
    for source in info["sources"]:
        if source["stray_bytes"]:
            console.print(
                f"Stray bytes in {source['name']}: {source['stray_bytes']:,}. Their words count "
                "as unknown. If they are many, give --encoding."
            )
