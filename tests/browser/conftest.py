import pytest

from tests.browser.fake_page import Wire


@pytest.fixture
def wire(english_model, monkeypatch):
    monkeypatch.setattr("foretype.predictor.shipped_model", lambda: english_model)
    monkeypatch.setattr("foretype.app.opener.is_unpacked", lambda: True)
    wire = Wire()
    yield wire
    wire.host.close()
