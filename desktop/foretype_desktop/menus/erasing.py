"""Erase Everything: the profile, the user's models, the history and the recovery text."""

from functools import partial

from foretype.app.user_models import own_models
from foretype_desktop.documents.recovery import abandoned
from foretype_desktop.jobs.building import erase_scratch
from foretype_desktop.jobs.job import stop_jobs
from foretype_desktop.widgets.messages import ask, show_error
from foretype_desktop.workspace import Workspace


def erase_everything(window: Workspace) -> None:
    """List what will go, and ask."""
    items = [
        "learned words, phrases and sentences, in every language",
        "your rules, added words and phrases, and words never to suggest",
        "the lists of recent and open files, and the tally of keys saved",
        "recovery text, but for the documents now open",
        *(f"your model “{path.stem}”" for path in own_models()),
    ]
    listed = "".join(f"\n•  {item}" for item in items)
    detail = f"This removes:{listed}\n\nYour documents stay. It cannot be undone."
    question = "Erase everything that Foretype knows about you?"
    if not ask(window, question, ["Erase"], detail, destructive=True):
        return
    stop_jobs(window)
    problems = window.engine.erase(erase_scratch, partial(_erase_recovery_text, window))
    if problems:
        show_error(window, "\n\n".join(["Not everything could be erased.", *problems]))
    else:
        window.say("Everything was erased.")


def _erase_recovery_text(window: Workspace) -> None:
    for file in abandoned():
        file.remove()
    for document in window.tabs.documents:
        document.journal.forget_edits()
