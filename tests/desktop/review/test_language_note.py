from PySide6.QtGui import QTextCursor


def test_the_status_bar_says_why_a_sentence_is_not_checked(qtbot, window):
    editor, label = window.page.editor, window.language_note.label
    editor.setPlainText("We had a good day.\nMerci pour votre lettre, et à bientôt.")
    editor.moveCursor(QTextCursor.MoveOperation.End)
    qtbot.waitUntil(label.isVisible)
    assert label.text() == "Not checked: this looks like French"
    editor.moveCursor(QTextCursor.MoveOperation.Start)
    qtbot.waitUntil(label.isHidden)
