import pytest

from foretype.profile.secrets import looks_random, mask_secrets


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("Try Tr0ub4dor&three now.", "Try 0 now."),
        ("Try hunter2, or Sun!shine.", "Try 0, or 0."),
        ("Try $unshine or MyDogRex", "Try 0 or 0"),
        ("Use sk-live-Ab3dEf9 or ghp_abcdef today", "Use 0 or 0 today"),
        ("It is correct-horse-battery-staple now", "It is 0 now"),
        ("See /home/anna/diary and anna.berg@post.example.", "See 0 and 0."),
        ("My password is purple monkey. Keep it safe.", "My password is 0. Keep it safe."),
        ("The password for the wifi is swordfish", "The password for the wifi is 0"),
        ("Password:\nswordfish\nThanks", "Password:\n0\nThanks"),
        ("Well, " * 50 + "the PIN is blue!", "Well, " * 50 + "the PIN is 0!"),
        ("Seed phrase: apple river stone", "Seed phrase: 0"),
        ("Mein Passwort lautet Sonnenblume", "Mein Passwort lautet 0"),
        ("I live at 42 Wallaby Way, Sydney. Come by.", "I live at 0. Come by."),
        ("at 221b baker street today", "at 0 today"),
        ("9 Quince Rd., Upper Tolby, and then home", "0, and then home"),
        ("Springfield, IL 62704", "0"),
        ("Little Tolby OX14 3DB", "0"),
        ("wohne in der Lindenstraße 12, 10115 Berlin seit Mai", "wohne in der 0 seit Mai"),
        ("osoite on Mannerheimintie 5", "osoite on 0"),
        ("живу на ул. Ленина 5 давно", "живу на 0 давно"),
    ],
)
def test_secrets_and_addresses_are_masked(text, masked):
    assert mask_secrets(text) == masked


@pytest.mark.parametrize(
    "text",
    [
        "Well... it's a state-of-the-art iPhone, e.g. from McDonald's (and/or the U.S.).",
        "I forgot my password again. There are 3 good ways to go, and 2 of them take an hour.",
        "Wait...what? She said “no”—twice—and *really* meant it: 10:30, $5, 50%.",
        "We walked 5 miles down the road. Pin it to the wall.",
        "Größe, ёлка and mother-in-law are words.",
    ],
)
def test_prose_is_left_alone(text):
    assert mask_secrets(text) == text


def test_random_letters_are_told_from_names():
    keys = ["correcthorsebatterystaple", "AKIAIOSFODNN", "xkcdqwrt", "abXYcd"]
    names = ["Zorblax", "NHTSA", "TinyPilot", "Kubernetes", "Тверская"]
    assert [word for word in keys + names if looks_random(word)] == keys
