import json

import pytest
from typer.testing import CliRunner

from foretype.base.settings import Settings
from foretype.boost import BoostError
from foretype.boost.setup import default, store
from foretype.boost.setup.catalogue import MODELS
from foretype_builder.commands.app import make_app
from tests.tiny_llama import offer_of


def run(*arguments):
    return CliRunner().invoke(make_app(), list(map(str, arguments)), catch_exceptions=False).output


def test_install_from_a_folder_again_and_remove(llama, monkeypatch):
    monkeypatch.setitem(MODELS, "small", offer_of(llama))
    assert "The small boost is ready" in run("boost", "small", "--from", llama)
    assert store.is_installed("small")
    assert "already installed" in run("boost", "small")
    assert "is removed" in run("boost", "small", "--remove")
    assert "was not installed" in run("boost", "small", "--remove")


def test_a_folder_of_ones_own_predicts(llama, tiny_model):
    assert "is ready" in run("boost", llama)
    assert "boost" in run("predict", "We hope to ", "--model", tiny_model, "--boost", llama)


def test_an_unknown_name():
    with pytest.raises(BoostError, match="medium is not small, large, xl or a folder"):
        run("boost", "medium")


@pytest.mark.parametrize(
    ("chosen", "least_memory", "fetched"),
    [("auto", 0, True), ("auto", 10**18, False), (None, 0, False), ("large", 0, False)],
)
def test_set_up_fetches_only_what_is_wanted(llama, monkeypatch, chosen, least_memory, fetched):
    monkeypatch.setitem(MODELS, "small", offer_of(llama))
    monkeypatch.setattr(default, "LEAST_MEMORY", least_memory)
    Settings.path().write_text(json.dumps({"format": 2, "boost": chosen}))
    said = run("boost", "small", "--if-wanted", "--from", llama)
    assert store.is_installed("small") == bool(said) == fetched
    assert "Turn it on" not in said
