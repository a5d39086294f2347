"""The rules of proofreading/en.toml, which need no model."""

import pytest

from foretype.correct.rulebook import rulebook_of

ENGLISH = rulebook_of("en")


def fixed(text):
    """The text after the first fix that any rule has for it."""
    for rule in ENGLISH.rules:
        for edit in rule.propose(text):
            return text[: edit.start] + edit.text + text[edit.end :]
    return text


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("We saw the the house", "We saw the house"),
        ("The the house", "The house"),
        ("She went  went home", "She went home"),
        ("It isn’t isn’t here", "It isn’t here"),
        ("Have a apple", "Have an apple"),
        ("A old man", "An old man"),
        ("in a hour", "in an hour"),
        ("a honest man", "an honest man"),
        ("a unusual day", "an unusual day"),
        ("a uninvited guest", "an uninvited guest"),
        ("a in-depth look", "an in-depth look"),
        ('a "easy" job', 'an "easy" job'),
        ("a Irish song", "an Irish song"),
        ("Read an book", "Read a book"),
        ("An house", "A house"),
        ("an useful tool", "a useful tool"),
        ("an European town", "a European town"),
        ("an one-off", "a one-off"),
        ("an small dog", "a small dog"),
        ("We could of won", "We could have won"),
        ("Should of known", "Should have known"),
        ("It wouldn’t of helped", "It wouldn’t have helped"),
        ("He must of left", "He must have left"),
        ("I did it my self.", "I did it myself."),
        ("With out a coat", "Without a coat"),
        ("Is any body else here?", "Is anybody else here?"),
        ("so i left", "so I left"),
        ("so i’m late", "so I’m late"),
        ("See you on monday.", "See you on Monday."),
        ("at friday's game", "at Friday's game"),
        ("in mid-january", "in mid-January"),
        ("born in may", "born in May"),
        ("due march 3rd", "due March 3rd"),
        ("the 21st of august", "the 21st of August"),
        ("We speak french", "We speak French"),
        ("She speaks polish", "She speaks Polish"),
        ("We flew to new york", "We flew to New York"),
        ("We live in london", "We live in London"),
        ("made in china", "made in China"),
    ],
)
def test_a_rule_offers_its_fix(wrong, right):
    assert fixed(wrong) == right


@pytest.mark.parametrize(
    "text",
    [
        "She had had enough, and said that that was all.",
        "It was very very cold in Bora Bora.",
        "the check-in in the hall; stay in in-house rooms; is it it's own",
        "a unit, a user, a one-off, a European, a unanimous vote, a ewe, a utopia",
        "an hour, an heir, an MP, an FBI agent, an x-ray, an mp3, an html page, an historic day",
        "Plan A is good, vitamin A aids sight; pick a or b; a UFO; Q&A event",
        "We could of course go; it is a must of sorts; the might of Rome",
        "my self-esteem, your self control, with out of date maps, any body of water",
        "(i) one, i.e. this; wi-fi; for i in range; i = 3",
        "You may go, and we march on; an august body; those who come in may be late",
        "Polish the china, and carve the turkey; a mondayish parish",
    ],
)
def test_right_text_matches_no_rule(text):
    assert fixed(text) == text


def test_each_sound_alike_has_an_example_that_uses_it():
    assert len(ENGLISH.examples) > 300
    assert [key for key, use in ENGLISH.examples.items() if key not in use.lower()] == []
    assert ENGLISH.sound_alikes["their"] == ["there", "they're"]


def test_another_language_has_no_english_rules():
    assert (rulebook_of("de").rules, rulebook_of("de").sound_alikes) == ([], {})
