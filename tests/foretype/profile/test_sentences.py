"""Which sentences are stored, when one is offered, and that a deleted one leaves no bytes."""

import random
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from foretype import Predictor
from foretype.base.errors import ForetypeError
from foretype.profile import Entry, Profile, Status, sentences
from foretype.profile.word_list import read_entries, write_entries

ASK = "Please let me know if you have any questions."
MILL = "We met Zorblax by the old mill at Kelpwick."
PHRASE = Entry(Status.PHRASE, "Department of Rivers and Canals, room 12")


@pytest.fixture
def open_profile(open_profile):
    def open_keeping_sentences():
        profile = open_profile()
        profile.keeps_sentences = True
        return profile

    return open_keeping_sentences


@pytest.fixture(scope="module")
def shared_predictor(english_model):
    with Predictor(english_model, sentences=True) as predictor:
        yield predictor


@pytest.fixture
def predictor(shared_predictor):
    shared_predictor.profile.erase()
    return shared_predictor


def stored(profile):
    return {entry.word: entry.uses for entry in profile.entries() if entry.status.is_sentence}


def learn_file(profile, text, name):
    batch = profile.batch()
    batch.read(text, name)
    profile.learn_once(batch)


def test_nothing_is_stored_unasked_or_in_private(path, english, profile, on_disk):
    with closing(Profile(path, english.lexicon)) as by_default:
        by_default.learn(ASK)
        learn_file(by_default, ASK, "letter")
    profile.private = True
    profile.learn(ASK)
    profile.learn_sentences(ASK)
    learn_file(profile, MILL, "note")
    profile.flush()
    assert stored(profile) == {}
    assert b"let me know" not in on_disk()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Hi. {ASK}  {MILL}", [ASK, MILL]),
        ("With kind regards,\nAnna", ["With kind regards,"]),
        ("- buy  more\tmilk\n2. Call Dr. Jones today!", ["buy more milk", "Call Dr. Jones today!"]),
        ("She said “it’s a follow-up.” Then left.", ["She said “it’s a follow-up.”"]),
    ],
)
def test_whole_sentences_are_stored_as_written(profile, text, expected):
    profile.learn(text)
    assert set(stored(profile)) == set(expected)


@pytest.mark.parametrize(
    "text",
    [
        "My password is blue elephant today.",
        "Passwords\nthe blue elephant sleeps",
        "Call me on 0113 496 0000 tonight.",
        "It will cost $40 in all.",
        "Write to anna@example.org about it.",
        "See www.example.org for the rest.",
        "Look in notes.txt for the rest.",
        "Then type Tr0ub4dor&3 and wait.",
        "Then type pa$$word and wait.",
        "Then type xKqzPvLw and wait.",
        "Use correct-horse-battery-staple for it.",
        "I stayed at home becuase it rained.",
        "It has a \ud800 in it.",
        "It goes on and on, " * 40,
    ],
)
def test_a_sentence_with_anything_that_is_never_learned_is_not_stored(profile, text):
    profile.learn(f"{text}\n\n{text}")
    learn_file(profile, text, "note")
    assert stored(profile) == {}


def test_only_a_sentence_that_was_wholly_typed_is_stored(profile):
    text = f"{MILL} {ASK} Some of this was pasted here."
    profile.learn(text, [(len(MILL), text.index(" pasted"))])
    assert stored(profile) == {ASK: 1}


def test_a_file_counts_once_and_then_only_what_it_gains(profile):
    for name in ("letter", "letter", "copy"):
        learn_file(profile, f"{ASK} {MILL}", name)
    assert stored(profile) == {ASK: 1, MILL: 1}
    learn_file(profile, f"{ASK} {MILL}\n{ASK}", "letter")
    learn_file(profile, f"The heron flew off. {ASK}", "another")
    assert stored(profile) == {ASK: 3, MILL: 1, "The heron flew off.": 1}


def test_files_that_were_learned_without_sentences_can_give_them_later(profile):
    for profile.keeps_sentences in (False, True):
        learn_file(profile, ASK, "letter")
    assert stored(profile) == {ASK: 1}


@pytest.mark.parametrize(
    ("before", "grey"),
    [
        ("Please let ", "me know if you have any questions."),
        ("Thanks. please  let me", " know if you have any questions."),
        ("Dear Jo,\n- Please let me kn", "ow if you have any questions."),
        ("PLEASE LET ME KN", "OW IF YOU HAVE ANY QUESTIONS."),
        ("PLEASE let ", "me know if you have any questions."),
        ("Please ", ""),
        ("Please let", ""),
        ("Please let us ", ""),
        ("Could you please let ", ""),
        ("Please let me know if you have any questions", ""),
        ("Please let\n", ""),
        ("", ""),
        ("\ud800 İ İ ", ""),
    ],
)
def test_a_repeated_sentence_is_offered_to_its_end(predictor, before, grey):
    predictor.learn(f"{ASK} {ASK}")
    assert predictor.continuation(before) == grey


def test_a_sentence_that_was_written_once_is_not_offered(predictor):
    predictor.learn(ASK)
    assert predictor.continuation("Please let me know if ") == ""
    predictor.learn(ASK.lower().rstrip("."))
    assert predictor.continuation("Please let me know if ").startswith("you have any questions")


def test_rivals_hold_a_sentence_back_until_its_words_tell_it_from_them(predictor):
    predictor.learn(f"{ASK} Please let us have the plans.\n" * 3)
    assert predictor.continuation("Please let ") == ""
    assert predictor.continuation("Please let u") == "s have the plans."


def test_a_word_that_is_never_suggested_is_not_offered_in_grey(predictor):
    predictor.learn(f"{ASK} That was a load of shit really.\n" * 2)
    predictor.profile.put([Entry(Status.FORGOTTEN, "questions")])
    assert predictor.continuation("Please let me ") == ""
    assert predictor.continuation("That was a ") == ""


def test_an_added_phrase_is_offered_anywhere_in_a_sentence(predictor):
    predictor.profile.put([PHRASE])
    for before in ("department of ", "I wrote to the Department of "):
        assert predictor.continuation(before) == "Rivers and Canals, room 12"
    assert predictor.continuation("I wrote to the Department ") == ""


@pytest.mark.parametrize("text", ["two words", "a b " * 200, "a \0 b c"])
def test_a_phrase_that_could_not_be_offered_is_refused(profile, text):
    with pytest.raises(ForetypeError, match="phrase"):
        profile.put([Entry(Status.PHRASE, text)])


def test_an_export_has_the_phrases_but_no_sentences(profile, tmp_path):
    profile.learn(ASK)
    profile.put([PHRASE])
    write_entries(profile.entries(), file := tmp_path / "words.csv")
    entries, skipped = read_entries(file)
    assert [entry for entry in entries if entry.status.is_sentence] == [PHRASE]
    assert skipped == []


def test_two_copies_add_up_and_keep_the_order(open_profile):
    first, second = open_profile(), open_profile()
    for copy, text in ((first, f"{ASK} {MILL}"), (second, ASK)):
        copy.learn(text)
        copy.flush()
    assert stored(open_profile()) == {ASK: 2, MILL: 1}
    assert open_profile().sentences.texts == (MILL, ASK)


def test_past_the_limit_the_oldest_that_was_written_once_goes(profile, open_profile, monkeypatch):
    monkeypatch.setattr(sentences, "MAX_SENTENCES", 3)
    profile.put([PHRASE])
    profile.learn(f"{ASK} {ASK} {MILL}")
    profile.learn("The heron flew off.")
    profile.flush()
    assert set(stored(open_profile())) == {PHRASE.word, ASK, "The heron flew off."}
    assert stored(profile) == stored(open_profile())


@pytest.mark.parametrize(
    ("delete", "others_stay"),
    [
        (lambda profile: profile.delete([Entry(Status.SENTENCE, MILL)]), True),
        (lambda profile: profile.delete([Entry(Status.LEARNED, "Zorblax")]), True),
        (Profile.delete_learned_sentences, False),
        (Profile.erase, False),
    ],
)
def test_a_deleted_sentence_leaves_no_bytes(profile, open_profile, on_disk, delete, others_stay):
    chance, words = random.Random(0), ["otter", "heron", "river", "stone", "bridge", "meadow"]
    for _ in range(3):
        filler = (f"The {' and '.join(chance.choices(words, k=5))}." for _ in range(100))
        profile.learn(" ".join([*filler, MILL, ASK]))
        profile.flush()
    assert b"by the old mill" in on_disk()
    assert MILL in profile.passages("We met Zorblax by ")
    delete(profile)
    profile.flush()
    assert b"by the old mill" not in on_disk()
    assert MILL not in profile.passages("We met Zorblax by ", wait=False)
    assert MILL not in profile.passages("We met Zorblax by ")
    assert (ASK in stored(profile)) == others_stay
    assert stored(open_profile()) == stored(profile)


@pytest.mark.parametrize("entry", [Entry(Status.SENTENCE, MILL), Entry(Status.LEARNED, "Zorblax")])
def test_a_deleted_sentence_is_not_spelt_out_by_the_chips(english_model, path, entry):
    def best_after(text):
        with Predictor(english_model, path) as later:
            return later.suggest(text)[0].text

    with Predictor(english_model, path, sentences=True) as predictor:
        predictor.learn(f"{MILL} The heron flew to Tolby.\n" * 8)
        predictor.profile.flush()
        assert best_after("by the old mill at ") == "Kelpwick"
        predictor.profile.delete([entry])
        assert predictor.suggest("by the old mill at ")[0].text != "Kelpwick"
    assert best_after("by the old mill at ") != "Kelpwick"
    assert best_after("Kelpw") == "Kelpwick"
    assert best_after("The heron flew to ") == "Tolby"


@pytest.mark.parametrize("entry", [Entry(Status.SENTENCE, MILL), Entry(Status.LEARNED, "Zorblax")])
def test_the_same_file_does_not_bring_a_deleted_sentence_back(profile, entry):
    text = f"{MILL} {ASK} We like the heron."
    learn_file(profile, text, "letter")
    profile.delete([entry])
    profile.delete_learned_sentences()
    learn_file(profile, text, "letter")
    assert stored(profile) == {ASK: 1, "We like the heron.": 1}


def test_deleting_a_word_deletes_the_sentences_with_any_form_of_it(profile, open_profile):
    profile.learn("It is Tolby’s own boat. A TOLBY-made boat sank. The Tolbyans sailed on.")
    profile.delete([Entry(Status.LEARNED, "Tolby")])
    profile.flush()
    assert list(stored(open_profile())) == ["The Tolbyans sailed on."]


def test_deleting_a_name_deletes_its_possessive_unless_that_was_added(profile, on_disk):
    profile.learn("We met Zorblax at Zorblax’s house. Kelpwick is near Kelpwick's mill.")
    profile.put([Entry(Status.ADDED, "Kelpwick's")])
    profile.flush()
    assert b"zorblax" in on_disk().lower()
    profile.delete([Entry(Status.LEARNED, "Zorblax"), Entry(Status.LEARNED, "Kelpwick")])
    profile.flush()
    assert b"zorblax" not in on_disk().lower()
    assert profile.is_added("kelpwick's")


def test_turning_sentences_off_keeps_the_added_phrases(profile, open_profile):
    profile.learn(ASK)
    profile.put([PHRASE])
    profile.delete_learned_sentences()
    profile.flush()
    assert stored(profile) == stored(open_profile()) == {PHRASE.word: 0}


@pytest.mark.parametrize("version", [1, 2, 3])
def test_sentences_can_be_added_to_each_format(path, open_profile, version):
    path.parent.mkdir()
    shutil.copyfile(Path(__file__).parents[2] / "formats" / f"profile-{version}.sqlite", path)
    profile = open_profile()
    before = stored(profile)
    assert bool(before) == (version >= 3)
    profile.learn(ASK)
    profile.flush()
    assert stored(open_profile()) == {**before, ASK: 1}


def test_the_most_similar_passage_comes_last(profile):
    others = "".join(f"The {bird} flew off. " for bird in ("heron", "crow", "swan", "owl"))
    profile.learn(f"{MILL} {ASK} {others}")
    assert profile.passages("They saw Kelpwick ").splitlines()[-1] == MILL
    assert profile.passages('"Please" let me ').splitlines()[-1] == ASK
    assert profile.passages("").splitlines()[-1] == "The owl flew off."


def test_passages_hold_still_for_several_words(profile):
    profile.learn(f"{MILL} {ASK} The heron flew off.")
    assert profile.passages("Please let me ") == profile.passages("Please let me see Kelpwick ")


def test_a_search_in_the_background_gives_its_result_at_a_later_call(profile):
    profile.learn(ASK)
    assert profile.passages("Please let me ", wait=False) == ""
    assert profile.passages("Please let me ") == ASK
    assert profile.passages("Please let me know ", wait=False) == ASK
