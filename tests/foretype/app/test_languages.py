"""People who write in two languages, on the shipped models."""

import json
import queue
import random
from itertools import pairwise
from pathlib import Path

import pytest

from foretype.app.engine import Engine
from foretype.base.errors import ModelError
from foretype.base.paths import profile_path
from foretype.base.settings import Settings
from foretype.profile import Entry, Status
from foretype_builder.learning import learn_from
from tests.foretype.session.typist import Field

pytestmark = pytest.mark.usefixtures("shipped_languages")

# Model-written sentences. Many have a word that looks like a typo in another of the languages.
SENTENCES = {
    "en": [
        "Television is a habit that I cannot explain.",
        "The decision about the region was made in a hurry.",
        "Role models are hard to find these days.",
        "Thank you for the lovely present.",
        "Version two of the menu is on the table.",
        "Please tell me when the train leaves.",
    ],
    "es": [
        "Problemas como este no tienen una solución fácil.",
        "Responsable de todo fue mi hermano mayor.",
        "Gracias por la carta y por las fotos.",
        "Diferente sería si no lloviera tanto.",
        "El profesor dice que es imposible.",
        "Mañana vamos al mercado con los niños.",
    ],
    "fr": [
        "Dont acte, et merci pour votre patience.",
        "Exemple simple, mais le langage est difficile.",
        "Mon adresse a changé depuis le mariage.",
        "Je vous remercie de votre lettre.",
        "Appartement libre à partir du mois de juin.",
        "Nous avons passé une très bonne journée.",
    ],
    "de": [
        "Im Sommer fahren wir an die See.",
        "Adresse und Nummer stehen auf der Karte.",
        "Wich er dem Hund aus oder nicht?",
        "Vielen Dank für deinen langen Brief.",
        "Das Wetter ist heute wirklich schön.",
        "Wir sehen uns am Montag in der Schule.",
    ],
}
ENGLISH, SPANISH = SENTENCES["en"][3], SENTENCES["es"][2]


@pytest.fixture
def calls():
    return queue.SimpleQueue()


@pytest.fixture
def start(calls):
    engines = []

    def start(*languages, **options):
        if languages:
            Settings.update(languages=languages)
        engines.append(Engine(calls.put, **options))
        return engines[-1]

    yield start
    for engine in engines:
        engine.close()


def field_of(engine, marked=""):
    return Field(None, marked, open_session=engine.open_session)


def underlined(typist):
    proofreading = typist.session.proofreading
    list(proofreading.check([(0, len(typist.text) + 1)]))
    assert not typist.failures
    return [typist.text[each.start : each.end] for each in proofreading.findings]


def words(engine, language):
    return {entry.word.lower() for entry in engine.user.entries(language)}


def in_use(engine):
    return list(engine.models.languages.predictors)


@pytest.mark.parametrize(
    ("system", "ticked"),
    [
        ("en_GB.UTF-8", ["en"]),
        ("C", ["en"]),
        ("it_IT.UTF-8", ["en"]),
        ("es_MX.UTF-8", ["es", "en"]),
        ("German_Germany.1252", ["de", "en"]),
    ],
)
def test_english_and_the_systems_language_are_on_at_first(start, monkeypatch, system, ticked):
    monkeypatch.setenv("LC_ALL", system)
    engine = start()
    assert in_use(engine) == ticked
    assert len(engine.models.predictors) == len(ticked)
    assert field_of(engine).session.language.code == ticked[0]


@pytest.mark.parametrize("has_own_model", [False, True])
@pytest.mark.parametrize("name", ["settings-1-defaults.json", "settings-2.json"])
def test_an_upgrade_keeps_the_main_model(start, monkeypatch, tiny_model, name, has_own_model):
    monkeypatch.setenv("LC_ALL", "fr_FR.UTF-8")
    released = Path(__file__).parents[2] / "formats" / name
    main = tiny_model if has_own_model else None
    stored = json.loads(released.read_text()) | {"model": main and str(main), "topics": []}
    Settings.path().write_text(json.dumps(stored))
    engine = start()
    assert (engine.models.main, in_use(engine)) == (main, ["en", "fr"])


def test_a_main_model_in_an_unknown_language_stays_alone(start):
    Settings.update(model=str(Path(__file__).parents[2] / "formats" / "model-2.sqlite"))
    assert in_use(start()) == ["und"]


def test_a_new_users_first_language_outlasts_the_first_change_of_settings(start, monkeypatch):
    monkeypatch.setenv("LC_ALL", "es_ES.UTF-8")
    start().change_settings(font_size=20)
    assert in_use(start()) == ["es", "en"]


def test_with_one_language_no_text_is_judged(start):
    engine = start()
    field_of(engine).play(f"{SPANISH}\n{ENGLISH}")
    assert engine.models.predictor.corrector.protections.languages.zipf.cache_info().misses == 0


@pytest.mark.parametrize("ticked", [("en", "es"), ("fr", "en"), ("de", "en", "es", "fr")])
def test_right_text_is_never_changed_and_the_choice_does_not_flicker(start, ticked):
    seeded, typist, written = random.Random(25), field_of(start(*ticked)), ""
    for code in seeded.choices(ticked, k=14):
        paragraph = " ".join(seeded.sample(SENTENCES[code], seeded.randint(1, 2))) + "\n"
        seen = [typist.session.language.code]
        for character in paragraph:
            seen.append(typist.play(character).session.language.code)
            assert seen[-1] == seen[-2] or not character.isalpha()
        written += paragraph
        assert typist.text == written
        assert seen[-1] == code
        changes = sum(one != other for one, other in pairwise(seen))
        assert changes <= (0 if seen[0] == code and len(ticked) == 2 else len(ticked) // 2)


def test_right_sentences_of_another_language_inside_a_paragraph_are_not_changed(start):
    engine = start(*SENTENCES)
    seeded = random.Random(7)
    for code, sentences in SENTENCES.items():
        others = [each for other in SENTENCES if other != code for each in SENTENCES[other]]
        for sentence in seeded.sample(others, 9):
            opened = " ".join(sentences[3:]) + " "
            assert field_of(engine, opened).play(sentence + " ").text == f"{opened}{sentence} "


@pytest.mark.parametrize(
    ("opened", "typed", "result"),
    [
        (SPANISH + "\n", "I think that we will recieve ", "I think that we will receive "),
        (ENGLISH + "\n", "Creo que mi hermano tambien ", "Creo que mi hermano también "),
        (ENGLISH + "\n", "Creo que es una buena decision ", "Creo que es una buena decisión "),
        (ENGLISH + "\n", "I think that we dont ", "I think that we don't "),
        (ENGLISH + "\n", "Teh ", "The "),
        (ENGLISH + "\n", "dont ", "dont "),  # French
        (SPANISH + "\n", "decision ", "decision "),  # English
        (ENGLISH + "\n", "diferent ", "diferent "),  # a typo in any of the three
        (
            ENGLISH + "\n",
            "I think that he is the responsable ",
            "I think that he is the responsable ",
        ),
    ],
)
def test_space_corrects_in_the_paragraphs_language_once_that_is_clear(start, opened, typed, result):
    assert field_of(start("en", "es", "fr"), opened).play(typed).text == opened + result


def test_a_paragraph_starts_in_the_language_of_the_one_before(start):
    typist = field_of(start("en", "es"), f"{ENGLISH}\n\n{SPANISH}\n\n12:30\n")
    assert "gracias" in typist.play("Muchas grac").chips
    assert typist.play("<click:3>").session.language.code == "en"


def test_the_chips_take_names_but_no_words_from_paragraphs_in_other_languages(start):
    opened = "We saw the thunder with Zorblax, and the thunder was loud.\n" * 3
    typist = field_of(start("en", "es"), opened + SPANISH + " Fui con ")
    assert not {"the", "thunder"} & set(typist.play("th").chips)
    assert "Zorblax" in typist.play("<Backspace><Backspace>Zo").chips


def test_a_fields_next_text_starts_in_the_language_of_its_last(start):
    typist = field_of(start("en", "es")).play(SPANISH)
    assert typist.session.language.code == "es"
    typist.text, typist.selection = "", [0, 0]
    typist.session.restart(known=True)
    assert typist.session.language.code == "es"


def test_a_very_long_paragraph_has_its_language_throughout(start):
    typist = field_of(start("en", "es"), f"{ENGLISH}\n" + " ".join(SENTENCES["es"] * 60))
    runs = filter(None, typist.session.languages.runs(0, len(typist.text)))
    assert [run.choice.code for run in runs] == ["en", "es"]


def test_each_paragraph_is_underlined_in_its_own_language(start):
    text = (
        "Thank you for the beutiful present.\n\nGracias por la carta y por la cancion.\n\nhospital"
    )
    assert underlined(field_of(start("en", "es"), text)) == ["beutiful", "cancion"]


def test_a_sentences_capital_is_a_safe_fix_with_two_languages(start):
    typist = field_of(start("en", "es"), f"{ENGLISH} they grew well and we were pleased with them.")
    assert underlined(typist) == ["they"]
    assert typist.session.proofreading.findings[0].sure


def test_a_short_line_that_is_right_in_any_ticked_language_is_not_underlined(start):
    typist = field_of(start("en", "es", "fr"), f"{SPANISH}\n\ntelevision\n\n{ENGLISH}\n\nmariage")
    assert underlined(typist) == []


def test_the_boost_is_asked_only_about_english_paragraphs(start):
    text = (
        "I think that their is a lot of werk to do.\nCreo que esta muy lejos de la csa de mi tía."
    )
    typist, asked = field_of(start("en", "es"), text), []

    def ask(question, answer):
        asked.append(question)

    typist.session.proofreading.use_boost(ask)
    assert "csa" in underlined(typist)
    assert asked
    assert typist.session.proofreading.is_final(text.index("Creo"), len(text))


def test_the_user_can_set_a_documents_language(start):
    engine = start("en", "es")
    typist = field_of(engine, ENGLISH + "\n")
    typist.session.set_language("es")
    assert typist.play("Una decision ").text.endswith("decisión ")
    assert not typist.session.offers.takes_boost
    engine.models.switch_language("es", on=False)
    assert typist.session.language.code == "en"
    assert typist.session.offers.takes_boost


def test_each_paragraph_is_learned_in_its_own_language_and_all_is_erased(start):
    engine = start("en", "es")
    field_of(engine).play(
        "I saw the otter there\nAyer vi una nutria\nIt was asleep"
    ).session.learn()
    assert words(engine, "es") == {"ayer", "vi", "una", "nutria"}
    assert words(engine, "en") == {"i", "saw", "the", "otter", "there", "it", "was", "asleep"}
    engine.user.flush()
    assert "nutria" in words(start(), "es")
    assert engine.erase() == []
    for each in engine, start():
        assert words(each, "es") == words(each, "en") == set()


def test_erasing_covers_a_language_that_is_off(start):
    engine = start("en", "es")
    engine.user.put_words([Entry(Status.ADDED, "nutriaza")], "es")
    engine.models.switch_language("es", on=False)
    assert b"nutriaza" in profile_path().read_bytes()
    assert engine.erase() == []
    assert b"nutriaza" not in profile_path().read_bytes()


def test_private_mode_covers_every_language(start):
    engine = start("en", "es")
    engine.change_settings(private=True)
    field_of(engine).play(SPANISH).session.learn()
    assert words(engine, "es") == set()


def test_files_are_learned_a_paragraph_at_a_time(start, tmp_path):
    letter = tmp_path / "letter.txt"
    letter.write_text("I saw the otter there.\n\nAyer vi una nutria.\n")
    learn_from([letter], None, profile_path(), lambda *_: None, other_models=[Path("es")])
    engine = start("en", "es")
    assert words(engine, "es") == {"ayer", "vi", "una", "nutria"}
    assert words(engine, "en") == {"i", "saw", "the", "otter", "there"}


def test_nothing_is_corrected_or_learned_while_a_language_loads(start):
    engine = start()
    engine.models.switch_language("es", on=True)
    typist = field_of(engine).play("I will recieve it\nAyer vi una nutria")
    typist.session.learn()
    assert "recieve" in typist.text
    assert words(engine, "en") == set()
    engine.models.finish_loading()
    assert "nutria" in words(engine, "es") - words(engine, "en")


def test_another_program_follows_the_ticks_without_the_users_words(start):
    editor, page = start("en"), start(personal=False)
    editor.models.switch_language("es", on=True)
    editor.models.switch_language("en", on=False)
    editor.models.switch_language("es", on=False)  # the last one stays
    page.refresh_settings()
    page.models._follow_choice()
    page.models.finish_loading()
    assert in_use(page) == ["es"]
    assert [each.profile.path for each in page.models.predictors] == [None, None]


def test_a_language_that_does_not_open_is_reported_and_the_rest_work(start, monkeypatch):
    def fail(_opener, _code):
        raise ModelError("The disk is full.")

    monkeypatch.setattr("foretype.app.opener.Opener.open_language", fail)
    engine = start("es", "en")
    assert engine.take_notices() == ["Spanish is off for now. The disk is full."]
    assert field_of(engine).play("I will recieve ").text == "I will receive "
