"""How the proofread command words a finding."""

import pytest

from foretype_builder.commands.proofread import _change


@pytest.mark.parametrize(
    ("text", "fixes", "expected"),
    [
        ("freind", ("friend", "fiend"), "freind -> friend, fiend"),
        ("zzxq", (), "zzxq"),
        ("", ("the ", "a "), 'insert "the" or "a"'),
        ("", (",",), 'insert ","'),
        ("", (" ",), 'insert " "'),
        ("to ", ("",), 'delete "to"'),
    ],
)
def test_an_insertion_and_a_deletion_are_put_in_words(text, fixes, expected):
    assert _change(text, fixes) == expected
