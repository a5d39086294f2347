import pytest

from tests.browser.fake_page import Wire


@pytest.fixture
def wire(english_model, monkeypatch):
    monkeypatch.setattr("foretype.model.shipped.shipped_model", lambda _code="en": english_model)
    monkeypatch.setattr("foretype.app.opener.is_unpacked", lambda _code: True)
    wire = Wire()
    yield wire
    wire.host.close()
