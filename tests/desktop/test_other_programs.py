"""The settings dialog's Elsewhere tab."""

import sys

import pytest
from PySide6.QtWidgets import QAbstractButton, QLabel

from foretype_desktop.dialogs.settings import SettingsDialog


@pytest.mark.skipif(sys.platform == "win32", reason="It would change the real registry")
def test_the_dialog_grows_to_show_every_step_that_is_left(window, monkeypatch, tmp_path, qtbot):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    dialog = SettingsDialog(window, window.speech)
    dialog.tabs.setCurrentIndex(dialog.tabs.count() - 1)
    dialog.show()
    dialog.findChild(QAbstractButton, "browser").click()
    [steps] = [label for label in dialog.findChildren(QLabel) if "Load unpacked" in label.text()]
    qtbot.waitUntil(lambda: steps.height() >= steps.heightForWidth(steps.width()))
    dialog.close()
