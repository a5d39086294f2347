"""Learn from My Writing, without its window."""

import zipfile

import pytest

from foretype import Predictor
from foretype.base.settings import Settings
from foretype_builder import learning
from foretype_builder.learning import WhoAreYou, learn_from

CHAT = "12/03/2024, 09:10 - Sam: The otter swam.\n12/03/2024, 09:11 - Jo: A heron flew.\n"
MAIL = "From: {}@example.org\nSubject: Hello\n\nOne badger dug.\n"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "texts").mkdir()
    return tmp_path / "texts"


@pytest.fixture
def learn(folder, tmp_path, tiny_model):
    def run(progress=lambda *_: None, **options):
        return learn_from([folder], tiny_model, tmp_path / "profile", progress, **options)

    return run


@pytest.fixture
def uses(tmp_path, tiny_model):
    def read():
        with Predictor(tiny_model, tmp_path / "profile") as predictor:
            return {entry.word.lower(): entry.uses for entry in predictor.profile.entries()}

    return read


def test_a_sentence_in_ten_letters_counts_ten_times_and_a_file_once(folder, learn, uses):
    for number in range(10):
        letter = f"{'Very ' * number}well.\nPlease find the invoice for this month enclosed here.\n"
        (folder / f"{number}.txt").write_text(letter)
    learn()
    assert learn().summary == "There was nothing new to learn in 10 files."
    assert uses()["invoice"] == 10


def test_sentences_from_files_that_were_learned_before_are_reported(folder, learn):
    (folder / "note.txt").write_text("The otter swam away. A heron flew off.")
    learn()
    Settings.update(sentences=True)
    assert learn().summary == "Remembered 2 sentences from 1 file."


def test_a_chat_is_not_learned_until_the_user_says_who_they_are(folder, learn, uses):
    with zipfile.ZipFile(folder / "WhatsApp Chat.zip", "w") as archive:
        archive.writestr("_chat.txt", CHAT)
    assert (learn(), uses()) == (WhoAreYou({"Sam": 1, "Jo": 1}), {})
    learn(senders=["Jo"])
    assert set(uses()) == {"a", "heron", "flew"}


def test_even_one_mail_may_be_someone_elses(folder, learn, uses):
    (folder / "a.eml").write_text(MAIL.format("sam"))
    (folder / "b.txt").write_text("The otter swam.\n")
    assert learn() == WhoAreYou({"sam@example.org": 1})
    learn(senders=[])
    assert set(uses()) == {"the", "otter", "swam"}
    assert learn(senders=["sam@example.org"]).summary == "Learned from 3 words in 2 files."


def test_a_guessed_encoding_is_named(folder, learn):
    (folder / "a.txt").write_bytes("We met at the café.\n".encode("cp1252"))
    (folder / "b.txt").write_bytes("The café was shut.\n".encode())
    assert "The encoding of a.txt (cp1252) was guessed." in learn().summary


def test_refusals_name_a_step_that_needs_no_command_line(folder, learn):
    (folder / "a.csv").write_text("q,a\nWhere is the key?,It is under the mat.\n")
    (folder / "b.log").write_text("Started the service\n")
    (folder / "c.txt").write_bytes(bytes(range(256)))
    summary, skipped = learn()
    assert summary == "Nothing was learned."
    for reason, step in zip(skipped, ("Copy the text", "by itself", "save it as"), strict=True):
        assert step in reason
        assert "--" not in reason.removeprefix(str(folder))


def test_private_mode_switched_on_meanwhile_stores_nothing(folder, learn, uses):
    (folder / "a.txt").write_text("The otter swam.\n")
    outcome = learn(lambda stage, _: stage.startswith("Storing") and Settings.update(private=True))
    assert ("private mode" in outcome.summary, uses()) == (True, {})


def test_what_comes_after_the_limit_is_named(folder, learn, monkeypatch):
    monkeypatch.setattr(learning, "MAX_ROWS", 100)
    for name in "ab":
        (folder / f"{name}.txt").write_text("The otter swam.\n" * 2000)
    first, second = learn().skipped
    assert ("a.txt: Its end comes" in first, "b.txt: It comes" in second) == (True, True)
