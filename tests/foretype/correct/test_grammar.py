"""For each mistake of grammar, sentences that must be corrected and sentences to leave alone.

A sentence marks its mistake as [wrong>right]. None of them is among the examples that the weights
were fitted to.
"""

import random

import pytest
import regex

from foretype import FindingKind
from foretype.base.suggestion import Mistake
from foretype.correct.words import WordCounts

WRONG = {
    Mistake.MISSING_ARTICLE: [
        "She gave me [>a ]lot of help with the form.",
        "He is one of [>the ]best players in the team.",
        "I waited for [>a ]long time outside the bank.",
    ],
    Mistake.MISSING_PREPOSITION: [
        "My sister went [>to ]the doctor.",
        "I want [>to ]go to the cinema tonight.",
        "We ran out [>of ]petrol on the motorway.",
    ],
    Mistake.MISSING_WORD: [
        "You should [>be ]able to see it from here.",
        "We [>are ]looking for a bigger flat.",
    ],
    Mistake.EXTRA_ARTICLE: [
        "I lost [the >]my keys on the train.",
    ],
    Mistake.EXTRA_PREPOSITION: [
        "We should [to >]leave before the traffic starts.",
        "Please let me [to >]know what you decide.",
    ],
    Mistake.EXTRA_WORD: [
        "The new road is [more >]safer than the old one.",
    ],
    Mistake.WRONG_PREPOSITION: [
        "The team consists [in>of] five nurses and a doctor.",
        "She is responsible [of>for] the whole office.",
    ],
    Mistake.AGREEMENT: [
        "She [walk>walks] to school every morning.",
        "They [is>are] coming to stay at Easter.",
        "You [was>were] right about the weather.",
        "He [have>has] a bad cold.",
    ],
    Mistake.NUMBER: [
        "We have lived here for six [month>months] now.",
        "There are several [way>ways] to pay the bill.",
    ],
    Mistake.VERB_FORM: [
        "I have [wrote>written] to the council twice.",
        "She didn't [knew>know] what to say.",
    ],
    Mistake.TENSE: [
        "Last night he [tell>told] me the whole story.",
        "Two years ago, we [move>moved] to the country.",
    ],
    Mistake.MISSING_COMMA: [
        "If you have any questions[>,] please ring the office.",
        "As a result[>,] the match was called off.",
        "When the bell rang[>,] we all ran outside.",
    ],
    Mistake.RUN_ON: [
        "I bought a kettle from your shop[ it>. It] does not work.",
        "We had a lovely holiday[ the>. The] weather was perfect.",
        "My dad is a builder[ he>. He] works very hard.",
    ],
}

RIGHT = {
    Mistake.MISSING_ARTICLE: [
        "She is still in hospital, and he is at work.",
        "We had lunch and went by train.",
        "Children need love, sleep and fresh air.",
        "He was elected president in May.",
    ],
    Mistake.MISSING_PREPOSITION: [
        "We went home and let the dog out.",
        "She gave the doctor a ring last Tuesday.",
        "You need not come if you would rather stay.",
        "He walked the dog before breakfast.",
    ],
    Mistake.MISSING_WORD: [
        "They found the film boring.",
        "I saw them leaving the house.",
        "The man standing by the door is my uncle.",
    ],
    Mistake.EXTRA_ARTICLE: [
        "The more you practise, the better you get.",
        "A few of us went to the school to see the head.",
        "It was quite a good idea.",
        "Use table a unless you are told otherwise.",
    ],
    Mistake.EXTRA_PREPOSITION: [
        "Who did you give it to in the end?",
        "She came out from behind the curtain.",
        "I have nothing to write with at the moment.",
    ],
    Mistake.EXTRA_WORD: [
        "I do hope that you can come.",
        "What it is is a kind of soup.",
        "We need more trained nurses.",
    ],
    Mistake.WRONG_PREPOSITION: [
        "She threw the ball at her brother.",
        "I got a letter for my mother.",
        "He ran from the house.",
    ],
    Mistake.AGREEMENT: [
        "The box of old photographs is in the loft.",
        "Does he know that the police are here?",
        "I wish it were Friday.",
        "Tom and his sister live next door.",
        "Let it go, and make her see sense.",
    ],
    Mistake.NUMBER: [
        "It is a two hour drive to the coast.",
        "We caught three fish and saw many deer.",
        "Please send the letters to my friend.",
    ],
    Mistake.VERB_FORM: [
        "I look forward to hearing from you.",
        "He stopped to smoke, though he had stopped drinking.",
        "We had the car repaired.",
        "All I did was ask a question.",
    ],
    Mistake.TENSE: [
        "I lived in Leeds, but now I live in York.",
        "She said that the earth goes round the sun.",
        "He takes two tablets at night.",
        "We liked the house and we want to buy it.",
    ],
    Mistake.MISSING_COMMA: [
        "However hard I try, I cannot open it.",
        "I will ring you when I get there.",
        "The woman who lives next door is a vet.",
        "bread and jam",
        "It was so cold that the pond froze.",
    ],
    Mistake.RUN_ON: [
        "I told my mother I would be late.",
        "This is the house we stayed in last year.",
        "By the time we arrived, they had gone.",
        "He was so tired he fell asleep on the bus.",
        "I am sorry to hear you have been ill.",
    ],
}

# The n-grams find these with no boost.
PLAIN = [
    "I would like [>to ]know what happened.",
    "For example[>,] the bus is often late.",
]

_MARKED = regex.compile(r"\[(.*?)>(.*?)\]")
KINDS = (FindingKind.GRAMMAR, FindingKind.PUNCTUATION)


def cases(table):
    return [(mistake, sentence) for mistake, sentences in table.items() for sentence in sentences]


def corrected(text, findings):
    for each in reversed(findings):
        text = text[: each.start] + each.suggestions[0] + text[each.end :]
    return text


def test_every_mistake_has_both_tables():
    assert set(WRONG) == set(RIGHT) == set(Mistake)


@pytest.mark.parametrize(("mistake", "marked"), cases(WRONG))
def test_the_boost_finds_the_mistake_and_never_calls_its_fix_safe(boosted, mistake, marked):
    wrong, right = _MARKED.sub(r"\1", marked), _MARKED.sub(r"\2", marked)
    findings = boosted.proofread(wrong)
    assert corrected(wrong, findings) == right
    assert [(each.mistake, each.sure) for each in findings] == [(mistake, False)]
    assert boosted.proofread(right) == []


@pytest.mark.parametrize(("mistake", "sentence"), cases(RIGHT))
def test_a_right_sentence_is_left_alone(boosted, english, mistake, sentence):
    assert boosted.proofread(sentence) == english.proofread(sentence) == []


@pytest.mark.parametrize("marked", PLAIN)
def test_the_ngrams_find_the_plainest_mistakes(english, marked):
    wrong = _MARKED.sub(r"\1", marked)
    assert corrected(wrong, english.proofread(wrong)) == _MARKED.sub(r"\2", marked)


def test_an_insertion_has_no_width_and_carries_its_space(boosted):
    (found,) = boosted.proofread("She went the doctor.")
    assert (found.start, found.end, found.suggestions[0], found.kind) == (9, 9, "to ", "grammar")


def test_grammar_is_judged_as_if_the_spelling_were_right(boosted):
    text = "Yesterday, my freind and I definately wanted go to the beach."
    right = "Yesterday, my friend and I definitely wanted to go to the beach."
    assert corrected(text, boosted.proofread(text)) == right


@pytest.mark.parametrize(
    "text",
    [
        "Run `he go to shop` and wait.",
        "```\nShe went the doctor.\n```",
        "Password: she went the doctor",
        "See example.com/she-went-the-doctor for more.",
    ],
)
def test_code_secrets_and_addresses_have_no_grammar(boosted, text):
    assert [each for each in boosted.proofread(text) if each.kind in KINDS] == []


@pytest.mark.parametrize("kind", KINDS)
def test_a_kind_that_is_switched_off_is_not_even_asked_about(english, kind):
    ((_, passage),) = english.proofreader.passages("However I would like know the answer.")
    steps = english.proofreader.read(passage, WordCounts([]), {kind})
    with pytest.raises(StopIteration) as stop:
        while True:
            next(steps)
    assert {each.kind for each in stop.value.value.findings()} == set(KINDS) - {kind}


@pytest.mark.parametrize("seed", range(3))
def test_in_any_jumble_the_findings_are_apart_and_none_of_grammar_is_safe(boosted, seed):
    chance = random.Random(seed)
    words = " ".join(_MARKED.sub(r"\1", each) for row in WRONG.values() for each in row).split()
    odd = [
        ",",
        "“So",
        "(a)",
        "🎉",
        "it’s",
        "well-known",
        "42",
        "\t",
        "freind",
        "alot",
        "'",
        "\u00a0",
    ]
    for _ in range(8):
        start = chance.randrange(len(words))
        pieces = words[start : start + 14]
        for _ in range(3):
            pieces.insert(chance.randrange(len(pieces) + 1), chance.choice(odd))
        text, end = " ".join(pieces), 0
        for each in boosted.proofread(text):
            assert end <= each.start <= each.end <= len(text)
            assert not (each.sure and each.kind in KINDS)
            assert text[each.start : each.end] not in each.suggestions[:1]
            end = each.end


@pytest.mark.parametrize("text", ["I want go there.", "They want see the film."])
def test_a_missing_word_wins_over_a_contraction_that_says_the_opposite(boosted, text):
    assert corrected(text, boosted.proofread(text)) == text.replace("want", "want to")


@pytest.mark.parametrize("text", ["my mum woz realy mad at me", "Then my mum sed we can go."])
def test_a_regional_word_is_no_mistake_even_among_misspellings(boosted, text):
    assert "mum" in corrected(text, boosted.proofread(text))
