import pytest
from PySide6.QtGui import QTextCursor


def test_the_status_bar_says_why_a_sentence_is_not_checked(qtbot, window):
    editor, label = window.page.editor, window.language_note.label
    editor.setPlainText("We had a good day.\nMerci pour votre lettre, et à bientôt.")
    editor.moveCursor(QTextCursor.MoveOperation.End)
    qtbot.waitUntil(label.isVisible)
    assert label.text() == "Not checked: this looks like French"
    editor.moveCursor(QTextCursor.MoveOperation.Start)
    qtbot.waitUntil(label.isHidden)


@pytest.mark.parametrize("is_tip", [True, False])
def test_the_offer_of_a_language_goes_before_a_tip_but_not_a_warning(window, is_tip):
    earlier = window.notify("An earlier notice.", can_wait=is_tip)
    window.page.editor.setPlainText("Merci pour votre lettre, et à bientôt.")
    window.language_note.update()
    showing = window.notices.showing
    (offer,) = [notice for notice in showing if "Turn On French" in notice.buttons]
    assert (showing.index(offer) < showing.index(earlier)) == is_tip
