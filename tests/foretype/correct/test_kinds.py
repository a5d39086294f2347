"""Each kind of mistake, with the right sentences that look like it. The boost is off."""

import pytest

from foretype import Predictor
from foretype.profile import Entry, Status

MISTAKES = {
    "a stray 's": [
        ("The dog wagged it's tail.", "The dog wagged its tail."),
        ("Who's hat is that?", "Whose hat is that?"),
        ("Who's turn is it?", "Whose turn is it?"),
        ("The last seat is your's.", "The last seat is yours."),
        ("That house is our’s.", "That house is ours."),
        ("She need's a new coat.", "She needs a new coat."),
        ("We have two day's left.", "We have two days left."),
        ("Many company's have closed.", "Many companies have closed."),
    ],
    "a regular ending on an irregular word": [
        ("We buyed some bread.", "We bought some bread."),
        ("She teached me to swim.", "She taught me to swim."),
        ("He has writed a book.", "He has written a book."),
        ("They goed to the park.", "They went to the park."),
        ("I swimmed across the lake.", "I swam across the lake."),
        ("Brush your tooths.", "Brush your teeth."),
        ("All the womans were there.", "All the women were there."),
        ("The rain runed our day.", "The rain ruined our day."),
        ("It finally stoped raining.", "It finally stopped raining."),
    ],
    "a doubled word": [
        ("We drove to to the coast.", "We drove to the coast."),
        ("The keys are in in the drawer.", "The keys are in the drawer."),
        ("Thanks for for the card.", "Thanks for the card."),
        ("Then I I went home.", "Then I went home."),
        ("If you you like it, keep it.", "If you like it, keep it."),
        ("It is is a good idea.", "It is a good idea."),
    ],
    "of for have": [
        ("You should of told me.", "You should have told me."),
        ("It must of been late.", "It must have been late."),
        ("I would of if I could.", "I would have if I could."),
    ],
    "a and an": [
        ("She is a NHS nurse.", "She is an NHS nurse."),
        ("He had a HIV test.", "He had an HIV test."),
        ("Send me a SMS.", "Send me an SMS."),
        ("It was a 11-hour flight.", "It was an 11-hour flight."),
        ("He is a 80-year-old man.", "He is an 80-year-old man."),
        ("It has a L-shaped room.", "It has an L-shaped room."),
        ("I need an USB cable.", "I need a USB cable."),
        ("It is an BBC show.", "It is a BBC show."),
        ("We had an 5-minute break.", "We had a 5-minute break."),
        ("Please answer a email.", "Please answer an email."),
    ],
    "no space after a mark": [
        ("We got home.It was dark.", "We got home. It was dark."),
        ("It was a suprise.She cried.", "It was a surprise. She cried."),
        ("We need eggs,milk,bread and tea.", "We need eggs, milk, bread and tea."),
        ("Stop that!You will fall.", "Stop that! You will fall."),
        ("Well,I think so.", "Well, I think so."),
    ],
    "an apostrophe one key late": [
        ("I think youre' late.", "I think you're late."),
        ("He doesnt' know.", "He doesn't know."),
        ("I dont’ think so.", "I don’t think so."),
    ],
    "a capital at a paragraph's start": [
        ("It was good.\n\nin my view it was fine.", "It was good.\n\nIn my view it was fine."),
        ("It was good.\nthen we left.", "It was good.\nThen we left."),
        ("My Trip\n\n  we left at six.", "My Trip\n\n  We left at six."),
    ],
}
RIGHT = {
    "'s": [
        "It's a long way, and it's getting late.",
        "Who's coming to the party?",
        "Who's saying it is wrong?",
        "The man who's here is my uncle.",
        "My sister's car is at the dentist's.",
        "The baby's asleep and the kettle's on.",
        "Let's look at last year's figures.",
        "Mind your p's and q's.",
    ],
    "regular forms": ["We learned that he dreamed of it.", "She lied, and he hanged the man."],
    "doubled": [
        "Please sign in in the lobby.",
        "She put her coat on on the way out.",
        "That is the school he went to to learn French.",
        "What are you waiting for for so long?",
        "I told you you would like it.",
        "What it is is a mess.",
    ],
    "of": [
        "We ate what we could of the cake.",
        "I saw all I could of Paris.",
        "They faced the armed might of the state.",
        "Expect of me what you would of anyone.",
    ],
    "a and an": [
        "Tick box a instead.",
        "Clause a allows it, and part a ends there.",
        "It is a NATO base, a NASA site and a UN post.",
        "It is an NHS trust, an EU rule and an 18-hole course.",
        "We had a 100-mile trip, a 110-mile ride and a 180-degree turn.",
        "It was an 1890 law.",
        "This is a FREE gift and a SMALL price.",
    ],
    "marks within a word": [
        "Open notes.txt or Report.Doc first.",
        "Go to example.com or Amazon.Com now.",
        "Write to anna.Green@example.org today.",
        "It costs 1,200 or 3.50 each.",
        "Use the point x,y here.",
        "She has a Ph.D from St.Andrews.",
    ],
    "an apostrophe after a word": ["The cats' bowls are here.", "We were singin' all day."],
    "lines that need no capital": ["Shopping\n\nmilk and eggs\n\nbrown bread"],
}


@pytest.mark.parametrize(("wrong", "right"), [row for rows in MISTAKES.values() for row in rows])
def test_a_mistake_is_found_with_the_right_fix_first(proofread, wrong, right):
    assert proofread(wrong) == right


@pytest.mark.parametrize("text", [text for texts in RIGHT.values() for text in texts])
def test_right_text_is_left_alone(proofread, typed, text):
    assert proofread(text) == text
    assert typed(f"{text} ") == f"{text} "


@pytest.mark.parametrize(
    ("before", "form"),
    [
        ("I thinked", "thought"),
        ("She drawed", "drew"),
        ("We sleeped", "slept"),
        ("two childs", "children"),
    ],
)
def test_an_irregular_form_is_offered_but_space_leaves_the_word(english, before, form):
    assert form in [chip.text for chip in english.suggest(before)]
    assert english.fix(before) is None


def test_space_moves_a_late_apostrophe_but_not_one_that_ends_a_quotation(typed):
    assert typed("She wasnt' there, and I didnt'. ") == "She wasn't there, and I didn't. "
    assert typed("He said 'I didnt' ") == "He said 'I didn't' "


def test_the_users_own_words_are_fixes_and_take_endings(english_model, proofread):
    with Predictor(english_model) as own:
        own.profile.put([Entry(Status.ADDED, word) for word in ("flumbrel", "snarvify", "rep9rt")])
        own.learn("We fed the quenlop. Our quenlop is well. A quenlop bites.")
        assert proofread("I lost my flumberl today.", own) == "I lost my flumbrel today."
        assert proofread("I fed the qeunlop today.", own) == "I fed the quenlop today."
        right = "We snarvified two flumbrels, and are snarvifying the quenlop's rep9rt."
        assert proofread(right, own) == right
    assert proofread(right) != right


def test_a_word_that_the_user_writes_in_lower_case_is_offered_so(english_model, proofread):
    with Predictor(english_model) as own:
        own.profile.put([Entry(Status.ADDED, "tylenol")])
        own.learn("We run kubernetes in seattle. Our kubernetes is in seattle.\n" * 2)
        assert proofread("I took some tylenl.", own) == "I took some tylenol."
        assert own.suggest("We like kuber")[0].text == "kubernetes"
        assert own.suggest("We live in seatt")[0].text == "Seattle"


@pytest.mark.parametrize("word", ["frend", "fizzyothairapist", "londen", "thinked"])
def test_an_underlined_misspelling_is_not_learned(english_model, word):
    with Predictor(english_model) as own:
        for day in ("today", "again", "later"):
            own.learn(f"I saw my {word} {day}.")
        assert own.profile.repeated(word) is None
        assert own.proofread(f"I saw my {word} today.")
        assert word not in [chip.text for chip in own.suggest(f"My {word} and my {word[:-1]}")]


def test_a_misspelling_that_was_learned_is_hidden_but_not_deleted(english_model, monkeypatch):
    with Predictor(english_model) as own:
        with monkeypatch.context() as as_release_2:
            as_release_2.setattr(own.lexicon, "is_likely_misspelt", lambda *_, **__: False)
            own.learn("My frend is in londen. My frend likes londen.")
        assert {"frend", "londen"} <= {entry.word for entry in own.profile.entries()}
        assert "frend" not in [chip.text for chip in own.suggest("My fren")]
        assert "londen" not in [chip.text for chip in own.suggest("My frend likes lond")]
        own.profile.put([Entry(Status.ADDED, "frend")])
        assert own.proofread("I saw my frend today.") == []


@pytest.mark.parametrize(
    ("others", "is_learned"),
    [("It was a fine day.", True), ("It wos a fien day becuase we had enuf tiem.", False)],
)
def test_a_rare_word_is_learned_from_a_careful_writer_only(english_model, others, is_learned):
    with Predictor(english_model) as own:
        own.learn(f"{others} I take baclofen with Tolby, and it is hacky. " * 2)
        assert (own.profile.repeated("hacky") is not None) == is_learned
        assert (own.profile.repeated("baclofen"), own.profile.repeated("tolby")) == (
            "baclofen",
            "Tolby",
        )
