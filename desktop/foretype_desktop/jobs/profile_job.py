"""Runs a job that adds to the profile, and reports on it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from foretype.app.engine import Engine
from foretype.base.errors import ForetypeError
from foretype.base.paths import profile_path
from foretype_builder.learning import Outcome, WhoAreYou
from foretype_desktop.dialogs.report import Report
from foretype_desktop.dialogs.senders import SendersDialog
from foretype_desktop.jobs.job import Job
from foretype_desktop.widgets.messages import open_dialog, show_error

# Takes the model, the profile and a way to report progress; and ``senders``, if it asked for them.
Work = Callable[..., Outcome | WhoAreYou]


def run_on_profile(
    engine: Engine, parent: QWidget, title: str, work: Work, language: str = ""
) -> None:
    """Run ``work`` in another process; and again, if it asks which sender is the user.

    It gets the model of ``language``, or else of the first language that is ticked.
    """

    def show(outcome: Outcome | WhoAreYou) -> None:
        if isinstance(outcome, Outcome):
            open_dialog(Report(parent, *outcome))
            return
        dialog = SendersDialog(parent, outcome.senders)
        dialog.accepted.connect(
            lambda: run_on_profile(
                engine, parent, title, partial(work, senders=dialog.chosen), language
            )
        )
        open_dialog(dialog)

    try:
        engine.models.wait_until_ready()
        engine.user.flush()
    except ForetypeError as error:
        show_error(parent, str(error))
        return
    model = engine.models.path_for(language or engine.models.languages.first)
    job = Job(parent, title, partial(work, model, profile_path()))
    job.finished.connect(lambda: engine.user.refresh())
    job.succeeded.connect(show)
    job.open()
