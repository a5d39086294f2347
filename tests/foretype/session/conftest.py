from functools import partial

import pytest

from tests.foretype.session.typist import Field, english_predictor


@pytest.fixture(scope="module")
def predictor(rules_model):
    with english_predictor(rules_model) as predictor:
        yield predictor


@pytest.fixture
def field(predictor):
    """Makes a text field: ``field("text‸", **settings)``."""
    return partial(Field, predictor)
