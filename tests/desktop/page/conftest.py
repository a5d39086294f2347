import pytest

from tests.desktop.page.person import Person
from tests.foretype.session.typist import english_predictor


@pytest.fixture(scope="module")
def predictor(rules_model):
    with english_predictor(rules_model) as predictor:
        yield predictor


@pytest.fixture
def person(qtbot, predictor):
    """Sits someone at a shown page: ``person("text‸", **settings)``."""

    def sit(marked="", **settings):
        return Person(qtbot, predictor, marked, **settings)

    return sit
