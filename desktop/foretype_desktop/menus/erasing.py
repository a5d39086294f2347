"""Erase Everything: the profile, the user's models, the history and the recovery text."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from foretype.app.user_models import erase_models, own_models
from foretype.errors import ForetypeError
from foretype_desktop.jobs.building import erase_scratch
from foretype_desktop.jobs.job import stop_jobs
from foretype_desktop.jobs.waiting import wait_for
from foretype_desktop.menus.switching import release
from foretype_desktop.widgets.messages import ask, reason, show_error

if TYPE_CHECKING:
    from foretype_desktop.menus.words import Learning


def erase_everything(learning: "Learning") -> None:
    """List what will go, and ask. A step that fails is reported, and stops none of the others."""
    window, models = learning.window, own_models()
    items = [
        "learned words and phrases, in every language",
        "your rules, added words and words never to suggest",
        "recent files and the tally of keys saved",
        "recovery text, but for the documents now open",
        *(f"your model “{path.stem}”" for path in models),
    ]
    listed = "".join(f"\n•  {item}" for item in items)
    detail = f"This removes:{listed}\n\nYour documents stay. It cannot be undone."
    if not ask(
        window,
        "Erase everything that Foretype knows about you?",
        ["Erase"],
        detail,
        destructive=True,
    ):
        return
    stop_jobs(window)
    learning.drop_typed()
    problems = []
    steps: list[Callable[[], object]] = [
        learning.profile.erase,
        partial(wait_for, window, "Erasing…", learning.profile.flush),
        partial(release, window, own_models()),
        erase_models,
        erase_scratch,
        window.erase_history,
    ]
    for step in steps:
        try:
            step()
        except ForetypeError as error:
            problems.append(str(error))
        except OSError as error:
            problems.append(f"{error.filename}: {reason(error)}")
    learning.follow_change()
    if problems:
        show_error(window, "\n\n".join(["Not everything could be erased.", *problems]))
    else:
        window.say("Everything was erased.")
