import pytest

from foretype import Predictor
from foretype.predict.document_index import DocumentIndex
from foretype.profile import Entry, Status
from foretype.spelling.lexicon import Verdict

VERDICTS = {
    Verdict.RIGHT: "colour color fyi cat's it's london NASA shoulda facie",
    Verdict.RARE: "hypotensive baclofen intubated waaay youuu topsy-turvy peri-operative e.g.",
    Verdict.NAME: "Tolby Zorblax Qwaltz NHTSA BTA McTeh Tolby's",
    Verdict.MISSPELT: """definately recieve Recieve RECIEVE didnt thats im Im THe tHE MOnday alot
        atleast eachother inthe enuf fone arkiologists skool well-knwon freind's""",
    Verdict.BLOCKED: "shit dickheads dildos shittiest whoring",
}


@pytest.mark.parametrize(
    ("word", "verdict"),
    [(w, verdict) for verdict, words in VERDICTS.items() for w in words.split()],
)
def test_verdicts(english, word, verdict):
    assert english.lexicon.verdict(word) is verdict


@pytest.mark.parametrize("word", ["titers", "assess", "spicy", "cocked", "cumin", "shatter"])
def test_an_ending_blocks_no_innocent_word(english, word):
    assert english.lexicon.verdict(word).is_real
    assert not english.language.is_blocked(word)


def test_a_capital_says_less_at_the_start_of_a_sentence(english):
    assert english.lexicon.verdict("Teh", opens_sentence=True) is Verdict.MISSPELT
    assert english.lexicon.verdict("Marek", opens_sentence=True) is Verdict.NAME


def test_the_lists_serve_a_model_of_a_few_sentences(tiny_model):
    with Predictor(tiny_model) as tiny:
        assert tiny.lexicon.verdict("goverment") is Verdict.MISSPELT
        assert tiny.lexicon.verdict("hypotensive") is Verdict.RARE


def test_use_vouches_for_a_new_word_but_not_for_a_misspelling(tiny_model):
    text = "The zxqorbling is enuf. " * 3
    with Predictor(tiny_model) as tiny:
        verdict, document = tiny.lexicon.verdict, DocumentIndex()
        list(document.read([text], tiny.language.tokeniser))
        assert verdict("zxqorbling") is Verdict.UNKNOWN
        assert verdict("zxqorbling", document) is Verdict.RARE
        tiny.learn(text)
        assert verdict("zxqorbling") is Verdict.RIGHT
        assert verdict("enuf", document) is Verdict.MISSPELT
        tiny.profile.put([Entry(Status.ADDED, "enuf")])
        assert verdict("enuf") is Verdict.RIGHT


def test_a_topic_vouches_for_its_terms_but_not_for_its_slips(tiny_model, build_model):
    topic = build_model("The zymoplast is there becuase of teh cell.\n" * 5)
    with Predictor(tiny_model, topics=[topic]) as tiny:
        assert tiny.lexicon.verdict("zymoplast") is Verdict.RIGHT
        assert tiny.lexicon.verdict("becuase") is tiny.lexicon.verdict("teh") is Verdict.MISSPELT


@pytest.mark.parametrize(
    ("word", "meant"),
    [
        ("rep9rt", ["report"]),
        ("don;t", ["don't"]),
        ("peop;e", ["people"]),
        ("h2o", []),
        ("yes,and", []),
    ],
)
def test_a_stray_key(english, word, meant):
    assert english.lexicon.without_stray_key(word) == meant


@pytest.mark.parametrize("term", ["umount", "systemd", "setattr", "readlink", "upsert", "mmap"])
def test_a_term_of_computing_that_looks_like_a_slip_is_never_changed_unasked(english, term):
    text = f"It is the {term}"
    assert english.lexicon.verdict(term) is not Verdict.MISSPELT
    assert english.correct(text) is None
    assert not any(finding.sure for finding in english.proofread(f"{text} that failed."))


def test_a_slip_that_is_also_an_obscure_program_is_still_underlined_and_offered(english):
    assert english.suggest("They are very symilar")[0].text == "similar"
    assert english.proofread("They are very symilar.")[0].suggestions[0] == "similar"
