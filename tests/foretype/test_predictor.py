import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from foretype import ForetypeError, Kind, ModelError, Predictor
from foretype.predict.document_index import DocumentIndex
from foretype.spelling.lexicon import Verdict
from foretype.text.tokens import key_of


def texts(suggestions):
    return [suggestion.text for suggestion in suggestions]


@pytest.mark.parametrize(
    ("before", "best"),
    [
        ("Thanks so much for th", "the"),
        ("thank you very ", "much"),
        ("thank you verry ", "much"),
        ("Th", "The"),
        ("TH", "THE"),
        ("She lives in lond", "London"),
        ("a follow-", "up"),
        ("see you tomorw", "tomorrow"),
        ("definat", "definitely"),
        ("I didn’", "didn’t"),
        ("thankyou", "thank you"),
        ("Thanks alo", "a lot"),
        ("THe", "The"),
        ("I read the rep9rt", "report"),
        ("Good m0rn", "morning"),
        ("answer the kwes", "question"),
        # A short word gives way to a completion or a likelier correction, but to no other.
        ("Amy", "Amy"),
        ("She has nuts", "nuts"),
        ("It has been paid", "paid"),
        ("see you tom", "tomorrow"),
        ("Tomorrow ill", "I'll"),
    ],
)
def test_best_suggestion(english, before, best):
    assert english.suggest(before)[0].text == best


@pytest.mark.parametrize(
    ("before", "offered"),
    [
        ("fone", "phone"),
        ("nolij", "knowledge"),
        ("seebyou", "see you"),
        ("we rode an elif", "elephant"),
        ("Tomorrow ill", "I'll"),
        ("That is way to", "too"),
        ("Mr. Qwaltz ", "was"),
        ("she was zorbling ", "the"),
        ("all over the U", "US"),
    ],
)
def test_offered(english, before, offered):
    assert offered in texts(english.suggest(before))


def test_a_stray_space_is_mended_with_the_word_before(english):
    best = english.suggest("see you tomo rrow")[0]
    assert (best.text, best.reach) == ("tomorrow", len("tomo "))


def test_a_word_is_judged_whole_when_the_caret_is_in_it(english):
    assert english.suggest("a calx", after="ndar here")[0].text == "calendar"


@pytest.mark.parametrize(
    ("before", "fixed"),
    [
        ("I will recieve", "receive"),
        ("Recieve", "Receive"),
        ("becuase", "because"),
        ("I didnt", "didn't"),
        ("so wierd,", "weird"),
        ("🎉🎉 teh", "the"),
        ("and i", "I"),
        ("and i’m", "I’m"),
        ("a well-knwon", "known"),
    ],
)
def test_a_sure_slip_is_fixed_and_was_on_a_chip(english, before, fixed):
    assert english.correct(before) == fixed
    assert fixed in texts(english.suggest(before.rstrip(",")))


@pytest.mark.parametrize(
    "before",
    [
        *("", "teh ", "a tin of", "she felt ill", "cant", "london", "colour", "color", "fone"),
        *("nolij", "with Marlowe", "with Keeney", "NHTSA", "fyi", "goin'", "(i)", "McTeh"),
        *("notes.teh", "teh.txt", "#teh", "@teh", "a_teh", "teh3", "x/teh", "jhon.smith@teh"),
        *("shit", "fukcing", "thankyou", "oh yay", "a cafe", "the régime", "with Goodwyn"),
    ],
)
def test_left_alone(english, before):
    assert english.correct(before) is None


def test_sentences_start_with_a_capital_and_abbreviations_end_none(english):
    assert all(text[0].isupper() for text in texts(english.suggest("It is done. ")))
    assert english.suggest("fruit, e.g. ")[0].text.islower()


def test_kinds_and_scores_are_on_one_scale(english):
    suggestions = english.suggest("I will recieve", 10) + english.suggest("I will rec", 1)
    assert (suggestions[0].kind, suggestions[-1].kind) == (Kind.CORRECTION, Kind.COMPLETION)
    scores = [suggestion.score for suggestion in suggestions[:-1]]
    assert scores == sorted(scores, reverse=True)
    assert 0.9 < sum(scores) <= 1


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.text(st.characters() | st.sampled_from("the -.'\n"), max_size=40))
@example("\ud800 a\0b \udfffx")
@example("x" * 100_000)
@example("a-" * 5000)
@example("İ ǅ ß ʼ")
def test_any_string_gets_three_different_words(english, before):
    suggestions = english.suggest(before)
    assert len({key_of(text) for text in texts(suggestions)}) == 3
    assert all(text[0].isalpha() for text in texts(suggestions))
    assert english.correct(before) != ""
    assert all(0 <= d.start < d.end <= len(before) for d in english.findings(before) if d)


def test_answers_do_not_depend_on_earlier_calls(english, english_model):
    english.suggest("My friend Zorblax said that Zorblax was ")
    with Predictor(english_model) as fresh:
        assert english.suggest("I met Zor") == fresh.suggest("I met Zor")


def test_profanity_is_hidden_unless_the_blocklist_is_off(english, english_model):
    assert "shit" not in texts(english.suggest("oh holy shi", 20))
    with Predictor(english_model, blocklist=False) as frank:
        assert "shit" in texts(frank.suggest("oh holy shi"))


def test_the_preferred_spelling_is_offered(english, english_model):
    assert english.suggest("my favorite col")[0].text == "color"
    with Predictor(english_model, spelling="british") as british:
        assert british.suggest("my favourite col")[0].text == "colour"
        assert british.suggest("my favourite color")[0].text == "color"


@pytest.mark.parametrize(
    ("before", "british"),
    [
        *(("the theat", "theatre"), ("I was travling", "travelling"), ("we fulfl", "fulfil")),
        *(("the catalo", "catalogue"), ("I was skep", "sceptical"), ("a pediat", "paediatric")),
    ],
)
def test_a_chosen_spelling_holds_whatever_is_typed(english_model, before, british):
    with Predictor(english_model, spelling="british") as predictor:
        chips = texts(predictor.suggest(before))
        assert british in chips
        assert predictor.language.respellings["british"].keys().isdisjoint(chips)


@pytest.mark.parametrize("before", ["Thanks alo", "we atl", "to eacho", "those dild", "you dickh"])
def test_no_chip_is_run_together_or_blocked(english, before):
    keys = [word for chip in texts(english.suggest(before, 20)) for word in chip.lower().split()]
    assert not any(key in english.language.run_together for key in keys)
    assert not any(map(english.language.is_blocked, keys))


def test_a_wrong_spelling_is_refused_and_the_limit_is_capped(english, tiny_model):
    with pytest.raises(ForetypeError, match="american"):
        Predictor(tiny_model, spelling="English")
    assert len(english.suggest("the ", 10**9)) == 200
    assert english.suggest("the ", -1) == english.alternatives("", "teh", "", 0) == []


ODD_TEXT = st.text(st.characters() | st.sampled_from("the I;9-/.'`\n\ud800\0İß"), max_size=12)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(ODD_TEXT, ODD_TEXT, ODD_TEXT)
@example("", "teh\ud800", "")
@example("\ud800 ", "x" * 5000, " \udfff")
@example("a ", "", "")
@example("a ", "b c d", "")
def test_every_question_is_answered_for_any_strings(english, before, word, after):
    assert all(texts(english.alternatives(before, word, after)))
    assert len(english.suggest(before + word, after=after)) == 3
    fix = english.fix(before + word, after=after)
    assert fix is None or 0 <= fix.start < fix.end <= len(before + word)
    assert english.starts_sentence(before + word) in (True, False)
    assert english.lexicon.verdict(word) in list(Verdict)


def test_meaningful_words_only(english_model):
    with Predictor(english_model, meaningful=True) as predictor:
        for before in ("", "I went to ", "th"):
            keys = set(map(key_of, texts(predictor.suggest(before))))
            assert len(keys - predictor.language.stop_words) == 3


def test_the_text_offers_its_own_names_and_phrases_but_not_its_slips(english):
    text = "We met Zorblax Quintero, who will definately come. "
    assert english.suggest(text + "Ask zor")[0].text == "Zorblax"
    assert english.suggest(text + "Ask Zorblax ")[0].text == "Quintero"
    assert english.suggest(text + "Ask Zorbalx")[0].text == "Zorblax"
    assert "definately" not in texts(english.suggest(text + "He will defin", 10))


def test_a_read_document_offers_words_from_afar_until_they_are_deleted(english):
    document, filler = DocumentIndex(), ["Nothing much happens in this paragraph."] * 500
    list(document.read(["We met Zorblax there.", *filler], english.language.tokeniser))
    assert "Zorblax" in texts(english.suggest("Ask Zorb", document=document))
    list(document.read(filler, english.language.tokeniser))
    assert "Zorblax" not in texts(english.suggest("Ask Zorb", document=document))


def test_a_refused_word_is_neither_fixed_nor_doubted(english):
    document = DocumentIndex()
    document.ignored.add("wierd")
    assert english.fix("so Wierd", document=document) is None
    assert not any(english.findings("so wierd", document=document))


def test_alternatives_are_judged_by_both_sides(english):
    assert english.alternatives("I know ", "thier", " names.")[0].text == "their"
    assert english.alternatives("I know ", "thier", " are many.")[0].text == "there"


def test_a_topic_is_mixed_in_and_out(english_model, build_model):
    topic = build_model("The cell has a mitochondrion, and the cell has a zymoplast.\n" * 5)
    with Predictor(english_model, topics=[topic]) as predictor:
        assert "zymoplast" in texts(predictor.suggest("It has a "))
        with pytest.raises(ModelError, match="German"):
            predictor.set_topics([build_model("Das ist ein Haus.", language="de")])
        predictor.set_topics([])
        assert "zymoplast" not in texts(predictor.suggest("It has a zy"))


def test_a_model_with_a_blocklist_of_its_own_can_be_a_topic(english_model, build_model, tmp_path):
    (blocklist := tmp_path / "blocklist.txt").write_text("ferry\n", "utf-8")
    topic = build_model("It has a zymoplast.\n" * 5, language="en", blocklist=blocklist)
    with Predictor(english_model, topics=[topic]) as predictor:
        assert "zymoplast" in texts(predictor.suggest("It has a "))


def test_warming_up_changes_no_answer(english, english_model, build_model):
    with Predictor(english_model) as predictor:
        assert len(list(predictor.warm_up())) > 10
        assert predictor.suggest("I did not understnad") == english.suggest("I did not understnad")
    with Predictor(build_model("Да.", language="ru")) as predictor:
        list(predictor.warm_up())
        assert texts(predictor.suggest("д")) == ["да"]
