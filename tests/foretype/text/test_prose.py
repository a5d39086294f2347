import pytest

from foretype.text.prose import code_spans, is_prose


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
def test_prose_is_told_from_code_and_addresses(text, expected):
    start, text = text.index("X"), text.replace("X", "word")
    assert is_prose(text, start, start + 4) is expected


@pytest.mark.parametrize("piece", ["`", "` ", "```\n", "~", "a/", "_", "``a`"])
def test_a_long_text_of_marks_is_read_in_one_pass(piece):
    text = piece * 20_000
    assert all(0 <= start < end <= len(text) for start, end in code_spans(text))
