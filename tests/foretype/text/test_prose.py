import pytest

from foretype.text.prose import is_prose, non_prose_spans


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *((text, True) for text in ("a X b", "(X),", "**X**", "_X_", "~~X~~", "__X y__", "X/or")),
        *(
            (text, True)
            for text in (
                "X—and",
                "a ` b X",
                "`" + "a " * 50 + "X",
                "`a` X",
                "don`t X",
                "`a\nX",
                "```\na\n```\nX",
            )
        ),
        *((text, False) for text in ("X.txt", "a_X", "#X", "a@X", "/X", "a/X/b", "X()", "--X")),
        *((text, False) for text in ("[s]X", "**S**X", "`a X`", "`a X", "``a ` X``", "```py\nX")),
        *((text, False) for text in ("~~~\na\n\nX", "````\n```\nX", "> ```\n> X")),
    ],
)
def test_a_word_and_a_whole_text_are_judged_alike(text, expected):
    start, text = text.index("X"), text.replace("X", "word")
    assert is_prose(text, start, start + 4) is expected
    assert any(a <= start < b for a, b in non_prose_spans(text)) is not expected


@pytest.mark.parametrize("piece", ["`", "` ", "```\n", "~", "a/", "_", "``a`"])
def test_a_long_text_of_marks_is_read_in_one_pass(piece):
    text = piece * 20_000
    assert all(0 <= start < end <= len(text) for start, end in non_prose_spans(text))
