"""The open documents, a tab for each. A single document shows no tab."""

import html
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QTabBar, QTabWidget

from foretype_desktop.documents.document import UNTITLED, OpenDocument
from foretype_desktop.documents.journal import Privacy
from foretype_desktop.page import Page
from foretype_desktop.widgets.messages import literal
from foretype_desktop.widgets.notices import close_button

RELABEL = 400  # milliseconds without a key; a tab that changed with each would catch the eye


class DocumentTabs(QTabWidget):
    """Holds the documents, and keeps their tabs' names right."""

    close_requested = Signal(OpenDocument)

    def __init__(self) -> None:
        super().__init__(documentMode=True, movable=True, tabBarAutoHide=True)
        self.setAccessibleName("Documents")
        self.tabBar().setAccessibleName("Open documents")
        self.tabBar().setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabBar().setExpanding(False)
        self.setElideMode(Qt.TextElideMode.ElideNone)
        self._documents: dict[object, OpenDocument] = {}  # by page
        self._soon = QTimer(self, singleShot=True, interval=RELABEL)
        self._soon.timeout.connect(self._label)

    @property
    def documents(self) -> list[OpenDocument]:
        """All of them, in the order of their tabs."""
        return [self._documents[self.widget(index)] for index in range(self.count())]

    @property
    def current(self) -> OpenDocument:
        """The one in front."""
        return self._documents[self.currentWidget()]

    def add(self, page: Page, privacy: Privacy) -> OpenDocument:
        """Make an untitled document of a page, and bring it to the front."""
        document = OpenDocument(page, self._free_name(), privacy)
        self._documents[page] = document
        index = self.addTab(page, document.name)
        cross = close_button("Close document", partial(self.close_requested.emit, document))
        cross.setParent(self.tabBar())
        cross.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabBar().setTabButton(index, QTabBar.ButtonPosition.RightSide, cross)
        document.changed.connect(self._label)
        document.beginning_changed.connect(self._label_soon)
        self.setCurrentIndex(index)
        self._label()
        return document

    def remove(self, document: OpenDocument) -> None:
        """Close a document, and delete its recovery file."""
        document.journal.close()
        self.removeTab(self.indexOf(document.page))
        del self._documents[document.page]
        document.page.release()
        document.page.deleteLater()

    def showing(self, path: Path) -> OpenDocument | None:
        """The document of a file, under whatever name it was opened."""
        for document in self.documents:
            with suppress(OSError):
                own = document.origin.path
                if own and (own == path or own.samefile(path)):
                    return document
        return None

    def step(self, places: int) -> None:
        """Bring the next document to the front, or the previous."""
        self.setCurrentIndex((self.currentIndex() + places) % self.count())

    def show_tabs(self, shown: bool) -> None:
        """Show the tabs whenever there are several, or never."""
        self.setTabBarAutoHide(shown)
        self.tabBar().setVisible(shown and self.count() > 1)

    def _free_name(self) -> str:
        taken = {document.name for document in self.documents}
        name, number = UNTITLED, 1
        while name in taken:
            number += 1
            name = f"{UNTITLED} {number}"
        return name

    def _label_soon(self) -> None:
        self._soon.start()

    def _label(self) -> None:
        for index, document in enumerate(self.documents):
            path = document.origin.path
            mark = " •" if document.unsaved else ""
            # A lone tab is hidden, and the very first key must not wait for its label.
            label = document.label if self.count() > 1 else document.name
            self.setTabText(index, literal(label) + mark)
            self.setTabToolTip(index, f"<nobr>{html.escape(str(path))}</nobr>" if path else "")
