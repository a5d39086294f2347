"""``foretype-model predict``: what the model suggests after some text."""

import json
import sys
from collections.abc import Iterator
from dataclasses import asdict
from typing import Annotated

import typer

from foretype.base.suggestion import CHIPS, MOST_SUGGESTIONS
from foretype_builder.commands import common
from foretype_builder.commands.models import open_predictor, resolve_model

LONGEST_LINE = 1 << 20  # bytes; of a longer one, only the end matters


def predict(
    text: Annotated[
        str,
        typer.Argument(help="The text before the cursor, or - for one a line on standard input."),
    ],
    model: common.ModelOption = None,
    limit: Annotated[
        int, typer.Option("--limit", "-n", min=1, max=MOST_SUGGESTIONS, help="How many.")
    ] = CHIPS,
    meaningful: common.MeaningfulOption = False,
    topic: common.TopicOption = None,
    boost: common.BoostOption = None,
    as_json: common.JsonOption = False,
) -> None:
    """Print ranked suggestions. End TEXT with a space to predict the next word.

    With -, each line is answered at once: suggestions between tabs or, with --json, an object.
    """
    path = resolve_model(model)
    with open_predictor(path, boost, topic, meaningful) as predictor:
        if text == "-":  # each answer is one line, sent at once, so that a program can converse
            for line in _input_lines():
                suggestions = predictor.suggest(line, limit)
                if as_json:
                    rows, correction = list(map(asdict, suggestions)), predictor.correct(line)
                    answer = json.dumps(
                        {"text": line, "suggestions": rows, "correction": correction}
                    )
                else:
                    answer = "\t".join(suggestion.text for suggestion in suggestions)
                print(answer, flush=True)
            return
        suggestions, correction = predictor.suggest(text, limit), predictor.correct(text)
    if as_json:
        rows = [asdict(suggestion) for suggestion in suggestions]
        common.print_json({"model": str(path), "suggestions": rows, "correction": correction})
        return
    common.console.print(f"Model: {path}")
    common.print_table(
        ("Suggestion", "Kind", "Origin", "Score", "Count"),
        [(s.text, s.kind, s.origin, f"{s.score:.4f}", s.count) for s in suggestions],
        text=range(3),
    )
    if correction:
        common.console.print(f"Space would put: {correction}")


def _input_lines() -> Iterator[str]:
    """The lines of standard input, in UTF-8. Spaces at their ends count."""
    line = b""
    while piece := sys.stdin.buffer.readline(LONGEST_LINE):
        line = line[-LONGEST_LINE:] + piece
        if line.endswith(b"\n"):
            yield line.decode("utf-8-sig", "replace").rstrip("\r\n")
            line = b""
    if line:
        yield line.decode("utf-8-sig", "replace")
