"""Gathers the commands."""

import typer

from foretype_builder.commands.boost import boost
from foretype_builder.commands.build import build
from foretype_builder.commands.evaluate import evaluate
from foretype_builder.commands.predict import predict
from foretype_builder.commands.stats import stats
from foretype_builder.commands.unpack import unpack

app = typer.Typer(
    help="Build, try and inspect Foretype's models.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # they can print variables, which hold users' text
    rich_markup_mode=None,
)
for command in (build, predict, evaluate, stats, unpack, boost):
    app.command()(command)
