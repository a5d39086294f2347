from contextlib import ExitStack, closing

import pytest

from foretype.profile import Profile


@pytest.fixture
def path(tmp_path):
    return tmp_path / "profile" / "profile.sqlite"


@pytest.fixture
def open_profile(path, english):
    """Each call is one more running copy."""
    with ExitStack() as stack:
        yield lambda: stack.enter_context(closing(Profile(path, english.lexicon)))


@pytest.fixture
def profile(open_profile):
    return open_profile()


@pytest.fixture
def uses():
    return lambda profile: {entry.word.lower(): entry.uses for entry in profile.entries()}


@pytest.fixture
def on_disk(path):
    """Every byte of every file beside the profile, in lower case."""
    return lambda: b"".join(file.read_bytes() for file in path.parent.iterdir()).lower()
