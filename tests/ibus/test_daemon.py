"""The whole service, over jeepney, against a real ibus-daemon with no display."""

import os
import shutil
import subprocess
import sys
import tempfile
import threading
from functools import partial
from pathlib import Path

import pytest

from benchmarks.input_method_client import (
    ANSWER,
    Client,
    candidates_of,
    daemon,
    scratch_environment,
)
from foretype.base.errors import ForetypeError
from foretype.base.settings import Settings
from foretype.session import Session
from foretype.session.offers import Offers
from foretype_ibus import bus, input_source
from tests.ibus import harm
from tests.ibus.program import EVERY_KIND, GTK3, GTK4, HOLDING, QT, Program
from tests.ibus.widget import event_of
from tests.ibus.wires import ThroughDaemon

COMMAND = [sys.executable, "-m", "foretype_ibus"]
GENERATOR = Path("/usr/lib/systemd/user-environment-generators/30-systemd-environment-d-generator")
GNOME = "org.gnome.desktop.input-sources", "sources"


def require(is_installed, name):
    """Skip a test that lacks a program, or fail it in CI."""
    if not is_installed:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"{name} is not installed.")


@pytest.fixture
def desktop(settings, monkeypatch):
    """A scratch home and bus, for this process too. A socket's path must be short."""
    require(shutil.which("ibus-daemon"), "IBus")
    with tempfile.TemporaryDirectory(prefix="ibus", ignore_cleanup_errors=True) as folder:
        environment = scratch_environment(Path(folder)) | {"XDG_CURRENT_DESKTOP": "GNOME"}
        for name in os.environ.keys() - environment.keys():
            monkeypatch.delenv(name)
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        yield Path(folder)


@pytest.fixture
def wire(desktop, monkeypatch):
    monkeypatch.setattr("foretype_ibus.service.REPORT_WAIT", 0)
    with daemon(os.environ) as address:
        wire = ThroughDaemon(address)
        yield wire
    wire.thread.join()


def gsettings(*words):
    return subprocess.check_output(["gsettings", *words], text=True).strip()


def type_until_chips(client):
    """An engine that is still loading lets keys through."""
    while True:
        client.key(*event_of("t"))
        while (news := client.receive()).name != ANSWER:
            if news.name == "UpdateLookupTable" and news.body[1]:
                return
        threading.Event().wait(0.1)


def test_chips_and_fixes(wire):
    for habits in (GTK3, GTK4, QT, HOLDING):
        typist = Program(wire, habits).play("So I will recieve it, see you tom<Tab>? No becuase ")
        typist.pause().play("<Backspace> so, thank [you].")
        assert typist.text == "So I will receive it, see you tomorrow? No becuase so, thank you."


def test_random_keys_do_no_harm(wire):
    Settings.update(autocorrect="off")
    for seed, habits in enumerate(EVERY_KIND.values(), 100):
        harm.check(Program(wire, habits), seed, holds=habits == HOLDING)


def test_the_boost_changes_the_chips_without_another_key(wire, llama):
    browser = Program(wire, HOLDING).type("so we ")
    plain = browser.chips
    wire.link.events.put(partial(wire.engine.change_settings, boost=str(llama)))
    while (news := wire.client.receive()).name != "UpdateLookupTable":
        pass
    assert candidates_of(news.body[0]) != plain


def test_a_purpose_holds_until_ibus_sends_another(wire):
    for purpose, text in ((8, "so teh "), (8, "so teh "), (0, "so the "), (10, "so teh ")):
        typist = Program(wire, HOLDING, purpose).type("so teh ")
        assert (typist.text, bool(typist.signals)) == (text, not purpose)


def test_an_error_lets_the_key_through_and_logs_no_text(wire, monkeypatch, caplog):
    def fail(session, *_arguments, **_options):
        raise RuntimeError(session.offers.before)

    browser = Program(wire, HOLDING).type("my hush")
    with monkeypatch.context() as patch:
        patch.setattr(Session, "type", fail)
        browser.type("ed")
    assert browser.widget.text == "my hushed"
    assert browser.type(" so becuase ").text == "my hushed so because "
    assert "RuntimeError" in caplog.text
    assert "hush" not in caplog.text


def test_a_stall_lets_keys_through(wire):
    browser, thaw = Program(wire, HOLDING).type("so it"), threading.Event()
    wire.link.events.put(lambda: thaw.wait() and None)
    wire.client.key(*event_of("s"))
    news = []
    while not news or news[-1].name != ANSWER:
        wire.now += 1
        try:
            news.append(wire.client.receive(0.1))
        except TimeoutError:
            continue
    thaw.set()
    assert [bus.string_of(body[0]) for name, body in news if name == "CommitText"] == ["so it"]
    assert news[-1].body == (False,)
    browser.widget.put("so its")
    browser.preedit = ""
    assert browser.pause().type(" so becuase ").text == "so its so because "


def test_space_waits_for_the_report_that_allows_its_fix(wire, monkeypatch):
    editor = Program(wire, GTK3).type("so becuas")
    editor.is_busy = True
    editor.type("e")
    monkeypatch.setattr("foretype_ibus.service.REPORT_WAIT", 1000)
    wire.client.key(*event_of(" "))
    with pytest.raises(TimeoutError):
        wire.client.receive(0.2)
    wire.report("so becuase", 10, 10)
    names = [wire.client.receive().name for _ in range(3)]
    assert names == ["DeleteSurroundingText", "CommitText", ANSWER]


def test_a_key_is_answered_before_the_chips_are_ranked(wire, monkeypatch):
    Program(wire, HOLDING)
    answered = threading.Event()
    monkeypatch.setattr(Offers, "suggestions", lambda *_: answered.wait() and [])
    wire.client.key(*event_of("s"))
    while (news := wire.client.receive()).name != ANSWER:
        pass
    answered.set()
    assert news.body == (True,)


def test_try_serves_the_focused_program_at_once_and_puts_the_last_engine_back(desktop):
    with daemon(os.environ) as address:
        client = Client(address, HOLDING.name)
        client.send("FocusIn")
        client.ask_daemon("SetGlobalEngine", "s", "xkb:us::eng")
        with subprocess.Popen([*COMMAND, "try"], stdout=subprocess.PIPE) as trial:
            try:
                assert b"Ctrl+C" in trial.stdout.readline()
                type_until_chips(client)
            finally:
                trial.terminate()
        assert trial.returncode == 0
        assert client.ask_daemon("GetGlobalEngine")[0][1][2] == "xkb:us::eng"
    assert not list(desktop.rglob("*foretype*"))


def test_try_says_when_ibus_is_not_running(desktop):
    done = subprocess.run([*COMMAND, "try"], capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("Error: IBus is not running.")


def test_install_and_remove(desktop):
    def engines():
        with daemon(os.environ) as address:
            client = Client(address, HOLDING.name)
            names = {engine[1][2] for engine in client.ask_daemon("ListEngines")[0]}
            if "foretype" in names:
                client.send("FocusIn")
                client.ask_daemon("SetGlobalEngine", "s", "foretype")
                type_until_chips(client)
            return names

    gsettings("set", *GNOME, "[('xkb', 'fr+oss'), ('ibus', 'anthy')]")
    others = engines()
    input_source.install()
    assert "Log out" in input_source.install()
    assert input_source.is_installed()
    assert gsettings("get", *GNOME).endswith("('ibus', 'anthy'), ('ibus', 'foretype')]")
    (variables,) = (desktop / ".config/environment.d").iterdir()
    assert "/share/ibus/component:" in variables.read_text()
    assert engines() == others | {"foretype"}

    gsettings("set", *GNOME, "[('xkb', 'fr+oss'), ('ibus', 'foretype'), ('xkb', 'gr')]")
    input_source.remove()
    assert gsettings("get", *GNOME) == "[('xkb', 'fr+oss'), ('xkb', 'gr')]"
    assert not list(desktop.rglob("*foretype*"))
    assert engines() == others
    assert "not installed" in input_source.remove()


@pytest.mark.skipif(not GENERATOR.exists(), reason="systemd is not installed")
def test_a_login_gets_the_variable_from_systemd(desktop, monkeypatch):
    own = '/opt/my "$engines"'
    monkeypatch.setenv("IBUS_COMPONENT_PATH", own)
    input_source.install()
    lines = subprocess.check_output([GENERATOR], env={"HOME": str(desktop)}, text=True)
    script = f'{lines}\nprintf %s "$IBUS_COMPONENT_PATH"'
    value = subprocess.check_output(["/bin/sh", "-c", script], env={}, text=True)
    assert value == f"{own}:{desktop}/.local/share/foretype-ibus"


def test_the_user_fills_an_empty_list_of_sources_and_remove_still_clears_it(desktop):
    assert "Input Sources" in input_source.install()
    assert gsettings("get", *GNOME) == "@a(ss) []"
    gsettings("set", *GNOME, "[('xkb', 'us'), ('ibus', 'foretype')]")
    input_source.remove()
    assert gsettings("get", *GNOME) == "[('xkb', 'us')]"


def test_install_keeps_the_users_own_component_folders(desktop, monkeypatch):
    monkeypatch.setenv("IBUS_COMPONENT_PATH", "/opt/my engines")
    input_source.install()
    (variables,) = (desktop / ".config/environment.d").iterdir()
    assert variables.read_text().startswith('IBUS_COMPONENT_PATH="/opt/my engines:')


def test_install_without_ibus(desktop, monkeypatch):
    monkeypatch.setenv("PATH", str(desktop))
    with pytest.raises(ForetypeError, match="IBus is not installed"):
        input_source.install()
    assert not input_source.is_installed()
