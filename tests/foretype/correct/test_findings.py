"""``Predictor.proofread`` on the shipped model, with mistakes that leave little doubt."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foretype import Finding, Predictor
from foretype.base.questions import SentenceQuestion
from foretype.correct.passages import Passage
from foretype.predict.document_index import DocumentIndex
from foretype.profile import Entry, Status


def found(predictor, text):
    return [
        (text[each.start : each.end], each.kind, *each.suggestions[:1])
        for each in predictor.proofread(text)
    ]


@pytest.mark.parametrize(
    ("text", "wrong", "kind", "fix"),
    [
        ("Please answer the fone.", "fone", "spelling", "phone"),
        ("🎉🎉 My freind is here.", "freind", "spelling", "friend"),
        ("Recieve it today.", "Recieve", "spelling", "Receive"),
        ("PLEASE RECIEVE IT", "RECIEVE", "spelling", "RECEIVE"),
        ("THe cat sat down.", "THe", "spelling", "The"),
        ("We go on MOnday.", "MOnday", "spelling", "Monday"),
        ("I don;t know.", "don;t", "spelling", "don't"),
        ("I read the rep9rt today.", "rep9rt", "spelling", "report"),
        ("It was wierd—and long.", "wierd", "spelling", "weird"),
        ("It was wierd...and long.", "wierd", "spelling", "weird"),
        ("A freind/colleague came.", "freind", "spelling", "friend"),
        ("It is a wierd-looking dog.", "wierd", "spelling", "weird"),
        ("He said 'I beleive' and left.", "beleive", "spelling", "believe"),
        ("It is _very wierd_ here.", "wierd", "spelling", "weird"),
        ("It’s late, and I didnt go.", "didnt", "spelling", "didn’t"),
        ("Thanks alot for that.", "alot", "spacing", "a lot"),
        ("They love eachother.", "eachother", "spacing", "each other"),
        ("It costs atleast ten.", "atleast", "spacing", "at least"),
        ("We all went to gether.", "to gether", "spacing", "together"),
        ("I went with out a coat.", "with out", "spacing", "without"),
        ("It is over their in the corner.", "their", "sound-alike", "there"),
        ("I cant say.", "cant", "sound-alike", "can't"),
        ("It is to late to go.", "to", "sound-alike", "too"),
        ("We went to see a move at the theater.", "move", "wrong-word", "movie"),
        ("We saw the the house.", "the the", "doubled", "the"),
        ("She ate a apple.", "a", "article", "an"),
        ("We could of won.", "could of", "grammar", "could have"),
        ("We met on monday.", "monday", "capital", "Monday"),
        ("We drove to seattle.", "seattle", "capital", "Seattle"),
        ("It rained. then it stopped", "then", "sentence-capital", "Then"),
        ("“the rain has stopped.”", "the", "sentence-capital", "The"),
    ],
)
def test_a_mistake_is_found_with_its_fix(english, text, wrong, kind, fix):
    assert found(english, text) == [(wrong, kind, fix)]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Their colour is over there, Marlowe; see teh.txt, NHTSA and sea-green.",
        "Write to jhon.smith@exmaple.org or see www.exmaple.org/freind today.",
        "Run `sudo umount teh disk` now.",
        "Look:\n```\nvar lenth = teh\n\nthe the monday\n```\nThat is all.",
        "Password: drgon",
        "Password:\nwierd monday",
        "We have two IDs and an mp3.",
        "[S]uch cases are **S**tructured well.",
        "He wrote привет and 你好 on the card.",
        "We were goin' home.",
        '"Stop!" he said. "Why?" she asked.',
        "Add two tbsp. sugar, e.g. brown, and wait... then stir.",
        "This line is wrapped by hand, and it\ngoes on in the next one.",
        "- milk\n- brown bread\n1. first things\n2. other things",
        "It broke. iPhones do that.",
        "He was hypotensive, so we waited.",
    ],
)
def test_right_text_code_and_secrets_have_no_findings(english, text):
    assert found(english, text) == []


def test_a_rare_word_with_a_far_likelier_neighbour_is_underlined(english):
    text = "I cant say wether it will rain, and I wont go."
    assert [each[2] for each in found(english, text)] == ["can't", "whether", "won't"]


def test_only_plain_slips_and_plain_rules_are_sure(english):
    text = "On monday my freind Tomy was over their in the corner with a zib."
    sure = [text[each.start : each.end] for each in english.proofread(text) if each.sure]
    assert sure == ["monday", "freind"]


def test_a_slip_of_a_blocked_word_has_no_sure_fix_and_is_not_offered_it(english):
    (finding,) = english.proofread("That is fukcing great.")
    assert not finding.sure
    assert not any(map(english.language.is_blocked, finding.suggestions))


def test_what_is_offered_is_not_underlined_but_a_learned_misspelling_is(english_model, build_model):
    topic = build_model("The cell has a zymoplast, and the cell has a wall.\n" * 5)
    with Predictor(english_model, topics=[topic]) as predictor:
        predictor.profile.put([Entry(Status.ADDED, "fone")])
        for day in ("today", "again"):
            predictor.learn(f"We had enuf of the glorbnix {day}.")
        assert found(predictor, "We had enuf of the zymoplast, the glorbnix and the fone.") == [
            ("enuf", "spelling", "enough")
        ]


def test_fixes_follow_the_chosen_spelling(english_model):
    with Predictor(english_model, spelling="british") as predictor:
        assert found(predictor, "I was travling by color.")[0][2] == "travelling"


def test_a_correction_is_doubted_only_if_later_words_speak_against_it(english):
    def doubts(text):
        passage = Passage(text, corrected=((text.index("their"), "thier"),))
        findings = english.proofreader.draft(passage, DocumentIndex()).findings()
        return [each.suggestions[0] for each in findings]

    assert doubts("I know their names well.") == []
    assert doubts("I know their are many.") == ["there"]


def test_the_boost_reads_a_mended_context_and_has_a_say(english):
    asked = []

    def favouring(word):
        def score(question):
            if isinstance(question, SentenceQuestion):
                return [-40.0] * len(question.rewordings)
            asked.append(question.context)
            return [0.0 if each == word else -40.0 for each in question.alternatives]

        text = "My freind said that it was there turn to go."
        findings = english.proofreader.findings(text, score=score)
        return [each.suggestions[0] for each in findings]

    assert favouring("their") == ["friend", "their"]
    assert "My friend said that it was " in asked


def test_a_real_boost_answers(tiny_model, llama):
    with Predictor(tiny_model, boost=llama) as predictor:
        assert "monday" in [
            each[0] for each in found(predictor, "I sat their on monday wiht teh cat.")
        ]


PIECES = [
    "teh",
    "their",
    "a",
    "i",
    " ",
    " ",
    "\n",
    ". ",
    "`",
    "'",
    ";",
    "-",
    "9",
    "🎉",
    "\ud800",
    "É",
]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_string_gives_disjoint_findings_in_order(english, text):
    findings = english.proofread(text)
    edges = [edge for each in findings for edge in (each.start, each.end)]
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
    assert all(
        isinstance(f, Finding) and text[f.start : f.end] not in f.suggestions for f in findings
    )


@pytest.mark.parametrize("character", "x \n`")
def test_a_huge_run_is_answered(english, character):
    assert [each[0] for each in found(english, f"My freind {character * 200_000} ")] == ["freind"]


def test_a_sentence_with_no_end_is_cut_into_short_passages(english):
    text = "and so on " * 500
    passages = list(english.proofreader.passages(text))
    assert max(len(passage.text) for _, passage in passages) <= 600
    assert " ".join(passage.text for _, passage in passages) == text.strip()
