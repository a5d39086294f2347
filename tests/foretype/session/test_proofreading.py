"""Findings in a field that is being edited, with a boost whose answers come when the test says."""

import random
from itertools import pairwise

import pytest

from foretype.base.questions import SentenceQuestion
from foretype.base.spans import Change
from foretype.predict.document_index import DocumentIndex
from foretype.session import field_passages
from foretype.session.failures import FailureGuard
from foretype.session.field_languages import FieldLanguages
from foretype.session.language_choice import Languages
from foretype.session.proofreading import Proofreading


class Text:
    """A field whose positions are code points, and its proofreading."""

    def __init__(self, predictor, text):
        self.text, self.asked = text, []
        languages = FieldLanguages(self, FailureGuard(), Languages([predictor]))
        self.proofreading = Proofreading(self, FailureGuard(), languages, DocumentIndex())

    length = staticmethod(len)

    def read(self, start, end):
        return self.text[max(0, start) : end]

    def edit(self, start, end, text):
        self.text = self.text[:start] + text + self.text[end:]
        self.proofreading.follow([Change(start, end, len(text))])

    def check(self, first=0, typing=False):
        end = len(self.text)
        list(self.proofreading.check([(first, end + 1)], typing_at=end if typing else None))
        return self.underlined

    @property
    def underlined(self):
        return [self.text[each.start : each.end] for each in self.proofreading.findings]

    def use_boost(self):
        self.proofreading.use_boost(lambda *request: self.asked.append(request))

    def answer(self, score):
        """Answer every question in turn, and return what was underlined after each."""
        seen = []
        while self.asked:
            assert len(self.asked) == 1
            question, callback = self.asked.pop()
            callback(score(question))
            seen.append(self.underlined)
        return seen


def favouring(*words):
    def score(question):
        if isinstance(question, SentenceQuestion):
            return [-20.0] * len(question.rewordings)
        return [
            0.0 if each in words else -20.0 if index == 0 else -40.0
            for index, each in enumerate(question.alternatives)
        ]

    return score


def test_it_gives_what_the_library_does(english):
    text = (
        "my freind could of come.\n\n`teh` Password: wierd\nIt is over their in the corner. a egg"
    )
    field = Text(english, text)
    field.check()
    assert list(field.proofreading.findings) == english.proofread(text)


@pytest.mark.parametrize("seed", range(3))
def test_after_any_edits_it_still_does(english, seed):
    chance, field = random.Random(seed), Text(english, "")
    pieces = ["my freind ", "over their in ", "the ", ". ", "\n", "`", "\n```\n", "Password: ", ""]
    for _ in range(30):
        start = chance.randint(0, len(field.text))
        field.edit(
            start, min(len(field.text), start + chance.choice([0, 0, 5])), chance.choice(pieces)
        )
        field.check()
        library = english.findings(field.text, document=DocumentIndex())
        assert list(field.proofreading.findings) == list(library)


def test_with_the_boost_an_underline_only_ever_appears(english):
    text = "My freind said that it was there turn. We like to wach the see from here."
    field, score = Text(english, text), favouring("their", "sea", "watch")
    field.use_boost()
    seen = [field.check(), *field.answer(score)]
    assert seen[0] == ["freind", "wach"] and len(seen) > 2
    assert all(set(earlier) <= set(later) for earlier, later in pairwise(seen))
    assert list(field.proofreading.findings) == list(
        english.proofreader.findings(text, score=score)
    )
    assert field.proofreading.is_final(0, len(text))


def test_an_edited_sentence_keeps_its_underlines_until_the_answers_come(english):
    field, score = Text(english, "He said that it was there turn."), favouring("their")
    field.use_boost()
    field.check()
    field.answer(score)
    field.edit(0, 2, "Someone")
    assert field.underlined == field.check() == ["there"]
    assert not field.proofreading.is_final(0, 10)
    assert all(seen == ["there"] for seen in field.answer(score))
    field.check()
    assert field.asked == []  # nothing has changed


def test_a_fixed_misspelling_still_counts_for_the_grammar_of_its_sentence(english, monkeypatch):
    field, read, seen = (
        Text(english, "It is late. My freind went home."),
        english.proofreader.read,
        [],
    )
    field.check()
    monkeypatch.setattr(
        english.proofreader,
        "read",
        lambda passage, *rest: seen.append(passage) or read(passage, *rest),
    )
    field.edit(15, 21, "friend")
    field.edit(0, 2, "That")
    field.check()
    assert [(each.text[:4], each.was_misspelt) for each in seen] == [
        ("That", False),
        ("My f", True),
    ]


def test_without_its_boost_it_falls_back_on_the_ngrams(english):
    field = Text(english, "He said that it was there turn.")
    field.use_boost()
    field.check()
    field.proofreading.use_boost(None)
    field.check()
    assert list(field.proofreading.findings) == english.proofread(field.text)


def test_a_real_word_waits_for_the_words_after_it_while_they_are_typed(english):
    assert Text(english, "It is wierd over their ").check(typing=True) == ["wierd"]
    assert Text(english, "It is over their in the cornr").check(typing=True) == ["their"]


@pytest.mark.parametrize("step", [50, 20_000])
def test_a_fence_far_above_is_known_and_follows_edits(english, monkeypatch, step):
    monkeypatch.setattr(field_passages, "STEP", step)
    field = Text(english, "```\n" + "fine\n" * 2000 + "my freind\n")
    assert field.check(first=10_000) == []
    field.edit(4, 4, "```\n")
    assert field.check(first=10_000) == ["freind"]


def test_a_kept_finding_returns_only_if_its_word_is_edited(english):
    field = Text(english, "It is over their in the corner.")
    field.check()
    field.proofreading.keep(field.proofreading.findings[0])
    field.edit(0, 2, "The box")
    assert field.check() == []
    field.edit(16, 21, "their")
    assert field.check() == ["their"]


def test_a_failure_ends_the_check_and_logs_no_text(english, monkeypatch, caplog):
    def fail(passage, *_):
        raise RuntimeError(passage.text)

    monkeypatch.setattr(english.proofreader, "read", fail)
    field = Text(english, "my " + "secret")
    assert field.check() == [] and field.proofreading.is_final(0, 9)
    assert "RuntimeError" in caplog.text and "secret" not in caplog.text
