import bz2
import gzip
import io
import lzma
import random
import zipfile

import pytest

from foretype import ForetypeError
from foretype_builder.build import build
from foretype_builder.corpus import sources
from foretype_builder.recipe import Recipe

TEXT = "The café costs £5, and it’s good.\nWe like the café\nvery much\n"


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def built(tmp_path, counts):
    def build_from(name, data, **options):
        (tmp_path / name).write_bytes(data)
        build(Recipe([tmp_path / name], **{"language": "und"} | options), tmp_path / "m.sqlite")
        return counts(tmp_path / "m.sqlite")

    return build_from


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", TEXT.encode("utf-8-sig")),
        ("a.txt", TEXT.encode("utf-16")),
        ("a.txt", ("\ufeff" + TEXT).encode("utf-16-be")),
        ("a.txt", TEXT.encode("cp1252")),
        ("a.txt", TEXT.replace("\n", "\r\n").encode()),
        ("a.txt", TEXT.replace("\n", "\r").encode()),
        ("a.txt", TEXT.strip().encode()),
        ("a.txt", TEXT.replace("like ", "like\x1a \0").encode()),
        ("a.txt.gz", gzip.compress(TEXT.encode())),
        ("a.bz2", bz2.compress(TEXT.encode())),
        ("A.TXT.XZ", lzma.compress(TEXT.encode("utf-16"))),
        ("a.zip", zipped({"in/a.txt": TEXT, "__MACOSX/._a.txt": "junk", "b.png": bytes(99)})),
        ("a.html", TEXT.replace("\n", "<br>").encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(built, name, data):
    clean = built("clean.txt", TEXT.encode())
    assert built(name, data) == clean
    assert ("café", "very") not in clean


def test_an_accent_far_into_a_windows_file_is_read(built):
    assert built("a.txt", ("plain words\n" * 20_000 + TEXT).encode("cp1252"))["the", "café"] == 2


def test_a_stray_byte_spoils_its_word_alone_and_is_counted(tmp_path, counts):
    (tmp_path / "a.txt").write_bytes(TEXT.encode() * 10 + b"a sp\xffoilt word\nthe caf\xc3\xa9\n")
    info = build(Recipe([tmp_path / "a.txt"], language="und"), tmp_path / "m.sqlite")
    found = counts(tmp_path / "m.sqlite")
    assert info["sources"][0]["stray_bytes"] == 1
    assert found["the", "café"] == 21
    assert ("", "sp") not in found


def test_an_encoding_can_be_named(built):
    assert ("the", "café") in built("a.txt", TEXT.encode("utf-16-le"), encoding="utf-16-le")


def test_a_line_longer_than_a_block_loses_no_word(built, monkeypatch):
    monkeypatch.setattr(sources, "BLOCK_CHARACTERS", 1000)
    found = built("a.txt", b"seven little words " * 3000)
    assert {w: n for (p, w), n in found.items() if not p} == dict.fromkeys(
        ("seven", "little", "words"), 3000
    )


def test_an_archive_of_several_languages_needs_a_pattern(built):
    data = zipped({"final/en_US/a.txt": TEXT, "final/de_DE/a.txt": "Das Haus\n"})
    with pytest.raises(ForetypeError, match=r"final/de_DE/\*, final/en_US/\*"):
        built("a.zip", data)
    assert ("", "haus") not in built("a.zip", data, members="final/en_US/*")


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", b" \n12 ...\n", "No words"),
        ("a.txt", random.Random(0).randbytes(5000), "binary"),
        ("a.gz", gzip.compress(TEXT.encode())[:-12], "Cannot read a.gz"),
        ("a.xz", b"not packed", "Cannot read a.xz"),
        ("a.zip", b"not packed", "not a zip"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_its_cause(built, tmp_path, name, data, message):
    with pytest.raises(ForetypeError, match=message):
        built(name, data)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_folder_names_what_it_skips_and_records_no_path(tmp_path):
    folder = tmp_path / "private-folder"
    (folder / "deeper").mkdir(parents=True)
    (folder / "deeper" / "a.txt").write_text(TEXT, "utf-8")
    (folder / "photo.jpg").write_bytes(random.Random(0).randbytes(5000))
    info = build(Recipe([folder], language="und"), tmp_path / "m.sqlite")
    assert [(source["name"], source["lines"]) for source in info["sources"]] == [("a.txt", 3)]
    assert "photo.jpg" in str(info["skipped"][0])
    assert b"private-folder" not in (tmp_path / "m.sqlite").read_bytes()


def test_held_out_lines_are_seeded_and_stay_out_of_the_model(built, tmp_path):
    words = [a + b for a in "bcdfghjklm" for b in ("an", "en", "in", "on", "un")]
    data = "".join(f"say {word}\n" for word in words * 2).encode()
    found = built("a.txt", data, validation=0.2, test=0.2, seed=1)
    validation, test = ((tmp_path / f"m.{n}.txt").read_text() for n in ("validation", "test"))
    shares = [set(validation.split()), set(test.split()), {w for p, w in found if p == "say"}]
    assert all(shares)
    assert sorted(word for share in shares for word in share - {"say"}) == sorted(words)
    assert built("a.txt", data, validation=0.2, test=0.2, seed=1) == found
    assert built("a.txt", data, validation=0.2, test=0.2, seed=2) != found


def test_a_sample_is_seeded(built):
    first, again, other = (
        built("a.txt", b"one two\n" * 4000, sample=0.25, seed=s) for s in (1, 1, 2)
    )
    assert first == again != other
    assert 900 < first["one", "two"] < 1100


CHAT = b"12/03/2024, 09:10 - Sam: my otter\n12/03/2024, 09:11 - Jo: your heron\n"


@pytest.mark.parametrize(
    ("name", "data", "senders", "message"),
    [
        ("a.txt", TEXT.encode(), ["Sam"], "--sender cannot be applied"),
        ("a.json", b'[{"x": "Sam", "text": "It is a day."}]', ["Sam"], "cannot be applied"),
        ("a.txt", CHAT, ["Sam", "Al"], "--sender Al. The senders are: Sam, Jo"),
        ("a.txt", CHAT, ["Al"], "--sender Al"),
    ],
    ids=range(4),
)
def test_a_sender_that_cannot_be_applied_is_an_error(built, name, data, senders, message):
    with pytest.raises(ForetypeError, match=message):
        built(name, data, sender=senders)


def test_a_sender_takes_prose_but_no_table_that_lacks_senders(built):
    table = "x,text\nJo,It is my badger.\n"
    found = built("a.zip", zipped({"a.txt": CHAT, "b.txt": "owl", "c.csv": table}), sender=["sam"])
    assert {word for _, word in found} == {"my", "otter", "owl"}
