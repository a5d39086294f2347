import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import Qt

from foretype.app.usage import Usage
from foretype.base.paths import data_folder
from foretype_desktop.documents import journal
from foretype_desktop.documents.document import OnDisk
from foretype_desktop.documents.opening import open_file
from foretype_desktop.documents.recovery import RecoveryFile
from foretype_desktop.documents.recovery_prompt import offer_recovery

FORMAT_1 = Path(__file__).parents[2] / "formats" / "document-1.recovery"

# A whole editor that types, says so two seconds later, and is then killed.
TYPIST = """
import sys
from pathlib import Path
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from foretype_desktop.launch import start
application = QApplication([])
window = start([], Path(sys.argv[1]))
QTest.keyClicks(window.page.editor, "12 345")
for _ in range(200):
    QTest.qWait(10)
window.document.journal.wait()  # for a write that has begun, on a busy machine
print("typed", flush=True)
application.exec()
"""


def stored():
    return sorted((data_folder() / "recovery").glob("*.recovery"))


def settle(window):
    for document in window.tabs.documents:
        document.journal.flush()
        document.journal.wait()


def crash(window):
    """Leave the recovery files as a killed process does: written, and no longer locked."""
    settle(window)
    for document in window.tabs.documents:
        document.journal.file.release()


def restore(window):
    offer_recovery(window).buttons["Restore"].click()
    return window.document


def plant(data):
    (data_folder() / "recovery").mkdir(exist_ok=True)
    (data_folder() / "recovery" / "planted.recovery").write_bytes(data)


def test_text_survives_a_real_kill(window, tiny_model, choose, answer):
    command = [sys.executable, "-c", TYPIST, str(tiny_model)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as editor:
        try:
            assert editor.stdout.readline() == "typed\n"
            assert offer_recovery(window) is None  # it is the running copy's
            answer("Erase")
            choose("Erase Everything…")
        finally:
            editor.kill()
    assert restore(window).lines().text == "12 345"
    assert window.document.unsaved


@pytest.mark.parametrize("seed", range(6))
def test_any_editing_is_recovered_to_the_byte(qtbot, window, make_window, tmp_path, seed):
    path = tmp_path / "mixed.txt"
    path.write_bytes("\ufeffone 🎉\r\ntwo\n\nthree\r\n\rfour\xa0\r\n".encode("utf_16_le"))
    open_file(window, path)
    editor, chance = window.page.editor, random.Random(seed)
    keys = [
        Qt.Key[f"Key_{name}"] for name in ["Return", "Backspace", "Delete", "Space", "Tab", "T"]
    ]
    moves = [Qt.Key[f"Key_{name}"] for name in ["Left", "Right", "Up", "Down"]]
    steps = [
        lambda: qtbot.keyClick(editor, chance.choice(keys + moves)),
        lambda: qtbot.keyClick(editor, chance.choice(moves), Qt.KeyboardModifier.ShiftModifier),
        lambda: editor.insertPlainText("é🎉\nteh"),
        editor.undo,
        editor.redo,
        editor.selectAll,
        window.document.journal.flush,
    ]
    for step in chance.choices(steps, [20, 6, 3, 5, 2, 0.3, 3], k=120):
        step()
    editor.insertPlainText("!")
    crash(window)
    restored = restore(make_window())
    assert restored.lines() == window.document.lines()
    assert restored.origin == window.document.origin


def test_a_long_journal_is_replaced_by_a_snapshot(qtbot, window, make_window, monkeypatch):
    monkeypatch.setattr(journal, "MAX_CHANGES", 5)
    qtbot.keyClicks(window.page.editor, "123456789")
    crash(window)
    assert len(window.document.journal.file.read().changes) == 1
    assert restore(make_window()).lines().text == "123456789"


def test_format_1_opens_and_a_torn_edit_is_left_out(window):
    plant(FORMAT_1.read_bytes() + b"[0, 0, 9, []]\nhalf")
    document = restore(window)
    assert document.origin.format.encode(document.lines()) == b"Dear Zo\xeb,\r\nhello\nthere"
    assert document.name == "letter.txt"


def test_a_newer_file_is_left_untouched(window):
    plant(FORMAT_1.read_bytes().replace(b'"format": 1', b'"format": 2'))
    assert offer_recovery(window) is None
    assert len(stored()) == 1


def test_a_damaged_file_is_reported_and_kept(window, answer):
    plant(FORMAT_1.read_bytes().splitlines(keepends=True)[0])
    answer("OK")
    assert restore(window).blank
    assert "damaged" in answer.seen[0]
    assert len(stored()) == 1


def test_the_file_is_private_and_goes_on_saving(qtbot, window, choose, answer, tmp_path):
    qtbot.keyClicks(window.page.editor, "secret")
    qtbot.waitUntil(lambda: len(stored()) == 1, timeout=2000)
    assert os.name != "posix" or stored()[0].stat().st_mode & 0o077 == 0
    answer(tmp_path / "saved.txt")
    choose("Save")
    assert list((data_folder() / "recovery").iterdir()) == []


def test_only_an_explicit_discard_removes_offered_text(window, make_window, answer):
    plant(FORMAT_1.read_bytes())
    offer_recovery(window).dismiss()
    window.close()
    later = make_window()
    answer("Cancel")
    offer_recovery(later).buttons["Discard…"].click()
    assert len(stored()) == 1
    answer("Discard")
    offer_recovery(later).buttons["Discard…"].click()
    assert stored() == []


def test_of_two_copies_only_one_gets_the_text(window, make_window, answer):
    plant(FORMAT_1.read_bytes())
    other = make_window()
    late = offer_recovery(other)
    assert not restore(window).blank
    answer("Discard")
    late.buttons["Discard…"].click()
    assert len(stored()) == 1


def test_restored_text_takes_its_files_tab_and_minds_the_disk(
    qtbot, window, make_window, answer, tmp_path
):
    path = tmp_path / "letter.txt"
    path.write_text("old")
    open_file(window, path)
    qtbot.keyClicks(window.page.editor, "1")
    crash(window)
    path.write_text("changed since")
    later = make_window()
    open_file(later, path)
    assert restore(later).lines().text == "1old"
    assert later.tabs.count() == 1
    assert later.document.on_disk() is OnDisk.CHANGED


def test_private_mode_stores_nothing(qtbot, window, tmp_path):
    qtbot.keyClicks(window.page.editor, "1")
    settle(window)
    window.engine.change_settings(private=True)
    assert window.status.private.isVisible()
    qtbot.keyClicks(window.page.editor, "2")
    (tmp_path / "diary.txt").touch()
    open_file(window, tmp_path / "diary.txt")
    window.page.editor.insertPlainText("deleted in private")
    window.page.editor.undo()
    window.page.editor.insertPlainText("3")
    window.page.session.keys_saved.emit(5)
    settle(window)
    assert stored() == []
    window.engine.change_settings(private=False)
    assert stored() == []
    window.engine.user.history.store_keys()
    assert Usage.load() == Usage()


def test_erasing_keeps_only_the_text_now_open(window, choose, answer):
    plant(FORMAT_1.read_bytes())
    shutil.copy(FORMAT_1.with_name("history-1.json"), Usage.path())
    assert Usage.load() == Usage(("/letters/june.txt", "/letters/may.txt"), 1234)
    window.page.editor.insertPlainText("deleted")
    window.page.editor.undo()
    window.page.editor.insertPlainText("present")
    settle(window)
    answer("Erase")
    choose("Erase Everything…")
    (left,) = [path.read_bytes() for path in stored()]
    assert b"present" in left
    assert b"deleted" not in left
    assert not Usage.path().exists()


def test_the_user_hears_when_recovery_cannot_be_written(qtbot, window):
    (data_folder() / "recovery").write_text("a file is in the folder's way")
    qtbot.keyClicks(window.page.editor, "1")
    settle(window)
    qtbot.waitUntil(lambda: len(window.notices.showing) == 1)
    (data_folder() / "recovery").unlink()
    qtbot.keyClicks(window.page.editor, "2")
    settle(window)
    assert len(stored()) == 1


def test_a_crash_just_after_a_save_is_no_conflict(qtbot, window, make_window, tmp_path):
    path = tmp_path / "letter.txt"
    path.write_text("old")
    open_file(window, path)
    qtbot.keyClicks(window.page.editor, "1")
    crash(window)
    path.write_text("1old")
    document = restore(make_window())
    assert document.lines().text == "1old"
    assert document.on_disk() is OnDisk.SAME
    assert not (document.unsaved or stored())


def test_deleted_text_leaves_the_file_after_a_pause(qtbot, make_window, monkeypatch):
    assert journal.IDLE < 60_000
    monkeypatch.setattr(journal, "IDLE", 300)
    window = make_window()
    window.page.editor.insertPlainText("keep regret")
    settle(window)
    window.page.editor.select(4, 11)
    qtbot.keyClick(window.page.editor, Qt.Key.Key_Delete)
    qtbot.waitUntil(lambda: b"regret" not in stored()[0].read_bytes())
    assert b"keep" in stored()[0].read_bytes()


HEADER = FORMAT_1.read_bytes().splitlines(keepends=True)[0]
EDITS = b"[0, 0, 8, []]\none two \n[8, 8, 6, []]\nthree \n[14, 14, 4, []]\nfour\n"


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (HEADER[:20] + b"\n" + EDITS, "one two three four"),
        (b"\0" * len(HEADER) + EDITS, "one two three four"),
        (HEADER + EDITS.replace(b"[8, 8", b"\0\0\0\0\0"), "one two three four"),
        (HEADER + EDITS.replace(b"three", b"th\xffee"), "one two four"),
        (HEADER + EDITS.replace(b"one", b"\0\0\0"), "two three four"),
        (HEADER + EDITS[:18], "one"),
    ],
    ids=["header", "zeroed header", "edit", "byte", "zeroed text", "cut short"],
)
def test_a_partly_damaged_file_gives_back_what_it_can_and_says_so(window, data, words):
    plant(data)
    document = restore(window)
    assert set(words.split()) <= set(re.findall(r"\w+", document.lines().text))
    assert (document.unsaved, document.origin.path) == (True, None)
    assert "damaged" in window.notices.showing[0].label.text()


@pytest.mark.parametrize("seed", range(30))
def test_random_damage_stops_no_restoring(seed):
    chance, data = random.Random(seed), bytearray(HEADER + EDITS)
    for _ in range(3):
        data[chance.randrange(len(data))] = chance.choice(b'\0\xff\n9"[x')
    plant(data)
    assert RecoveryFile("planted").read().changes
