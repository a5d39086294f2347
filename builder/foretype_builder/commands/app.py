"""Gathers the commands.

A command's module imports all that it needs, which takes up to a second. So a run imports only
the command that it names, and ``--help`` lists the others from the table below.
"""

import inspect
import sys
from collections.abc import Callable, Collection
from functools import wraps
from importlib import import_module
from typing import Annotated

import typer

from foretype import __version__
from foretype.base.errors import ForetypeError
from foretype_builder.commands.common import errors, printable

# Each command is the function of that name, in the module of that name.
COMMANDS = {
    "build": "Build a model from text or from count lists.",
    "predict": "Print the suggestions after some text.",
    "proofread": "List the likely mistakes in files.",
    "evaluate": "Score a model on a text, or compare sizes and orders.",
    "stats": "Describe a model.",
    "unpack": "Copy the built-in model, to read with sqlite3.",
    "boost": "Install or remove the neural model.",
}


def _print_version(is_given: bool) -> None:
    if is_given:
        print(f"foretype-model {__version__}")
        raise typer.Exit


VersionOption = Annotated[
    bool,
    typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
]


def _with_version(command: Callable[..., None]) -> Callable[..., None]:
    """``command`` with the further option ``--version``."""

    @wraps(command)
    def with_version(version: bool, **options: object) -> None:
        command(**options)

    signature = inspect.signature(command)
    option = inspect.Parameter(
        "version", inspect.Parameter.KEYWORD_ONLY, default=False, annotation=VersionOption
    )
    extended = signature.replace(parameters=[*signature.parameters.values(), option])
    with_version.__dict__["__signature__"] = extended
    return with_version


def make_app(wanted: Collection[str] = COMMANDS) -> typer.Typer:
    """The command line. Only the ``wanted`` commands can be run, but all of them are listed."""
    app = typer.Typer(
        help="Build, try and inspect Foretype's models.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,  # they can print variables, which hold users' text
        rich_markup_mode=None,
    )
    app.callback()(_with_version(_do_nothing))
    for name, summary in COMMANDS.items():
        command = _do_nothing
        if name in wanted:
            command = getattr(import_module(f"foretype_builder.commands.{name}"), name)
        app.command(name, short_help=summary)(_with_version(command))
    return app


def run(app: typer.Typer) -> None:
    """Run the command line. A failure is one line on standard error, and exit status 1."""
    try:
        app(prog_name="foretype-model")
    except (ForetypeError, OSError) as error:
        errors.print(f"Error: {printable(error)}")
        sys.exit(1)


def _do_nothing() -> None:
    pass
