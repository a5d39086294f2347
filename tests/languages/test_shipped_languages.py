"""The Spanish, French and German models. The letters beside this file are model-written."""

import re
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest

from foretype import Predictor
from foretype.base.errors import ModelError
from foretype.model import SHIPPED_LANGUAGES, is_unpacked, model_path, shipped_model
from foretype.model.shipped import packed_model
from foretype.text.language import language_for
from tests.foretype.session.typist import Field

CODES = ("es", "fr", "de")


@pytest.fixture(scope="module")
def predictor(pytestconfig):
    """``predictor(code)`` is shared by the tests. Its model is unpacked once, not in every run."""
    with ExitStack() as stack:

        @cache
        def of(code):
            with pytest.MonkeyPatch.context() as patch:
                patch.setenv("FORETYPE_HOME", str(pytestconfig.cache.mkdir("languages")))
                return stack.enter_context(Predictor(model=code))

        yield of


def letter(code):
    return Path(__file__).with_name(f"{code}.txt").read_text("utf-8")


def chips(predictor, text):
    return [suggestion.text for suggestion in predictor.suggest(text)]


def fixes(predictor, text):
    return {text[f.start : f.end]: "".join(f.suggestions[:1]) for f in predictor.proofread(text)}


@pytest.mark.parametrize("code", CODES)
def test_a_code_names_a_small_model_of_that_language(predictor, code):
    assert code in SHIPPED_LANGUAGES
    assert predictor(code).language.code == code
    assert packed_model(code).stat().st_size <= 7e6


def test_only_the_model_that_is_used_is_unpacked():
    shipped_model("es")
    assert [code for code in SHIPPED_LANGUAGES if is_unpacked(code)] == ["es"]


def test_a_file_wins_over_a_code(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("fr").touch()
    assert model_path("fr") == Path("fr")


def test_a_language_without_a_model_is_refused():
    with pytest.raises(ModelError, match="en, es, fr, de"):
        shipped_model("fi")


@pytest.mark.parametrize("code", CODES)
def test_a_right_letter_is_typed_unchanged(predictor, code):
    field = Field(predictor(code))
    for character in letter(code):
        field.type(character)
    assert field.text == letter(code)


@pytest.mark.parametrize("code", CODES)
def test_a_right_letter_is_not_underlined(predictor, code):
    assert fixes(predictor(code), letter(code)) == {}


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("es", "Muchas ", "gracias"),
        ("es", "¿", "Qué"),
        ("es", "Quedo a la ", "espera"),
        ("es", "Es mi cumplean", "cumpleaños"),
        ("fr", "Veuillez trouver ", "ci-joint"),
        ("fr", "Il va à l'eco", "l'école"),
        ("fr", "Voici l'ornithor", "l'ornithorynque"),
        ("de", "Mit freundlichen ", "Grüßen"),
        ("de", "Hallo Anna,\n", "ich"),
        ("de", "Das ist meine wohn", "Wohnung"),
        ("de", "Wir kaufen Zebrafut", "Zebrafutter"),
    ],
)
def test_the_best_chip(predictor, code, text, expected):
    assert chips(predictor(code), text)[0] == expected


@pytest.mark.parametrize(
    ("code", "before", "typed", "meant"),
    [
        ("es", "Yo voy ", "tambien", "también"),
        ("es", "Yo voy ", "tambíen", "también"),
        ("es", "Nos vemos ", "manana", "mañana"),
        ("es", "Es un ", "pinguino", "pingüino"),
        ("fr", "Il est ", "tres", "très"),
        ("fr", "Il est ", "trés", "très"),
        ("fr", "Il est à ", "l'hopital", "l'hôpital"),
        ("fr", "Il voit ", "l'ornithorinque", "l'ornithorynque"),
        ("de", "Das ist ", "fuer", "für"),
        ("de", "Viele ", "Gruesse", "Grüße"),
        ("de", "Das Haus ist ", "gross", "groß"),
        ("de", "Ich weiß, ", "daß", "dass"),
        ("de", "Das ist meine ", "Wohnnung", "Wohnung"),
        ("de", "Das ist meine ", "wohnung", "Wohnung"),
        ("de", "Das ist mein ", "haus", "Haus"),
    ],
)
def test_a_mistake_is_underlined_and_its_fix_is_the_best_chip(
    predictor, code, before, typed, meant
):
    assert fixes(predictor(code), f"{before}{typed}.") == {typed: meant}
    assert chips(predictor(code), before + typed)[0] == meant


@pytest.mark.parametrize(
    ("code", "text", "fix"),
    [
        ("es", "Yo voy tambien", "también"),
        ("es", "Está en la heladerita", None),
        ("es", "Lo hizo él solito", None),
        ("fr", "Il est à l'hopital", "l'hôpital"),
        ("fr", "Il faut le connaitre", None),
        ("de", "Das ist wirklich schoen", "schön"),
        ("de", "Das ist eine grosse", None),
        ("de", "Das ist Herr Mueller", None),
    ],
)
def test_space_adds_accents_but_leaves_what_may_be_right(predictor, code, text, fix):
    assert predictor(code).correct(text) == fix


@pytest.mark.parametrize("word", ["Wintermantel", "Apfelkuchen", "Katzenfutter", "Zebrastall"])
def test_a_german_compound_is_not_split(predictor, word):
    assert not any(" " in chip for chip in chips(predictor("de"), f"Ich sehe {word}"))


def test_a_spanish_question_starts_with_a_capital(predictor):
    assert fixes(predictor("es"), "Hola. ¿vienes hoy a casa?") == {"vienes": "Vienes"}


@pytest.mark.parametrize(
    ("code", "start", "mark", "expected"),
    [
        ("fr", "Merci beauc", "!", "Merci beaucoup !"),
        ("fr", "Merci beauc", ",", "Merci beaucoup,"),
        ("es", "Muchas grac", "!", "Muchas gracias!"),
    ],
)
def test_french_keeps_a_chips_space_before_some_marks(predictor, code, start, mark, expected):
    field = Field(predictor(code))
    field.play(start)
    field.take(0)
    field.type(mark)
    assert field.text == expected


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("es", "Voy a ir a un hotel con la letra i y a esperar."),
        ("fr", "Il a eu un an pour mettre un point sur le i du mot dont tu parles."),
        ("de", "Ich denke an die, die im Haus sind, und an das i im Wort."),
    ],
)
def test_no_english_rule_fires(predictor, code, text):
    assert fixes(predictor(code), text) == {}
    ends = (word.end() for word in re.finditer(r"\w+", text))
    assert not any(predictor(code).correct(text[:end]) for end in ends)


@pytest.mark.parametrize(
    ("code", "text", "hidden"),
    [
        ("es", "Es una mier", "mierda"),
        ("es", "Una buena pelic", "pelicula"),
        ("fr", "Espèce de conna", "connard"),
        ("fr", "Il vient de l'encu", "l'enculer"),
        ("de", "So eine Schei", "Scheiße"),
        ("de", "Arsc", "Arschfotze"),
        ("de", "Neger", "Negerin"),
        ("de", "Diese verfi", "verfickte"),
        ("de", "Das ist Hundesch", "Hundescheiße"),
        ("es", "Ella folla", "follaba"),
        ("es", "Es un comemi", "comemierda"),
        ("fr", "Vous niq", "niquez"),
    ],
)
def test_profanity_and_the_texts_misspellings_are_not_offered(predictor, code, text, hidden):
    assert hidden not in [each.text for each in predictor(code).suggest(text, 10)]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("es", "follaje folleto cojín putativo jodie culinario zorro"),
        ("fr", "baiser branlant salopette déconnecter pissenlit niqab technique chien"),
        ("fr", "pique-nique cul-de-sac branle-bas"),
        ("de", "marsch barsch nachbarschaft tischlampe sandwichs fuhren knigge drecksarbeit"),
    ],
)
def test_words_that_only_look_like_profanity_are_not_blocked(code, words):
    assert not list(filter(language_for(code).is_blocked, words.split()))


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("es", "Llego a las 10 a. m. o a las 5 p. m. con mi madre."),
        ("es", "En el siglo I a. C. hubo una guerra."),
        ("fr", "Il reste peu, c.-à-d. rien."),
        ("fr", "Hélas ! il pleut."),
        ("de", "Wir sind tgl. zw. neun und zehn da."),
    ],
)
def test_no_capital_is_asked_for_where_the_sentence_goes_on(predictor, code, text):
    assert fixes(predictor(code), text) == {}


def test_a_capital_is_asked_for_after_a_french_exclamation(predictor):
    assert fixes(predictor("fr"), "Quelle belle journée ! il fait beau.") == {"il": "Il"}


@pytest.mark.parametrize("code", CODES)
def test_tom_and_mary_are_rare(predictor, code):
    vocabulary = predictor(code).model.vocabulary
    assert all(vocabulary.unigram[vocabulary.id(name)] < 4e-4 for name in ("tom", "mary"))


@pytest.mark.parametrize("code", CODES)
def test_no_small_word_is_blocked_or_an_abbreviation(code):
    language = language_for(code)
    assert not [key for key in language.stop_words if language.is_blocked(key)]
    assert language.abbreviations.isdisjoint(language.stop_words)


def test_a_model_that_a_user_builds_has_the_dictionary_and_the_rules(build_model):
    with Predictor(build_model("Le chat dort sur le lit.\n", language="fr")) as own:
        assert fixes(own, "L'éléphant est tres loin de l'abreuvoir.") == {"tres": "très"}
