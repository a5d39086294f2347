"""Gathers the commands."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated

import typer

from foretype_builder.commands.boost import boost
from foretype_builder.commands.build import build
from foretype_builder.commands.evaluate import evaluate
from foretype_builder.commands.predict import predict
from foretype_builder.commands.proofread import proofread
from foretype_builder.commands.stats import stats
from foretype_builder.commands.unpack import unpack


def _print_version(is_given: bool) -> None:
    if is_given:
        from importlib.metadata import version

        print(f"foretype-model {version('foretype')}")
        raise typer.Exit


VersionOption = Annotated[
    bool,
    typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
]


def _with_version(command: Callable[..., None]) -> Callable[..., None]:
    """``command`` with the further option ``--version``."""

    @wraps(command)
    def run(version: bool, **options: object) -> None:
        command(**options)

    signature = inspect.signature(command)
    option = inspect.Parameter(
        "version", inspect.Parameter.KEYWORD_ONLY, default=False, annotation=VersionOption
    )
    extended = signature.replace(parameters=[*signature.parameters.values(), option])
    run.__dict__["__signature__"] = extended
    return run


app = typer.Typer(
    help="Build, try and inspect Foretype's models.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # they can print variables, which hold users' text
    rich_markup_mode=None,
)
app.callback()(_with_version(lambda: None))
for command in (build, predict, proofread, evaluate, stats, unpack, boost):
    app.command()(_with_version(command))
