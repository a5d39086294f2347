"""What is written often counts each time, and only the same file again counts nothing."""

import pytest

from foretype.profile import Entry, Status

SENTENCE = "The otter swam under the old bridge today."
NAMES = ["Anna", "Ben", "Clara", "David", "Emma", "Frank", "Grace", "Henry", "Irene", "Jack"]
LETTERS = {f"/letters/{name}": f"Dear {name},\n{SENTENCE}" for name in NAMES}


@pytest.fixture
def learn(open_profile):
    """Each call is a run of Learn from My Writing, and returns how many words it learned."""

    def learn(files):
        profile = open_profile()
        batch = profile.batch()
        for name, text in files.items():
            for line in text.split("\n"):
                batch.read(line, name)
        words = profile.learn_once(batch)
        profile.flush()
        return words

    return learn


def test_typed_text_counts_each_time(profile, uses):
    for letter in LETTERS.values():
        profile.learn(letter)
    assert uses(profile)["otter"] == 10


@pytest.mark.parametrize(
    "runs",
    [
        [LETTERS],
        [LETTERS, LETTERS],
        [{name: text} for name, text in LETTERS.items()],
        [dict.fromkeys(LETTERS, SENTENCE)],
        [{"/diary": f"{SENTENCE}\n" * days} for days in (3, 3, 10)],
    ],
    ids=["together", "again", "one by one", "alike", "growing"],
)
def test_a_sentence_that_was_written_ten_times_has_ten_uses(learn, open_profile, uses, runs):
    for files in runs:
        learn(files)
    assert uses(open_profile())["otter"] == 10


def test_a_moved_file_counts_nothing_and_may_then_grow(learn):
    assert learn({"/old/a": SENTENCE}) == 8
    assert learn({"/new/a": SENTENCE}) == 0
    assert learn({"/new/a": f"A heron flew. {SENTENCE}"}) == 3


def test_a_long_file_that_was_typed_here_gives_only_what_was_not(learn, profile):
    typed = "\n".join(f"{first} met {second} today." for first in NAMES for second in NAMES)
    profile.learn(typed)
    profile.flush()
    assert learn({"/story": f"{typed}\nA heron flew."}) == 3


def test_a_deleted_word_does_not_come_back_with_the_same_file(learn, open_profile, on_disk):
    learn(LETTERS)
    profile = open_profile()
    profile.delete([Entry(Status.LEARNED, "otter")])
    profile.flush()
    assert learn(LETTERS) == 0
    assert b"otter" not in on_disk()
    assert b"letters" not in on_disk()


def test_after_an_erase_a_file_counts_again(learn, profile):
    words = learn(LETTERS)
    profile.erase()
    profile.flush()
    assert learn(LETTERS) == words


def test_a_label_marks_a_secret_in_the_next_part_of_its_file_only(learn, open_profile, uses):
    learn({"/a": "Password:\nwalrus\nPassword:", "/b": "heron", "/empty": ""})
    assert set(uses(open_profile())) == {"heron"}
