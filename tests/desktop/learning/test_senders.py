from PySide6.QtCore import Qt

from foretype_desktop.dialogs.chooser import TextChooser
from foretype_desktop.dialogs.report import Report
from foretype_desktop.dialogs.senders import SendersDialog

CHAT = """12/03/2024, 09:10 - Sam & Co: The otter swam past.
12/03/2024, 09:11 - Jo: A heron flew by.
12/03/2024, 09:12 - Sam & Co: One badger dug.
"""


def test_only_the_chosen_senders_words_are_learned(qtbot, choose, shown, listed, tmp_path):
    (tmp_path / "chat.txt").write_text(CHAT)
    choose("Learn from My Writing…")
    chooser = shown(TextChooser)
    chooser.add([tmp_path / "chat.txt"])
    chooser.go.click()
    dialog = shown(SendersDialog)
    assert (dialog.list.item(0).text(), listed()) == ("Sam & Co (2 messages)", {})
    dialog.list.setCurrentRow(0, dialog.list.selectionModel().SelectionFlag.NoUpdate)
    qtbot.keyClick(dialog.list, Qt.Key.Key_Space)
    dialog.go.click()
    assert shown(Report).summary.text() == "Learned from 7 words in 1 file."
    assert {"otter", "badger", "heron"} & set(listed()) == {"otter", "badger"}
