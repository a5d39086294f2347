"""Runs the parts of the benchmark, and prints their tables or writes them into speed.md."""

import compileall
import os
import platform
import shutil
import sys
import tempfile
import time
from enum import StrEnum
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.run import Run
from benchmarks.tables import fill
from foretype.base.errors import ForetypeError
from foretype.base.settings import Settings
from foretype.boost.setup import store

ROOT = Path(__file__).parent.parent
PAGE = Path(__file__).with_name("speed.md")


class Part(StrEnum):
    """Each is a module beside this one, with a function ``measure``."""

    PREDICTION = "prediction"
    PROOFREADING = "proofreading"
    LEARNING = "learning"
    READING = "reading"
    BUILDING = "building"
    WINDOW = "window"
    MEMORY = "memory"
    INPUT_METHOD = "input_method"
    BROWSER = "browser"
    EDITING = "editing"
    COMMANDS = "commands"
    SCALE = "scale"


def main(
    data: Annotated[Path, typer.Argument(help="The folder that holds english, capstone and eval.")],
    part: Annotated[
        list[Part] | None, typer.Option(help="Repeatable. Default: every part but scale.")
    ] = None,
    write: Annotated[bool, typer.Option("--write", help=f"Fill in {PAGE.name}.")] = False,
) -> None:
    """Measure Foretype and its peers on the same text. Let nothing else run meanwhile."""
    if lacking := [name for name in ("english", "capstone", "eval") if not (data / name).is_dir()]:
        raise ForetypeError(f"{data} has no folder named {lacking[0]}; see benchmarks/{PAGE.name}.")
    if sys.platform == "linux" and not os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    for package in ("benchmarks", "browser", "builder", "desktop", "foretype", "ibus"):
        compileall.compile_dir(ROOT / package, quiet=1)  # as in an installed copy
    boost = store.place_of("small") if store.is_installed("small") else None
    os.environ.setdefault("XAUTHORITY", str(Path.home() / ".Xauthority"))  # HOME is about to move
    for each in part or [each for each in Part if each is not Part.SCALE]:
        started = time.perf_counter()
        with tempfile.TemporaryDirectory(prefix="foretype-benchmark-") as scratch:
            # The user's own settings, and their Presage and Aspell files, are left alone.
            os.environ.update(FORETYPE_HOME=scratch, HOME=scratch)
            if boost:
                shutil.copytree(boost, store.place_of("small"))
                Settings.update(boost=None)  # a part that wants it turns it on
            text = import_module(f"benchmarks.{each}").measure(Run(data, Path(scratch), boost))
        print(f"## {each} ({time.perf_counter() - started:.0f} s)\n\n{text}\n", flush=True)
        if write:
            fill(PAGE, each, text)
            fill(PAGE, "machine", _machine())


def _machine() -> str:
    facts = Path("/proc/cpuinfo").read_text("utf-8") if sys.platform == "linux" else ""
    names = [line.partition(": ")[2] for line in facts.split("\n") if line.startswith("model name")]
    return (
        f"Measured on {os.cpu_count()} cores of {names[0] if names else platform.machine()}, "
        f"with {platform.system()} and Python {platform.python_version()}."
    )


if __name__ == "__main__":
    try:
        typer.run(main)
    except ForetypeError as error:
        sys.exit(f"Error: {error}")
