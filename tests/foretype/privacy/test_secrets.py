"""What is secret is marked «so» in the examples."""

import random
import re

import pytest

from foretype.base.spans import merged
from foretype.predict.document_index import DocumentIndex
from foretype.privacy.masking import MASK, masked
from foretype.privacy.secrets import (
    ends_protected,
    hidden_spans,
    protected_spans,
    secret_spans,
    without_hidden,
)
from foretype.privacy.shapes import looks_random, shaped_spans
from foretype.profile import Profile

SEED = "ripple lunar oak vivid mango canal tiger olive humble orbit fabric whale"

LABEL_FIRST = [
    "Password: «drgon»",
    "Password:«drgon»",
    "password = «purple monkey»\nSee you soon.",
    "**Password:** «drgon»",
    "- **Wi-Fi password**: «drgon»",
    '  "password": «"drgon",»',
    "db_password = «drgon»",
    "Password - «drgon»",
    "Password\t«drgon»",
    "| Password | «drgon |»",
    "Password (old laptop): «drgon»",
    "Password for bank.example: «drgon»",
    "Pasword: «drgon»",
    "my passwrod is «drgon»",
    "pw: «drgon»",
    "pass: «drgon»",
    "Bank pin: «drgon»",
    "user: anna pass: «drgon»",
    "user anna pass «drgon»",
    "Mother's maiden name: «Quillfeather»",
    "wifi password «drgon»",
    "wifi password «drgon»\nBuy some milk.",
    "password for gmail «drgon»",
    "Netflix password «purple monkey dishwasher»",
    "password for gmail: «drgon»",
    "mysql --password «drgon»",
    "Log in with the password «drgon» and then wait.",
    "here's my wifi password «drgon»",
    "My password is «purple monkey». Keep it safe.",
    "My password's «drgon»",
    "The password for the bank is «drgon»",
    "The password for my old savings account at the bank is «drgon».",
    "The password I use at work is «drgon»",
    "The password, by the way, is «drgon»",
    "The new password will be «drgon»",
    "Your password has been reset to «drgon»",
    "I changed the router password to «drgon». Try it.",
    "I changed my password. It's now «drgon»",
    "What's the wifi password? «drgon»",
    "The password for the bank account that I opened last year with Anna is «drgon»",
    "I set my password as «drgon»",
    "Password... «drgon»",
    "Password (case sensitive) «drgon»",
    "The code for the gate is «drgon»",
    "Wi-Fi: «Home\nKey: drgon»\nThanks",
    "Security question: «first pet\nAnswer: drgon»",
    "The door code is «drgon»",
    "The code for the back door is «drgon»",
    "Your code to get into the bike shed is «drgon»",
    "The code is «drgon»",
    "The login for the insurance site is «drgon»",
    "Login for the lab portal: «drgon»",
    "The padlock combination is «drgon»",
    "The class code for Google Classroom is «drgon»",
    "To get in, the keypad number is «drgon»",
    "my pin is «drgon»",
    "Well, " * 50 + "the PIN is «blue»!",
    "Password:\n«drgon»\nThanks",
    "Password:\r\n\r\n  «drgon»\r\nThanks",
    "Password:\u2029«drgon»",
    "Wifi password\n«purple monkey»\nThanks",
    "## Bank password\n\n«drgon»",
    "Password\n--------\n«drgon»",
    "Password:\n```\n«drgon»\n```",
    "My password is\n«drgon»",
    "Here is the password for the bank, so keep it safe.\n«drgon»",
    "Passwords\n«bank drgon\nmail wyvrn»\n\nBuy milk.",
    "My logins:\n«bank: anna drgon\nmail: anna wyvrn»",
    "site,user,password«\nbank,anna,drgon\nmail,anna,wyvrn»\nBuy milk.",
    "My new password is below.\n\n«purple monkey dishwasher»\n\nThanks",
    "Dear Jo, as I promised on the phone, you will find the wifi password below\n\n«blue fox»",
    "Thanks for waiting. Here’s the door code for the flat.\n\n«blue fox»",
    "Das Passwort steht unten.\n\n«blauer Fuchs»",
    "Seed phrase: «apple river stone»",
    "Seed phrase:\n«1. apple\n2. river\n\n3. stone»\n\nBuy milk.",
    "I wrote down the recovery phrase for my wallet today.\n«1) apple 2) river»",
    "Mein Passwort lautet «Sonnenblume»",
    "Zugangscode: «drgon»",
    "Der WLAN-Schluessel ist «drgon»",
    "Meine Geheimzahl ist «drgon»",
    "Der Code für die Haustür ist «drgon»",
    "Clave: «drgon»",
    "Clave de Netflix: «drgon»",
    "La clave del wifi es «drgon»",
    "La clave es «drgon»",
    "Mi clave es «drgon»",
    "mi contrasena es «drgon»",
    "El código secreto es «drgon»",
    "El codigo de la puerta es «drgon»",
    "mdp : «drgon»",
    "Mon mdp est «drgon»",
    "Le code wifi est «drgon»",
    "Le code d’accès est «drgon»",
    "Le code de l'immeuble est «drgon»",
    "Salasanani on «kissa»",
    "Пароль от почты: «кошка»",
    "The password for Netflix and Spotify is «drgon»",
    "Password1: «drgon»",
    "my pssword is «drgon»",
    "my oassword is «drgon»",
    "wifipassword=«drgon»",
    "Pword: «drgon»",
    "u: anna p: «drgon»",
    "P.W. «drgon»",
    "The combination is «drgon»",
    "The key safe is «drgon»",
    "The safe word for school is «drgon»",
    "Voucher code: «drgon»",
    "You can log in with «drgon» as before.",
    "Unlock it with «drgon»",
    "I could never remember the password, so Anna chose one. She went for «drgon» in the end.",
    "I forgot my password again.\nTry «drgon» and see whether that lets you in.",
    "Passwords\n\n" + "Bank: anna\n\nthe old laptop wyvrn\n\n" * 20 + "Mail «drgon»",
    "# Passwords\n\n## Work\n\nlaptop wyvrn\n\n## Home\n\nThe one for the router is «drgon».",
    "Here are the passwords that you asked for.\n\n- bank wyvrn\n\n- mail «drgon»",
    "| Site | Password | Notes |\n|---|---|---|\n| bank | wyvrn | |\n| mail | «drgon» | old |",
]
LABEL_LAST = [
    "«drgon» is my password",
    "so «purple monkey» is the wifi password.",
    "Use «drgon» as your password",
    "«drgon» (bank password)",
    "We all use «drgon» at home. It is not much of a password, I know.",
    "We all use «drgon» at home, although everyone has told us that it\nis a poor password.",
]
SHAPED = [
    "He lives at «8 Cobblewick Rise» now",
    "They moved to «3 The Yarrowings, Zellham».",
    "It is Flat «2, Umberfield House, Vexley Road».",
    "Try «Tr0ub4dor&three» now.",
    "Try «hunter2», or «Sun!shine».",
    "Try «$unshine» or «MyDogRex»",
    "Use «sk-live-Ab3dEf9» or «ghp_abcdef» today",
    "It is «correct-horse-battery-staple» now",
    "See «/home/anna/diary» and «anna.berg@post.example».",
    "I live at «42 Wallaby Way, Sydney». Come by.",
    "at «221b baker street» today",
    "«9 Quince Rd., Upper Tolby», and then home",
    "I live at «Rose Cottage, Larkspur Road, Tolby». Come by.",
    "We are on «Old Mill Lane, Upper Tolby» now",
    "«Springfield, IL 62704»",
    "«Little Tolby OX14 3DB»",
    "wohne in der «Lindenstraße 12, 10115 Berlin» seit Mai",
    "osoite on «Mannerheimintie 5»",
    "живу на «ул. Ленина 5» давно",
    f"«{SEED}»",
    f"«{SEED.replace(' ', ', ')}»",
    "«{}»".format(" ".join(f"{n}. {word}" for n, word in enumerate(SEED.split(), 1))),
    "«{}»".format("\n".join(f"{n}) {word.title()}" for n, word in enumerate(SEED.split(), 1))),
]
PROSE = [
    "Well... it's a state-of-the-art iPhone, e.g. from McDonald's (and/or the U.S.).",
    "There are 3 good ways to go, and 2 of them take an hour.",
    "The passport, the crossword and the key are in the car. I got a pass in maths.",
    "A token of thanks: we pass the pastry shop, and pin our hopes on it.",
    "Wait...what? She said “no”—twice—and *really* meant it: 10:30, $5, 50%.",
    "We walked 5 miles down the road. Pin it to the wall, and pass the salt.",
    "The secret is plenty of butter. The seed was planted in May.",
    "Keep the key safe. The combination of the two is good, so sign in at the desk.",
    "The dress code is smart, and the code of conduct is short. I read the code for fun.",
    "We saw a sign on the door, and put a log on with the tongs.",
    "Wall Street fell, and on Oxford Street, I think, the shops were shut.",
    "La clave del éxito es un factor clave, y la clave es que leas el código civil.",
    "Palabras clave: salud, escuela",
    "Le code de la route est sous le pin, avec la clé de la porte.",
    "Der Schlüssel liegt vor der Tür, und der Code ist gut.",
    "An MDP is a model, and the clave is a rhythm.",
    "Größe, ёлка and mother-in-law are words.",
    "1. milk\n2. eggs\n3. bread",
]


def unmarked(example):
    return example.replace("«", "").replace("»", "")


def marked(text, spans):
    for start, end, _ in reversed(merged(spans)):
        text = f"{text[:start]}«{text[start:end]}»{text[end:]}"
    return text


@pytest.mark.parametrize("example", LABEL_FIRST + LABEL_LAST)
def test_a_label_hides_its_secret(example):
    start, end = example.index("«"), example.index("»") - 1
    text = unmarked(example)
    hidden = {at for span in hidden_spans(text) for at in range(span.start, span.end)}
    assert all(at in hidden or text[at].isspace() for at in range(start, end))


@pytest.mark.parametrize(
    "example",
    [
        "We met.\n«I forgot my password.\nIt was a long day.»\nThen we all went home.",
        "We met.\r\n\r\n«I forgot my password.\r»\n\r\nIt was a long day.",
        "«Password: drgon»\n\nsee you there",
        "«Here is the parcel. I forgot my password.»\n\nsee you there",
        "«The password is below.»\n\n«blue fox»\n\nThen we all went home.",
        "«Passwords\nbank drgon»\n\n«mail wyvrn»\n\nThen we all went home.\n- milk",
        "«# Passwords\n- drgon»\n# Shopping\n- milk",
    ],
)
def test_the_text_around_is_not_hidden(example):
    text = unmarked(example)
    hidden = "".join(text[span.start : span.end] for span in hidden_spans(text))
    expected = "".join(re.findall("(?s)«(.*?)»", example))
    assert "".join(hidden.split()) == "".join(expected.split())


@pytest.mark.parametrize("example", LABEL_FIRST)
def test_a_secret_is_protected_as_soon_as_it_is_typed(example):
    before = unmarked(example[: example.index("»")])
    assert ends_protected(before)
    assert ends_protected("Some earlier text.\n" * 500 + before)


@pytest.mark.parametrize(
    "before", ["", " ", "Pasword", "Password: drgon\n\nI teh", "My password is blue.\nYes.\nI teh"]
)
def test_the_label_and_later_text_are_not_protected(before):
    assert not ends_protected(before)


@pytest.mark.parametrize(
    "example",
    [
        "Password: «drgon wyvrn»",
        "**Password1 for the bank:** «drgon»",
        "wifi password «drgon»",
        "The password for A and B is «drgon» and it is wierd.",
        "I changed my password to «drgon.» Realy.",
        "«drgon» is my password",
        "Passwords\n\nBank: «drgon»\n\n«mail wyvrn»",
        "I forgot my password agian, and it was wierd.\nThat is realy all.",
        "The password is too wierd.",
    ],
)
def test_only_what_is_plainly_the_secret_is_spared_underlines(example):
    text = unmarked(example)
    assert marked(text, secret_spans(text)) == example


def test_underlines_stay_after_a_label_but_no_fix_is_safe(english):
    text = "I forgot my password and it was definately odd."
    assert [(f.suggestions[0], f.sure) for f in english.proofread(text)] == [("definitely", False)]
    assert english.proofread(text.replace("password", "coat"))[0].sure
    assert english.correct("I forgot my password and it was definately") is None


@pytest.mark.parametrize("typed", ["Zorb", "Zorblex"])
@pytest.mark.parametrize("distance", [1, 1000])
def test_an_unknown_word_near_a_label_is_offered_nowhere(english, typed, distance):
    def chips(label):
        lines = [f"We use Zorblax as a {label}.", "", *["It was a long day."] * distance]
        document = DocumentIndex()
        list(document.read(lines, english.language.tokeniser))
        before = "\n".join([*lines, f"We use {typed}"])
        return [chip.text for chip in english.suggest(before, 10, document=document)]

    assert "Zorblax" in chips("name")
    assert "Zorblax" not in chips("password")


def test_a_list_is_protected_however_far_off_its_heading_is(english):
    lines = ["Passwords", *(f"site {number} wyvrn" for number in range(1000))]
    document = DocumentIndex()
    list(document.read(lines, english.language.tokeniser))
    before = "\n".join([*lines, "bank becuase"])[-4000:]
    assert english.fix(before)
    assert english.fix(before, document=document) is None


@pytest.mark.parametrize("example", SHAPED)
def test_keys_and_addresses_are_told_by_shape(example):
    text = unmarked(example)
    assert marked(text, shaped_spans(text)) == example


@pytest.mark.parametrize("text", PROSE)
def test_prose_is_left_alone(text):
    assert masked(text) == text


@pytest.mark.parametrize("example", LABEL_FIRST + LABEL_LAST)
def test_a_secret_that_was_typed_without_its_label_is_not_learned(english, example):
    profile = Profile(None, english.lexicon)
    profile.learn(unmarked(example), [(example.index("«"), example.index("»") - 1)])
    assert profile.entries() == []


def test_a_typed_stretch_begins_a_sentence_only_where_the_text_does():
    assert masked("We met. Then left", [(8, 17)]) == f" {MASK} \nThen left"
    assert masked("We met Tolby", [(7, 12)]) == f" {MASK} Tolby"


def test_spans_are_in_order_in_any_text():
    pieces = ["password", "seed phrase", "pin", "is", ":", "\n", " ", " ", "x", "1.", "|", "\ud800"]
    chance = random.Random(0)
    for _ in range(300):
        text = "".join(chance.choices(pieces, k=30))
        for spans in (secret_spans(text), hidden_spans(text), protected_spans(text)):
            edges = [edge for span in spans for edge in (span.start, span.end)]
            assert edges == sorted(set(edges))
            assert all(edge <= len(text) for edge in edges)


def test_random_letters_are_told_from_names():
    keys = ["correcthorsebatterystaple", "AKIAIOSFODNN", "xkcdqwrt", "abXYcd"]
    names = ["Zorblax", "NHTSA", "TinyPilot", "Kubernetes", "Тверская"]
    assert [word for word in keys + names if looks_random(word)] == keys


def test_hidden_lines_are_taken_out_even_below_a_label_in_earlier_text():
    prose = "We met at the station in the morning, and then we walked along the river together."
    text = f"drgon\n\n{prose}\n\nMy password is wyvrn\n\n{prose}\n"
    assert without_hidden(text).split() == f"drgon {prose} {prose}".split()
    assert without_hidden(text, above="Hello.\n\nPassword:\n").split() == prose.split() * 2
