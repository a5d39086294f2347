"""Safe fixes are as careful as Space."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from foretype import Predictor

# Words that may be meant, though each is a letter or two from a common one.
MEANT = """gettin singin helloo heyy waaay shoulda umount mmap thinked alot fukcing Tomy Marek Karel
Davor Ilse Timur Mathew NHTSA ADN iOS hypotensive ileal untestable glamping café shouldnt've"""
TYPOS = "becuase teh beleive wierd tommorow THe didnt"
# Places for a word. Space corrects a typo in some of them, and not in others.
PLACES = [
    *("{} is here.", "We saw {} there.", "I met {} at the party.", "It was ({}) there."),
    *("Run `{}` now.", "```\n{} it\n```", "    return {} here", "\tcd {} now", "x = {} + 1"),
    *(
        "print(a, {} and b)",
        "Open {}.txt now.",
        "See src/{} now.",
        "See {}/srcx now.",
        "Mail {}@example.org now.",
    ),
    *("Use my_{} here.", "Password: {} it is", "My PIN is below.\nIt has {} in it."),
    *("Merci pour votre {} et à bientôt.", "Ich habe das {} nicht gesehen.", "Tag #{} here."),
]
OTHERS = ["", "It was late.\n\n", "My freind left.\n", "Nous sommes très contents. "]


def changes(predictor, text, word):
    """Whether Space changes the word as it is typed, and its safe fixes other than a capital."""
    start = text.rindex(word)
    end = start + len(word)
    run = (text[end:] + " ").replace("\n", " ").partition(" ")[0]
    fix = predictor.fix(text[:end] + run)
    findings = predictor.proofread(text)
    safe = [each for each in findings if each.sure and each.kind != "sentence-capital"]
    return bool(fix and fix.start <= start < fix.end), [
        each.suggestions[0] for each in safe if each.start < end and start < each.end
    ]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    st.sampled_from(OTHERS), st.sampled_from(PLACES), st.sampled_from(f"{MEANT} {TYPOS}".split())
)
@example("", "We saw {} there.", "gettin")
@example("", "    return {} here", "becuase")
def test_no_safe_fix_changes_a_word_that_space_protects(english, before, place, word):
    by_space, safe = changes(english, before + place.format(word), word)
    assert by_space or safe == []


@pytest.mark.parametrize(
    ("text", "word"),
    [("We saw teh house.", "teh"), ("It was a wierd day.", "wierd"), ("THe end came.", "THe")],
)
def test_both_fix_a_typo_in_prose(english, text, word):
    by_space, safe = changes(english, text, word)
    assert by_space
    assert len(safe) == 1


@pytest.mark.parametrize("word", MEANT.split())
def test_neither_changes_a_word_that_may_be_meant(english, word):
    assert changes(english, f"We saw {word} there.", word) == (False, [])


@pytest.mark.parametrize(
    "text",
    [
        "We saw the the house.",
        "She ate a apple.",
        "We could of won.",
        "It was late.Then we left.",
        "That book is her's.",
    ],
)
def test_grammar_and_punctuation_are_never_safe_to_change(english, text):
    (finding,) = english.proofread(text)
    assert not finding.sure


@pytest.mark.parametrize("start", ["\tWe", "    - we", "    1. we", "My friend(s) and we"])
def test_indented_prose_and_list_items_are_no_code(english, start):
    assert changes(english, f"{start} left becuase it rained.", "becuase") == (True, ["because"])


@pytest.mark.parametrize("name", ["Adn", "Thier", "Becuse", "Wiht"])
def test_a_name_never_becomes_a_function_word(english, name):
    assert changes(english, f"We spoke with {name} Rahimi.", name) == (False, [])


@pytest.mark.parametrize("word", ["mmaps", "umounts", "fsyncs"])
def test_a_term_may_take_an_ending(english, word):
    assert changes(english, f"The daemon {word} the file.", word) == (False, [])


def test_a_line_of_code_gets_no_capital(english):
    findings = english.proofread("let mut total = Vec::new(); if err != nil { return err }")
    assert not any(each.sure for each in findings)


@pytest.mark.parametrize("name", ["System.Out", "File.Open", "Color.Red", "Path.Join", "Date.Now"])
def test_a_class_and_its_member_need_no_space(english, name):
    assert english.proofread(f"{name} is what we call, and then {name} again.") == []


@pytest.mark.parametrize(
    "text", ["We went to London.Then we left.", "Thanks.See you soon.", "I asked Dad.He said no."]
)
def test_a_sentence_needs_a_space_after_a_word_with_a_capital(proofread, text):
    assert proofread(text) == text.replace(".", ". ", 1)


@pytest.mark.parametrize("short", ["spp", "subsp", "inj", "pharm"])
def test_no_capital_is_safe_after_what_may_be_an_abbreviation(english, short):
    assert not any(each.sure for each in english.proofread(f"We used the {short}. every day."))


@pytest.mark.parametrize(
    "text",
    [
        "Give two caps. at night for 7 d. then stop.",
        "Neg. for worms, and the vet. will ring.",
        "Staph. aureus was grown, and the ant. cruciate is torn.",
    ],
)
def test_nor_after_an_abbreviation_that_is_also_a_word(english, text):
    assert not any(each.sure for each in english.proofread(text))


@pytest.mark.parametrize("last", ["plant", "Anne", "1990"])
def test_a_capital_is_safe_after_a_plain_end(english, last):
    (finding,) = english.proofread(f"We thought of {last}. they were happy.")
    assert (finding.suggestions[0], finding.sure) == ("They", True)


@pytest.mark.usefixtures("shipped_languages")
def test_space_puts_no_accent_on_a_latin_name():
    with Predictor("es") as spanish:
        names = ["Erica arborea", "Me gusta la Lantana camara", "Planté *Cucurbita maxima"]
        assert [spanish.correct(name) for name in names] == [None] * 3
        assert spanish.correct("Tengo una camara") == spanish.correct("La camara") == "cámara"


def test_a_small_topic_does_not_change_what_is_underlined(english, build_model):
    notes = build_model("Larvae eat young roots. It roots well. Roots form.\n", language="en")
    with Predictor(model=english.model.path, topics=[notes]) as with_notes:
        assert with_notes.proofread("They root well.") == english.proofread("They root well.") == []
