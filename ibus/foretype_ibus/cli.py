"""The ``foretype-ibus`` command."""

import typer

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


@app.callback()
def _describe() -> None:
    """Foretype in every program, as an IBus input method."""


def main() -> None:
    app()
