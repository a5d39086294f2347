import pytest

from foretype.text.decoding import detect_encoding, is_guess


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("½ cup, ¼ tsp, ¾ lb", "utf_8"),
        ("“Don’t”, said the café’s owner.", "cp1252"),
        ("これは日本語の文章です。", "cp932"),
        ("Привет, как у тебя сегодня дела?", "koi8_r"),
        ("Zoë\n" * 30, "utf_16"),
        ("Zoë\n" * 30, "utf_8_sig"),
        ("a" * 400_000 + " the café’s owner", "cp1252"),
        ("Dear Siân,\r\nThanks.\r\n", "cp1252"),
        ("Thanks for the tea.\r\n\x1a", "utf_8"),
        ("Thanks, Zoë.\r\n\x1a", "cp1252"),
        ("Dear Zoë, thanks for the tea.\n", "utf_16_le"),
        ("Dear Zoë\n", "utf_32"),
        ("これは日本語の文章です。", "iso2022_jp"),
    ],
    ids=range(13),
)
def test_text_is_read_as_it_was_written(text, encoding):
    data = text.encode(encoding)
    assert data.decode(detect_encoding(data)) == text


def test_ascii_is_utf_8():
    assert detect_encoding(b"plain words") == detect_encoding(b"") == "utf_8"


def test_a_byte_order_mark_outweighs_a_stray_byte():
    assert detect_encoding("café\n".encode("utf-8-sig") + b"caf\xe9\n") == "utf_8_sig"


@pytest.mark.parametrize("lines", [1, 3, 30_000])
@pytest.mark.parametrize("line", ["It’s José’s.\n", "A café.\n", "Привет!\n", "日本語\n"])
def test_a_stray_byte_leaves_a_file_utf_8(line, lines):
    clean, stray = (line * lines).encode(), b"Tom\x92s mail\n"
    assert detect_encoding(clean + stray) == detect_encoding(stray + clean) == "utf_8"


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"", False),
        (b"plain words", False),
        ("café".encode(), False),
        ("café".encode("utf_16"), False),
        ("café".encode("utf_8_sig") + b"\x92", False),
        ("café".encode("cp1252"), True),
        ("café".encode() + b"\x92s", True),
        ("plain words here".encode("utf_16_le"), True),
    ],
)
def test_only_unicode_is_certain(data, expected):
    assert is_guess(data) == expected


def test_the_start_of_a_file_may_end_inside_a_character():
    start = "Zoë’s café".encode()[:-1]
    assert detect_encoding(start) == "utf_8"
    assert not is_guess(start, is_whole=False)
