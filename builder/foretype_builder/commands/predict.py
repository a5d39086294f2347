"""``foretype-model predict``: what the model suggests after some text."""

from dataclasses import asdict
from typing import Annotated

import typer

from foretype_builder.commands import common


def predict(
    text: Annotated[str, typer.Argument(help="The text before the caret.")],
    model: common.ModelOption = None,
    limit: Annotated[int, typer.Option("--limit", "-n", min=1, max=1000, help="How many.")] = 3,
    meaningful: common.MeaningfulOption = False,
    topic: common.TopicOption = None,
    boost: common.BoostOption = None,
    as_json: common.JsonOption = False,
) -> None:
    """Print ranked suggestions. End TEXT with a space to predict the next word."""
    path = common.resolve_model(model)
    with common.open_predictor(path, boost, topic, meaningful) as predictor:
        suggestions, correction = predictor.suggest(text, limit), predictor.correct(text)
    if as_json:
        rows = [asdict(suggestion) for suggestion in suggestions]
        common.print_json({"model": str(path), "suggestions": rows, "correction": correction})
        return
    common.console.print(f"Model: {path}")
    common.print_table(
        ("Suggestion", "Kind", "Origin", "Score", "Count"),
        [(s.text, s.kind, s.origin, f"{s.score:.4f}", s.count) for s in suggestions],
        text=3,
    )
    if correction:
        common.console.print(f"Space would put: {correction}")
