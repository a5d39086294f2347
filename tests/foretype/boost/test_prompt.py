import pytest

from foretype.boost.prompt import prompt_for


@pytest.mark.parametrize(
    ("text", "prompt", "gap"),
    [
        ("", "", ""),
        ("   ", "", ""),
        ("Thanks for ", "Thanks for", " "),
        ("Thanks,", "Thanks,", " "),
        ("I\u00a0don’t \t know ", "I don't know", " "),
        ("One.\r\n\n  \u2029Two. ", "One.\nTwo.", " "),
        ("One.\n\n", "One.\n", ""),
        ("a follow-", "a follow-", ""),
        ("well - ", "well -", " "),
        ('She said "', 'She said "', ""),
        ('She said "no"', 'She said "no"', " "),
        ("this (", "this (", ""),
        ("half an emoji \ud83c ", "half an emoji \ufffd", " "),
    ],
)
def test_prompt(text, prompt, gap):
    assert prompt_for(text) == (prompt, gap)
