"""The manual's first page, which ships with the editor so that it needs no network."""

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QTextBrowser

import foretype_resources
from foretype_desktop.dialogs.dialog import Dialog
from foretype_desktop.page.column import page_font
from foretype_desktop.workspace import Workspace

PAGE = foretype_resources.FOLDER / "help" / "getting-started.md"
WIDTH = 760  # pixels; the pictures fit in it


class GettingStartedDialog(Dialog):
    """Shows the page in the reader's own font."""

    def __init__(self, window: Workspace) -> None:
        super().__init__(window, "Getting Started")
        self.page = QTextBrowser()
        self.page.setAccessibleName("Getting Started")
        self.page.setFont(page_font(window.settings))
        self.page.document().setDocumentMargin(20)
        self.page.setSource(QUrl.fromLocalFile(PAGE))
        self.stack(self.page)
        self.resize(WIDTH, window.height() * 9 // 10)
