import pytest

from tests.foretype.session.generated import (
    SEEDS,
    START,
    actions,
    check_undoing_everything,
    random_settings,
)


@pytest.mark.parametrize("seed", SEEDS)
def test_with_autocorrect_off_the_text_is_a_plain_editors(field, seed):
    typist, plain = field(START, autocorrect="off"), field(START)
    for action, arguments in actions(seed, typist, helped=False):
        getattr(typist, action)(*arguments)
        if action in ("type", "compose"):
            plain.paste(*arguments)  # which goes round the session
        else:
            getattr(plain, action)(*arguments)
        assert typist.marked == plain.marked


@pytest.mark.parametrize("seed", SEEDS)
def test_undoing_everything_restores_the_start(field, seed):
    check_undoing_everything(field(START, **random_settings(seed)), seed)


@pytest.mark.parametrize("seed", SEEDS)
def test_opened_text_is_never_given_to_be_learned(field, seed):
    typist = field("ж жж ж\nжжж ж жж", autocorrect="off")
    for action, arguments in actions(seed, typist, helped=True):
        if action != "take" and arguments != ["Tab"]:  # a chip may copy the document's words
            getattr(typist, action)(*arguments)
    assert "ж" not in typist.typed_text()
