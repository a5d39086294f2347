"""A sentence in another language is left alone, and a weak speller's English is not."""

import pytest

FOREIGN = [
    ("French", "Merci pour votre lettre, nous avons un projet pour le gouvernement."),
    ("Spanish", "El hombre fue capturado por la policía en el centro."),
    ("Italian", "Dove sono i bambini questa sera?"),
    ("German", "Wir sind im Garten und trinken Kaffee."),
    ("Dutch", "Ik heb het boek gisteren niet gelezen."),
    ("Swedish", "Vi bor i ett litet hus och har en katt."),
    ("Polish", "Mam psa i kota, ale nie mam czasu."),
    ("Portuguese", "Obrigado pela sua carta, vou responder amanhã."),
    ("Turkish", "Bu akşam eve geç geleceğim ve yemek yapacağım."),
]
WEAK_ENGLISH = [
    "i wos in de kichen wen mi mum cam hom",
    "Wen i cam hom mi dad sed dat he wos il.",
    "Me an mi frend wer on de bus.",
    "Im sory i cud not cum.",
    "Wi wer ther al da.",
    "Thnks.",
    "u r so funy",
    "Dere sur, plees fined mi leter.",
    "Ta ta, see you tomorow.",
    "We had chili con carne with Juan de la Cruz and his freind.",
]


@pytest.mark.parametrize(("language", "text"), FOREIGN)
def test_another_language_is_left_alone(english, typed, language, text):
    assert typed(f"{text} ") == f"{text} "
    assert english.proofread(text) == []
    assert english.corrector.other_language(f"{text} ", "") == language


@pytest.mark.parametrize("text", WEAK_ENGLISH)
def test_a_weak_spellers_english_is_still_checked(english, text):
    assert english.corrector.other_language(text, "") == ""
    assert english.proofread(text)


def test_english_between_foreign_sentences_is_checked(proofread, typed):
    text = "Merci pour votre lettre. My freind is here. Nous avons un projet pour vous. "
    assert proofread(text) == typed(text) == text.replace("freind", "friend")


def test_a_short_sentence_goes_with_its_neighbour(english):
    assert english.proofread("Adresse?")
    assert english.proofread("Adresse? Je ne sais pas où elle habite.") == []
    assert english.proofread("Je ne sais pas où elle habite.\nAdresse?") == []


def test_the_word_menu_offers_no_english_for_a_foreign_word(english):
    assert english.alternatives("Merci pour votre ", "lettre", " et vos fleurs.") == []
    assert english.alternatives("Thanks for your ", "lettre", " and flowers.")[0].text == "letter"


def test_chat_at_a_sentences_start_does_not_hold_space_back(typed):
    assert typed("ur wierd ") == "ur weird "


@pytest.mark.parametrize(
    "before", ["I met", "the cat", "He sat", "We took it to the vet", "It was signed by Gunther"]
)
@pytest.mark.parametrize(("slip", "fix"), [("teh", "the"), ("adn", "and")])
def test_the_commonest_slips_are_fixed_after_a_word_of_two_languages(english, before, slip, fix):
    assert english.correct(f"{before} {slip}") == fix


@pytest.mark.parametrize(
    "text", ["Dove sono i ", "Saya mau minum teh ", "Bikin teh ", "la femme dont "]
)
def test_the_commonest_slips_stay_where_they_are_foreign_words(typed, text):
    assert typed(text) == text
