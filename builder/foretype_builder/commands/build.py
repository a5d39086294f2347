"""``foretype-model build``: corpora in, model file out."""

import time
from dataclasses import fields, replace
from pathlib import Path
from typing import Annotated, Any

import typer

from foretype.base.errors import ForetypeError
from foretype.text.language import LANGUAGES
from foretype_builder import build as stages
from foretype_builder.commands import common, inputs
from foretype_builder.commands.common import DEFAULT_OUTPUT, console, print_table
from foretype_builder.corpus.language import language_name
from foretype_builder.recipe import Recipe, Smoothing, read_recipe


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
    language: Annotated[str | None, _option("A code, such as en or de. Default: detected.")] = None,
    order: Annotated[int | None, _option("The longest n-gram, 1 to 5. Default: 5.")] = None,
    smoothing: Annotated[Smoothing | None, _option("Default: kneser-ney.")] = None,
    budget: Annotated[int | None, _option("The most n-grams to keep. Default: 3000000.")] = None,
    pattern_words: Annotated[
        int | None, _option("How many words to learn patterns from. Default: 1000000.")
    ] = None,
    min_count: Annotated[int | None, _option("Drop n-grams that are met less often.")] = None,
    top_k: Annotated[int | None, _option("Keep at most so many words after a prefix.")] = None,
    weight: Annotated[
        list[str] | None, _option("NAME=WEIGHT for matching files, as in 'news*=3'. Repeatable.")
    ] = None,
    sample: Annotated[float | None, _option("The share of lines to use, such as 0.1.")] = None,
    validation: Annotated[
        float | None, _option("The share of lines to hold out, in MODEL.validation.txt.")
    ] = None,
    test: Annotated[float | None, _option("The same, in MODEL.test.txt.")] = None,
    seed: Annotated[int | None, _option("For the sample and the held-out lines.")] = None,
    deduplicate: Annotated[
        bool | None, _option("Count near-duplicate sentences once.", "--deduplicate")
    ] = None,
    drop_profanity: Annotated[
        bool | None, _option("Leave blocked words out of the model.", "--drop-profanity")
    ] = None,
    blocklist: Annotated[
        Path | None, _option("A file of your own words and phrases to leave out, one a line.")
    ] = None,
    members: Annotated[str | None, _option("What to read in a zip: 'final/en_US/*'.")] = None,
    encoding: inputs.EncodingOption = None,
    layout: inputs.LayoutOption = None,
    column: inputs.ColumnOption = None,
    sender: inputs.SenderOption = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Processes. Default: all cores, if memory allows.")
    ] = None,
) -> None:
    """Build a model from text or from count lists."""
    given = {name: value for name, value in locals().items() if value is not None}

    plan = read_recipe(recipe) if recipe else Recipe()
    plan = replace(
        plan,
        sources=[*plan.sources, *(corpora or ())],
        weights={**plan.weights, **dict(map(_weight, weight or ()))},
        **{each.name: given[each.name] for each in fields(Recipe) if each.name in given},
    )
    started = time.perf_counter()
    with common.progress_bar() as show:
        info = stages.build(plan, output, show, jobs)
    _summarise(info, bool(plan.language))
    for purpose, path in stages.held_out_paths(plan, output).items():
        console.print(f"Wrote the {purpose} lines to {path}.")
    console.print(
        f"Built {output}: {output.stat().st_size / 1e6:.1f} MB, "
        f"in {time.perf_counter() - started:.1f} s."
    )


def _weight(option: str) -> tuple[str, float]:
    name, _, number = option.rpartition("=")
    try:
        return name, float(number)
    except ValueError:
        raise ForetypeError(f"--weight takes NAME=NUMBER, not {option}.") from None


def _summarise(info: dict[str, Any], is_language_given: bool) -> None:

    print_table(
        ("Source", "Read as", "Encoding", "Lines", "Words", "Weight"),
        [
            (
                *(source["name"], "; ".join(source["formats"]), " ".join(source["encodings"])),
                *(source["lines_used"], source["words"], f"{source['weight']:g}"),
            )
            for source in info["sources"]
        ],
        text=range(3),
    )
    rows = [(row["order"], row["counted"], row["kept"]) for row in info["ngrams"]]
    print_table(("Order", "Counted", "Kept"), rows, range(0))
    notes = [f"Skipped {refusal}" for refusal in info["skipped"]]
    notes += [inputs.encoding_notice(name, guess) for name, guess in info["guessed"]]
    if info["unfiltered"]:
        notes.append(f"Read in full, as they name no senders: {', '.join(info['unfiltered'])}.")
    if info["joined"]:
        notes.append(
            f"Joined the wrapped lines of {', '.join(info['joined'])}. "
            "To keep lines apart, give --layout text."
        )
    notes += [
        f"Stray bytes in {source['name']}: {source['stray_bytes']:,}. Their words count as "
        "unknown. If they are many, give --encoding."
        for source in info["sources"]
        if source["stray_bytes"]
    ]
    code = info["language"]
    rules = "" if code in LANGUAGES else ", with neutral rules"
    change = "" if is_language_given else " If that is wrong, give --language CODE, such as de."
    notes.append(f"Language: {language_name(code)} ({code}){rules}.{change}")
    for note in notes:
        console.print(common.printable(note))
