import sys

import pytest

from foretype.app.engine import Engine
from foretype.base.settings import Settings
from foretype.profile import Entry, Status

collect_ignore_glob = [] if sys.platform == "linux" else ["*"]

RULES = {"addr": "12 Mill Lane\nLeeds", "fo": "of", "omw": "on my way"}
# Most tests accept chips with Tab. Those of the default settings are in test_defaults.py.
TAB_ACCEPTS = (
    *("mousepad", "editor", "soffice.bin", "chat", "chromium", "firefox-esr", "firefox-holding"),
    *("QIBusInputContext", "gnome-shell"),
)


@pytest.fixture
def settings(rules_model):
    Settings.update(model=str(rules_model), boost=None, spelling="american")
    Settings.update(programs_holding=("firefox-holding",), programs_tab=TAB_ACCEPTS)


@pytest.fixture
def engine(settings):
    engine = Engine(lambda _callback: None)
    engine.user.put_words(Entry(Status.RULE, word, replacement=RULES[word]) for word in RULES)
    yield engine
    engine.close()


@pytest.fixture
def program(engine):
    """Makes a program that has the focus: ``program(habits, purpose, hints)``."""
    from tests.ibus.program import Program
    from tests.ibus.wires import Direct

    wire = Direct(engine)
    return lambda *arguments, **options: Program(wire, *arguments, **options)
