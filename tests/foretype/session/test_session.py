"""What a table of keys cannot show: chips' places, marks, counts, failures and late answers."""

import pytest

from foretype import Predictor
from foretype.base.settings import CHIP_KEYS
from foretype.profile import Entry, Status
from foretype.session import SEEN, Chip, Edit
from foretype.session.chips import arrange
from tests.foretype.session.typist import BrokenPredictor, Field


def test_chips_that_stay_keep_their_places():
    shown = [Chip("meeting"), Chip("meet"), Chip("meets")]
    ranked = [Chip("Meets"), Chip("meetings"), Chip("meeting")]
    assert [chip.text for chip in arrange(ranked, shown, 3)] == ["meeting", "meetings", "Meets"]


def test_no_chip_moves_while_a_sentence_is_typed(field):
    typist, stayed = field(), 0
    for character in "we have a meeting with the manager tomorrow":
        old, new = typist.chips, typist.play(character).chips
        for text in set(old) & set(new) - {None}:
            assert old.index(text) == new.index(text)
            stayed += 1
    assert stayed > 10


def test_a_chip_that_was_passed_over_stays(field):
    typist = field().play("a mee")
    slot = typist.chips.index("meeting")
    assert typist.play("t").chips[slot] == "meeting"


@pytest.mark.parametrize("script", ["becuase", "becuase,", "(becuase)."])
def test_a_pending_correction_is_marked_on_its_chip(field, script):
    chips = field("so ").play(script).session.candidates.chips
    assert [chip.text for chip in chips if chip and chip.pending] == ["because"]


def test_after_keeping_the_chips_stay_suggestions(field):
    candidates = field("so ").play("becuase<Esc>").session.candidates
    assert candidates.pending is None
    assert "because" in [chip.text for chip in candidates.chips if chip and not chip.pending]


def test_with_autocorrect_off_no_correction_is_offered(field):
    assert "because" not in field("so ", autocorrect="off").play("becuase").chips


def test_a_refusal_holds_in_its_document_only_and_teaches_nothing(field, predictor):
    revision = predictor.profile.revision
    field().play("becuase <Backspace> ")
    assert predictor.profile.revision == revision
    assert field().play("becuase ").text == "because "


def test_a_selected_word_is_judged_by_both_sides(field):
    assert field("It is over ‸their‸ in the corner.").chips[0] == "there"


@pytest.mark.parametrize(
    ("script", "marked"),
    [
        ("so wierd and becuase ", ["weird", "because"]),
        ("so wierd <click:0>🎉 ", ["weird"]),
        ("so wierd <click:5><Delete>", []),
        ("so wierd <click:5><Delete><Undo>", ["weird"]),
        ("so wierd <click:8>ly", []),
        ("so wierd <Backspace>", []),
        ("so wierd <Undo>", []),
        ("so i said ", []),
    ],
)
def test_a_corrected_word_keeps_its_mark_until_it_is_edited(field, script, marked):
    typist = field().play(script)
    assert [typist.text[start:end] for start, end, _ in typist.session.marks] == marked


@pytest.mark.parametrize(
    ("script", "saved"),
    [
        ("see you", 0),
        ("see you tom[tomorrow]", 5),  # "orrow" and a space, for one key
        ("thank [you]", 3),
        ("thank [you]<Undo>", 0),
        ("thank [you]<Undo><Redo>", 3),
        ("addr ", len("12 Mill Lane\nLeeds") - len("addr")),
        ("addr <Backspace>", 0),
    ],
)
def test_keys_saved(field, script, saved):
    assert sum(field().play(script).saved) == saved


def test_text_is_learned_once_whatever_is_undone(field):
    typist = field().play("one two three")
    take_typed_text = typist.typed_text
    assert take_typed_text(4, 7) == "two"
    typist.play(" four<Undo><Undo><Redo>")
    assert take_typed_text(0, None) == "one\nthree"
    typist.play("<Undo><Undo><Undo><Redo><Redo><Redo><End>five")
    assert take_typed_text(0, None) == "five"


def test_a_replacement_has_the_origin_of_what_it_replaces(field):
    typist = field("old cat ").play("new cat here")
    typist.session.replace([Edit(4, 7, "horse"), Edit(12, 15, "horse")])
    assert typist.text == "old horse new horse here"
    assert typist.typed_text() == "new horse here"


@pytest.mark.parametrize(
    ("before", "sentence"),
    [
        ("One. Ask Dr. Lee now. ", "Ask Dr. Lee now."),
        ("One\nA heading\n", "A heading"),
        ("Ask Dr. ", ""),
        ("Done.  ", ""),
        ("Done. \n", ""),
    ],
)
def test_finished_sentence(field, before, sentence):
    assert field(before).session.offers.finished_sentence() == sentence


def test_a_failing_predictor_stops_no_typing_and_logs_no_text(tiny_model, caplog):
    words = "my secret becuase "
    with BrokenPredictor(model=tiny_model) as predictor:
        typist = Field(predictor, capitalise=True)
        for character in words:
            typist.type(character)
        typist.press("Tab")
        assert typist.chips == [None] * 3
    assert typist.text == words + "\t"
    assert "RuntimeError" in caplog.text
    assert "secret" not in caplog.text


class TestLateAnswers:
    """A rule or a forgotten word changes the answers here, as the boost would."""

    @pytest.fixture
    def typist(self, english_model):
        with Predictor(model=english_model) as predictor:
            yield Field(predictor)

    def change(self, typist, entry):
        assert typist.chips  # which are on screen from now on
        typist.now += 2 * SEEN
        typist.predictor.profile.put([entry])
        typist.session.offers.accept_boost(None)

    @pytest.mark.parametrize(("wait", "takes_old"), [(SEEN / 2, True), (SEEN, False)])
    def test_a_key_takes_what_could_be_seen(self, typist, wait, takes_old):
        old = typist.play("thank ").chips
        self.change(typist, Entry(Status.FORGOTTEN, "you"))
        assert typist.chips[0] != "you"
        assert typist.chips[1:] == old[1:]
        typist.now += wait
        assert (typist.play("<Tab>").text == "thank you ") == takes_old

    def test_chips_that_only_flashed_up_are_not_taken(self, typist):
        assert "you" in typist.play("thank ").chips
        typist.now += SEEN / 10
        typist.predictor.profile.put([Entry(Status.FORGOTTEN, "you")])
        typist.session.offers.accept_boost(None)
        typist.now += SEEN / 2
        assert typist.play("<Tab>").text != "thank you "

    @pytest.mark.parametrize(("wait", "text"), [(SEEN / 2, "a tin "), (SEEN, "a can ")])
    def test_a_correction_is_applied_only_once_it_was_seen(self, typist, wait, text):
        self.change(typist.play("a tin"), Entry(Status.RULE, "tin", replacement="can"))
        assert typist.session.candidates.pending
        typist.now += wait
        assert typist.play(" ").text == text


@pytest.mark.parametrize(
    ("typed", "grey", "script", "expected"),
    [
        ("thank ", "you very much", "<Right>", "thank you very much "),
        ("thank ", "you very much", "<Right>!", "thank you very much!"),
        ("thank ", "you very much", "<CtrlRight>", "thank you "),
        ("thank ", "you very much", "<CtrlRight><CtrlRight>", "thank you very "),
        ("thank ", "you very much", "<CtrlRight> <Right>", "thank you very much "),
        ("thank ", "you very much", "you v<Right>", "thank you very much "),
        ("thank ", "you very much", "<Right><Undo>", "thank "),
        ("thank y", "ou very", "<CtrlRight>", "thank you "),
        ("Well,", "thank you", "<Right>", "Well, thank you "),
        ("thank [you]", "very much", "<Right>", "thank you very much "),
        ("thank ", "you very much", "<Tab><Right>", "thank you very much "),
        ("thank y", "ou very much", "<Tab><CtrlRight>", "thank you very "),
        ("thank ", "goodness me", "[you]<Right>", "thank you "),
        ("thank ", "you very much", "h<Right>", "thank h"),
        ("thank ", "you very much", "<Esc><Right>", "thank "),
        ("thank ", "you very much", "<Left><Right><Right>", "thank "),
        ("thank <Left><Right>", "you", "<Right>", "thank "),
        ("thank x<Backspace>", "you", "<Right>", "thank "),
        ("me<click:0>thank ", "you", "<Right>", "thank me"),
    ],
)
def test_grey_text(field, typed, grey, script, expected):
    typist = field().play(typed)
    typist.session.offers.show_continuation(grey)
    typist.now += SEEN
    assert typist.play(script).text == expected


def test_grey_text_is_not_taken_before_it_can_be_seen(field):
    typist = field().play("thank ")
    assert typist.chips
    typist.now += 2 * SEEN
    typist.session.offers.show_continuation("you")
    assert typist.play("<Right>").text == "thank "


@pytest.mark.parametrize(
    ("start", "script"), [("", ""), ("one\n  ", ""), ("a ‸b‸", ""), ("", "a<Esc>")]
)
def test_no_chip_is_highlighted_where_tab_would_not_take_it(field, start, script):
    typist = field(start).play(script)
    assert any(typist.chips)
    assert typist.session.candidates.best is None


@pytest.mark.parametrize(
    ("settings", "key"),
    [
        ({}, "Alt+6"),
        ({"chip_keys": ("F1", "F2", "F3")}, "Alt+6"),
        ({"chip_keys": ("F1", "F2", "F3", "F4", "F5", "shift + ctrl+J")}, "Ctrl+Shift+J"),
    ],
)
def test_the_sixth_chip_has_a_key(field, settings, key):
    typist = field("I want ", chips=6, **settings)
    word = typist.chips[5]
    typist.press(key.replace("Alt+", CHIP_KEYS[0][:-1]))
    assert typist.text == f"I want {word} "


@pytest.mark.parametrize("start", ["$‸2.31m", "$2‸.31m", "$2.‸31m", "$2.31‸m"])
def test_a_chip_leaves_a_number_whole(field, start):
    typist = field(f"it cost {start} today")
    word = typist.chips[0]
    assert typist.play(f"[{word}]").text == f"it cost $2.31m {word} today"


def test_text_that_was_forgotten_is_not_learned_when_undo_brings_it_back(field):
    typist = field().play("one" + "<Backspace>" * 3)
    typist.session.forget_typed_text()
    assert typist.play("<Undo>" * 3).text == "one"
    assert typist.typed_text() == ""
