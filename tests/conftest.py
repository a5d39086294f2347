"""Models made by the real builder, and a scratch home so that no test touches the user's."""

import os
import signal
from pathlib import Path

import pytest

from foretype import Predictor
from foretype.boost.setup.download import DownloadError
from foretype.boost.setup.install import install
from foretype.model import shipped_model
from foretype_builder.build import build
from foretype_builder.recipe import Recipe
from tests.tiny_llama import write_tiny_llama

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if os.name == "nt":  # where Qt finds no fonts by itself when it has no screen
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["SYSTEMROOT"], "Fonts")))
# A shell's background job ignores Ctrl+C, and so would the commands that tests send it to.
signal.signal(signal.SIGINT, signal.default_int_handler)

CORPUS = Path(__file__).with_name("corpus.txt")


@pytest.fixture(scope="session", autouse=True)
def session_home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FORETYPE_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("FORETYPE_HOME", str(folder))
    monkeypatch.setattr("foretype.boost.setup.default.LEAST_MEMORY", 10**18)  # none is offered
    return folder


@pytest.fixture(scope="session")
def build_model(session_home, tmp_path_factory):
    """``build_model(text, **options)`` is the path of a new model of that text."""

    def build_from(text, **options):
        folder = tmp_path_factory.mktemp("model")
        (folder / "corpus.txt").write_text(text, "utf-8")
        build(Recipe([folder / "corpus.txt"], **options), folder / "model.sqlite")
        return folder / "model.sqlite"

    return build_from


@pytest.fixture(scope="session")
def tiny_model(build_model):
    return build_model(CORPUS.read_text("utf-8"))


@pytest.fixture(scope="session")
def rules_model(build_model):
    """Knows the phrases of the typing rules' tables so well that no retuning changes its chips."""
    corpus = CORPUS.parent / "foretype" / "session" / "corpus.txt"
    return build_model(corpus.read_text("utf-8") * 20, language="en")


@pytest.fixture(scope="session")
def english_model(pytestconfig):
    with pytest.MonkeyPatch.context() as patch:  # unpacked once, and not in every run
        patch.setenv("FORETYPE_HOME", str(pytestconfig.cache.mkdir("english")))
        return shipped_model()


@pytest.fixture
def shipped_languages(pytestconfig, monkeypatch):
    """The shipped models are unpacked once, and not for every test. The system is in English."""
    folder = pytestconfig.cache.mkdir("languages")
    monkeypatch.setattr("foretype.model.shipped.cache_folder", lambda: folder)
    monkeypatch.setenv("LC_ALL", "en_US.UTF-8")


@pytest.fixture(scope="session")
def english(english_model):
    """A predictor on the shipped model. It is shared, so a test must not change it."""
    with Predictor(english_model) as predictor:
        yield predictor


@pytest.fixture(scope="session")
def small_boost_home(pytestconfig):
    """A home with the real small boost, which is downloaded once and kept between runs."""
    folder = pytestconfig.cache.mkdir("boost")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FORETYPE_HOME", str(folder))
        try:
            install("small", lambda stage, share: None)
        except DownloadError as refusal:
            if os.environ.get("CI") == "true":
                raise
            pytest.skip(str(refusal))
    return folder


@pytest.fixture(scope="session")
def boosted(english_model, small_boost_home):
    """A predictor on the shipped model, with the real small boost. A test must not change it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FORETYPE_HOME", str(small_boost_home))
        predictor = Predictor(english_model, boost="small")
    with predictor:
        yield predictor


@pytest.fixture(scope="session")
def llama(tmp_path_factory):
    """A folder with the three files of a tiny seeded neural model, for the boost."""
    return write_tiny_llama(tmp_path_factory.mktemp("llama"))
