import tracemalloc

import pytest

from foretype.text.decoding import SAMPLE_BYTES, detect_encoding, release_tables


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("½ cup, ¼ tsp, ¾ lb", "utf_8"),
        ("“Don’t”, said the café’s owner.", "cp1252"),
        ("これは日本語の文章です。", "cp932"),
        ("Привет, как у тебя сегодня дела?", "koi8_r"),
        ("Zoë\n" * 30, "utf_16"),
        ("Zoë\n" * 30, "utf_8_sig"),
        ("a" * 2 * SAMPLE_BYTES + " the café’s owner", "cp1252"),
    ],
    ids=range(7),
)
def test_text_is_read_as_it_was_written(text, encoding):
    data = text.encode(encoding)
    assert data.decode(detect_encoding(data)) == text


def test_ascii_is_utf_8():
    assert detect_encoding(b"plain words") == detect_encoding(b"") == "utf_8"


def test_a_byte_order_mark_outweighs_a_stray_byte():
    assert detect_encoding("café\n".encode("utf-8-sig") + b"caf\xe9\n") == "utf_8_sig"


def test_the_tables_are_released_and_come_back():
    data = "Привет, как у тебя сегодня дела?".encode("koi8_r")
    release_tables()
    tracemalloc.start()
    try:
        assert detect_encoding(data) == "koi8_r"
        held = tracemalloc.get_traced_memory()[0]
        release_tables()
        assert tracemalloc.get_traced_memory()[0] < held / 2
    finally:
        tracemalloc.stop()
    assert detect_encoding(data) == "koi8_r"
