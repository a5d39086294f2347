"""Runs a job that adds to the profile, and reports on it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from foretype.app.engine import Engine
from foretype.app.paths import profile_path
from foretype.errors import ForetypeError
from foretype_desktop.dialogs.report import Report
from foretype_desktop.jobs.job import Job
from foretype_desktop.jobs.worker import Progress
from foretype_desktop.widgets.messages import show_error

# From the model, the profile and a way to report progress, to a summary and what was skipped.
Work = Callable[[Path, Path, Progress], tuple[str, list[str]]]


def run_on_profile(engine: Engine, parent: QWidget, title: str, work: Work) -> None:
    """Run ``work`` in another process."""
    try:
        engine.flush()
    except ForetypeError as error:
        show_error(parent, str(error))
        return
    job = Job(parent, title, partial(work, engine.predictor.model.path, profile_path()))
    job.finished.connect(lambda: engine.refresh_profile())
    job.succeeded.connect(lambda outcome: Report(parent, *outcome).open())
    job.open()
