import pytest


@pytest.fixture
def proofread(english):
    """The text after the first fix of every finding."""

    def fixed(text, predictor=english):
        for finding in reversed(predictor.proofread(text)):
            fix = finding.suggestions[0] if finding.suggestions else "?"
            text = text[: finding.start] + fix + text[finding.end :]
        return text

    return fixed


@pytest.fixture
def typed(english):
    """The text after it is typed, with each correction that Space makes."""

    def result(keys):
        text = ""
        for key in keys:
            if key.isspace() and (fix := english.fix(text)):
                text = text[: fix.start] + fix.text + text[fix.end :]
            text += key
        return text

    return result
