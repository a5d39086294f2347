"""The review, in a real window with real keys and clicks."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from foretype import FindingKind
from foretype.base.suggestion import Mistake
from foretype_desktop.page import explanations
from foretype_desktop.page.findings import MISSING
from foretype_desktop.review import walk
from foretype_desktop.review.help import UnderlinesDialog
from foretype_desktop.review.reviewer import State
from foretype_desktop.widgets.fonts import SHIPPED
from tests.desktop.page.person import Keyboard

ESSAY = "🎉 My freind is over their in the corner.\nWe met on monday and I was very hapy."


class Reader(Keyboard):
    """Works a review, and waits for it after each key or click."""

    def __init__(self, qtbot, window, marked):
        super().__init__(window.page.editor, marked)
        self.window, self.reviewer, self._qtbot = window, window.review.reviewer, qtbot
        self.panel = self.reviewer.panel
        self.heard = []
        window.page.narrator.announced.connect(self.heard.append)
        self.editor.setFocus()

    def hit(self, *keys):
        for key in keys:
            self.press(key)
            self.rest()
        return self

    def tap(self, button):
        QTest.mouseClick(self.panel.buttons.get(button, button), Qt.MouseButton.LeftButton)
        return self.rest()

    def rest(self):
        def is_idle():
            is_waiting = self.reviewer.state in (State.SEEKING, State.GATHERING)
            return not is_waiting and not self.window.page.findings.job.busy

        self._qtbot.waitUntil(is_idle, timeout=30_000)
        self._qtbot.wait(1)
        return self

    @property
    def stop(self):
        return self.panel.count.text(), self.editor.textCursor().selectedText()

    @property
    def cards(self):
        return [(c.word.text(), c.example.text()) for c in self.panel.cards if c.isVisible()]


@pytest.fixture
def reader(qtbot, make_window, english_model):
    return lambda marked=ESSAY: Reader(qtbot, make_window(english_model), marked)


def test_tab_takes_each_fix_until_the_review_says_that_it_has_finished(reader):
    user, stops = reader().hit("F7"), []
    assert not user.window.page.bar.isVisible()
    while user.reviewer.state is State.ASKING:
        stops.append(user.stop)
        user.hit("Tab")
    assert stops == [
        ("1 of 4", "freind"),
        ("2 of 4", "their"),
        ("3 of 4", "monday"),
        ("4 of 4", "hapy"),
    ]
    right = "🎉 My friend is over there in the corner.\nWe met on Monday and I was very happy."
    assert user.heard[0].startswith("1 of ") and "misspelt. friend, Tab" in user.heard[0]
    assert user.heard[-1] == "The review is finished. 4 fixed."
    assert user.hit("Tab").marked == right  # one Tab too many does no harm
    user.type(" ")
    assert not user.panel.isVisible() and user.window.page.bar.isVisible()


def test_it_starts_at_the_caret_and_goes_round_once(reader):
    user = reader(ESSAY.replace("monday", "mon‸day"))
    user.rest()
    assert [user.hit("F7").stop[1] for _ in range(5)] == ["monday", "hapy", "freind", "their", ""]
    assert user.text == ESSAY and "4 skipped" in user.heard[-1]


def test_a_word_that_was_corrected_rightly_is_passed_by(reader):
    user = reader("")
    user.type("It was so intresting becuase I saw teh sea. ")
    assert len(user.window.page.session.marks) == 3
    assert user.hit("F7").panel.heading.text() == "Nothing was found to review."


def test_the_half_typed_last_word_is_reviewed_too(reader):
    user = reader("")
    user.type("Answer the kwestion")
    assert user.hit("F7").stop == ("1 of 1", "kwestion")


def test_keep_and_add_are_one_key_each(reader):
    line = "The zorbel is over their in the corner with a glimf."
    user = reader(f"{line}\n{line}").hit("F7", "F8", "F8", "F9")
    assert user.stop == ("4 of 4", "their")  # a real word is kept only where it is
    assert user.window.engine.models.predictor.profile.is_added("glimf")
    assert user.hit("F9").stop[1] == "their"  # there is nothing to add


def test_sound_alikes_have_examples_which_can_be_read_aloud(reader, monkeypatch):
    user, said = reader("It is over their in the corner.").hit("F7"), []
    assert user.cards[0] == ("there", "over there; there is")
    assert ("they're", "they're late (they are)") in user.cards
    assert user.cards[-1] == ("their", "their own house")
    monkeypatch.setattr(user.window.speech, "say", said.append)
    user.hit("F5")
    assert "their, as in: their own house." in said[0]


def test_arrows_and_chip_keys_choose_another_card(reader):
    user = reader("I saw teh wach.").hit("F7", "Left", "Tab")
    second = user.cards[1][0]
    assert user.hit("Alt+2").text == f"I saw teh {second}."


def test_the_pointer_alone_will_do(reader):
    user = reader()
    user.window.page.review_wanted.emit()
    user.rest()
    targets = [*user.panel.buttons.values(), *user.panel.cards]
    assert all(min(each.width(), each.height()) >= 44 for each in targets)
    user.tap(user.panel.cards[0]).tap(user.panel.cards[-1]).tap("Skip (F7)").tap("Close (Esc)")
    assert user.text == ESSAY.replace("freind", "friend")
    assert user.editor.hasFocus() and not user.panel.isVisible()


def test_typing_over_a_finding_pauses_the_review(reader):
    user = reader().hit("F7")
    user.type("dog")
    assert user.reviewer.state is State.PAUSED and user.window.page.bar.isVisible()
    assert user.hit("F7").stop[1] == "their"
    assert user.text == ESSAY.replace("freind", "dog")


def test_undo_goes_back_to_the_last_fix(reader):
    user = reader().hit("F7", "Tab", "Tab", "Undo")
    assert user.stop == ("2 of 4", "their")


def test_the_sure_fixes_are_shown_and_are_one_step_to_undo(reader):
    user = reader().hit("Shift+F8")
    assert "friend is over their" in user.text and "Monday" in user.text
    assert "freind → friend" in user.panel.details.toPlainText().replace("\xa0", " ")
    shown = [each.cursor.selectedText() for each in user.editor.extraSelections()]
    assert shown[:2] == ["friend", "Monday"]
    assert user.hit("Undo").text == ESSAY
    assert not user.editor.extraSelections() and not user.panel.isVisible()


def test_what_was_kept_stays_kept_after_the_sure_fixes(reader):
    user = reader().hit("F7", "F7", "F8", "Shift+F8", "F7")
    assert "their" in user.text and user.stop[1] != "their"


def test_a_long_document_is_read_a_stretch_at_a_time(reader, monkeypatch):
    monkeypatch.setattr(walk, "AHEAD", 300)
    fine = "This line is fine.\n" * 60
    user = reader(f"My freind came.\n{fine}‸{fine}It was wierd.\n{fine}").hit("F7")
    assert user.stop == ("1 of 1+", "wierd")
    assert user.hit("F7").stop[1] == "freind"
    assert user.hit("F7", "Shift+F8").panel.heading.text() == "Made 2 safe changes."


def test_it_works_with_the_underlines_off(reader):
    user = reader()
    user.window.engine.change_settings(autocorrect="off")
    assert user.hit("F7").stop == ("1 of 4", "freind")
    assert user.window.page.findings.spans == ()


def test_another_document_ends_it(reader):
    user = reader().hit("F7")
    first = user.window.page
    user.window.new_document()
    assert not user.panel.isVisible() and first.bar.isVisibleTo(first)


MISSING_TO = "🎉 I would like know what happened."


def test_a_missing_word_has_a_sign_in_its_gap_and_cards_that_show_its_neighbours(reader):
    user = reader(MISSING_TO).hit("F7")
    assert user.window.page.findings.spans == ((15, 16, MISSING),)
    assert user.cards == [("like to know", ""), ("like know", "")]
    assert "The word “to” may be missing here." in user.heard[0]
    assert user.hit("Tab").marked == "🎉 I would like to know what happened."
    assert user.reviewer.state is State.FINISHED


def test_a_gap_that_was_kept_is_not_asked_about_again(reader):
    user = reader(MISSING_TO).hit("F7", "F8", "F7")
    assert user.heard[-1] == "Nothing was found to review."


def test_grammar_is_no_safe_fix_and_can_be_switched_off(reader):
    user = reader(MISSING_TO).hit("Shift+F8")
    assert user.marked == MISSING_TO
    user.window.engine.change_settings(check_grammar=False)
    assert user.hit("F7").heard[-1] == "Nothing was found to review."


def test_every_kind_has_plain_words():
    assert set(explanations.OF_KINDS) == set(FindingKind)
    assert set(explanations.OF_MISTAKES) == set(Mistake)


def test_help_explains_the_underlines(window, choose):
    choose("Underlines and the Review")
    dialog = window.findChild(UnderlinesDialog)
    text = " ".join(label.text() for label in dialog.findChildren(QLabel))
    assert all(part in text for part in ("wavy red", "double blue", "dotted grey", "F7"))
    assert not dialog.grab().isNull()


@pytest.mark.parametrize("last_key", ["Tab", "Esc"])
def test_the_dots_under_corrected_words_go_when_the_review_ends(reader, last_key):
    user = reader("My freind came ")
    user.type("becuase it rained.")
    session = user.window.page.session
    user.hit("F7")
    assert [mark.note for mark in session.marks] == ["becuase"]
    user.hit(last_key)
    assert not session.marks


def test_the_review_is_in_the_readers_font_and_size(reader):
    user = reader(ESSAY).hit("F7")
    card, skip = user.panel.cards[0], user.panel.buttons["Skip (F7)"]
    small = card.word.font().pointSize()
    user.window.engine.change_settings(font=SHIPPED, font_size=18)
    user.rest()
    widgets = (card.word, card.keys, skip, card.example, user.panel.heading, user.panel.details)
    assert {widget.font().family() for widget in widgets} == {SHIPPED}
    assert user.panel.heading.font().pointSize() == 18
    assert card.word.font().pointSize() > small


@pytest.mark.parametrize("mark", ".;,")
def test_the_cards_for_a_missing_space_show_the_words_beside_the_mark(reader, mark):
    user = reader(f"We went home today{mark}I was tired.").hit("F7")
    assert [word for word, _ in user.cards] == [f"today{mark} I", f"today{mark}I"]


def test_the_panel_shrinks_with_the_window(qtbot, reader):
    user = reader()
    user.window.engine.change_settings(font_size=30)
    user.window.resize(user.window.width(), 1200)
    card = user.hit("F7").panel.cards[0]
    tall = card.height()
    user.window.resize(user.window.width(), 400)
    qtbot.waitUntil(lambda: card.height() < tall)
