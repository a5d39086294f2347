"""What learning does to the chips."""

import pytest

from foretype import Predictor
from foretype.base.errors import ForetypeError
from foretype.boost import NextWordDistribution
from foretype.profile import Entry, Status, counts
from foretype.profile.learning import CountBatch


@pytest.fixture
def predictor(english_model):
    with Predictor(model=english_model) as predictor:
        yield predictor


def chips(predictor, before):
    return [suggestion.text for suggestion in predictor.suggest(before)]


def test_a_phrase_is_offered_after_one_use(predictor):
    assert "marmalade" not in chips(predictor, "Please feed the ")
    predictor.learn("Please feed the marmalade cat.")
    assert "marmalade" in chips(predictor, "Please feed the ")


def test_a_word_in_frequent_use_rises_in_new_contexts(predictor):
    assert "quince" not in chips(predictor, "I would like some quin")
    predictor.learn("A quince fell. We baked quince tart. That quince smells sweet.")
    assert "quince" in chips(predictor, "I would like some quin")


def test_an_unknown_word_needs_a_second_use_and_keeps_its_spelling(predictor):
    predictor.learn("We sailed to ZorblaxIa today.")
    assert "ZorblaxIa" not in chips(predictor, "We sailed to Zorbl")
    predictor.learn("It rains in ZorblaxIa.")
    assert chips(predictor, "Far from zorb")[0] == "ZorblaxIa"


def test_a_capital_that_opens_a_sentence_is_no_part_of_the_word(predictor):
    predictor.learn(
        "Zumquaxing is fun. Zumquaxing is hard. Gardens grow. Gardens fade. I like zumquaxing."
    )
    assert predictor.profile.spelling("zumquaxing") == "zumquaxing"
    assert predictor.profile.spelling("gardens") is None


def test_a_slip_is_not_learned_until_it_is_added(predictor, uses):
    predictor.learn("Definately so. I will definately come.\n" * 50)
    assert "definately" not in uses(predictor.profile)
    assert predictor.correct("I will definately") == "definitely"
    predictor.profile.put([Entry(Status.ADDED, "definately")])
    assert predictor.correct("I will definately") is None
    assert "definately" in chips(predictor, "I will definat")


def underlined(predictor, text):
    return [text[finding.start : finding.end] for finding in predictor.proofread(text)]


def is_offered(predictor, word):
    starts = (f"We saw {word[:letters]}" for letters in range(1, len(word) + 1))
    return any(word.lower() in map(str.lower, chips(predictor, start)) for start in starts)


WILD = ["arkiologists", "enuf", "nolij", "sikologist", "kwestion", "vejtables", "dinosor"]
MEANT = ["Tolby", "Kettlewell", "Oluwaseun", "baclofen", "tizanidine", "gochujang", "glimmerwick"]


@pytest.mark.parametrize("is_from_before", [False, True], ids=["now", "by an older release"])
def test_wild_misspellings_are_held_back_but_names_and_terms_are_not(
    predictor, uses, monkeypatch, is_from_before
):
    with monkeypatch.context() as patch:
        if is_from_before:
            patch.setattr(CountBatch, "may_learn", lambda *_, **__: True)
        predictor.learn("".join(f"We saw {word} there.\n" for word in WILD + MEANT) * 2)
    assert [word for word in WILD + MEANT if is_offered(predictor, word)] == MEANT
    assert underlined(predictor, f"We saw {', '.join(WILD + MEANT)} there.") == WILD
    assert [word for word in WILD if word in uses(predictor.profile)] == WILD * is_from_before


@pytest.mark.parametrize("word", ["Enuf", "Nolij", "Sirtifikit"])
def test_the_capital_of_a_sentence_does_not_make_a_misspelling_a_name(predictor, word):
    predictor.learn(f"{word} is good.\n" * 3)
    assert not is_offered(predictor, word)


def test_the_users_phrases_rise_over_the_boost_too(predictor):
    vocabulary = predictor.model.vocabulary
    before = "Please feed the "
    answer = NextWordDistribution(before, vocabulary.unigram, {}, {}, 1.0, True)
    predictor.learn("Please feed the marmalade cat.\n" * 3)
    assert "marmalade" in [chip.text for chip in predictor.suggest(before, boosted=answer)]


def test_secrets_are_not_learned(predictor, uses):
    text = "Use Tr0ub4dor&three, card 4111 1111 1111 1111, anna@quux.example, 42 Wallaby Way.\n"
    predictor.learn(text * 5 + "My password is swordfish.\nxkcdqwrtz\n" * 5)
    assert set(uses(predictor.profile)) == {"use", "card"}


def test_a_forgotten_word_is_never_offered(predictor):
    predictor.learn("Thank you very much.")
    predictor.profile.put([Entry(Status.FORGOTTEN, "Much")])
    assert "much" not in chips(predictor, "Thank you very ") + chips(
        predictor, "Thank you very muc"
    )


@pytest.mark.parametrize(
    ("typed", "replacement"),
    [
        ("fo", "of"),
        ("Anna. Fo", "Of"),
        ("ADDR", "3 Mill Lane\nTolby"),
        ("US", "the States"),
        ("us", None),
    ],
)
def test_rules_beat_the_model(predictor, typed, replacement):
    rules = {"fo": "of", "addr": "3 Mill Lane\nTolby", "US": "the States"}
    predictor.profile.put(Entry(Status.RULE, word, 0, text) for word, text in rules.items())
    assert predictor.correct(f"Write to {typed}") == replacement


def test_nothing_is_learned_in_private(predictor):
    predictor.profile.private = True
    predictor.learn("Please feed the marmalade cat.")
    assert predictor.profile.entries() == []


def test_old_words_fade(open_profile, uses, monkeypatch):
    profile = open_profile()
    profile.learn("We met Zorblax. We like Zorblax.")
    profile.close()
    monkeypatch.setattr(counts, "HALF_LIFE_DAYS", 10)
    later = counts.today() + 20
    monkeypatch.setattr(counts, "today", lambda: later)
    profile = open_profile()
    assert uses(profile)["zorblax"] == 0.5
    assert profile.repeated("zorblax") is None


@pytest.mark.parametrize("text", ["", "\n\n", "12 !!", "\0\ud800 İ ǅ", "<s> <num>", "a" * 10_000])
def test_any_string_can_be_learned(profile, open_profile, text):
    profile.learn(text)
    profile.flush()
    assert open_profile().entries() == profile.entries()


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("addr1", 0),
        ("Write to (Addr1", 10),
        ("see you 2day", 8),
        ("an e-mail", 3),
        ("home-addr1", 5),
        ("addr12", None),
        ("myaddr1", None),
        ("anna@addr1", None),
        ("notes.addr1", None),
        ("/srv/addr1", None),
        ("my_addr1", None),
    ],
)
def test_a_rule_may_have_digits_in_its_name(profile, text, start):
    profile.put(Entry(Status.RULE, name, 0, "£") for name in ("addr1", "2day", "e-mail"))
    assert profile.shortcuts.rule_at_end(text) == (None if start is None else (start, "£", True))


@pytest.mark.parametrize("name", ["12", "10:30", "addr 1", ".", ""])
def test_a_rule_that_could_never_fire_is_refused(name):
    with pytest.raises(ForetypeError, match="Give the rule a name"):
        Entry(Status.RULE, name, 0, "text").check()


def test_only_whole_typed_words_are_learned_and_nothing_else_is_stored(profile, uses, on_disk):
    text = "The walrus sleeps under bright stars. Herons fly."
    profile.learn(text, [(text.index("eps"), text.index("ars")), (text.index("fly"), len(text))])
    profile.flush()
    assert uses(profile) == {"under": 1, "bright": 1, "fly": 1}
    assert not any(word in on_disk() for word in (b"walrus", b"sleeps", b"stars", b"herons"))
