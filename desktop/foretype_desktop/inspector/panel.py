"""The inspector's dock, which follows the caret only while it can be seen."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QDockWidget, QHBoxLayout, QSplitter, QWidget

from foretype.base.suggestion import Suggestion
from foretype_desktop.inspector.cloud import Cloud
from foretype_desktop.inspector.table import Table, one_line
from foretype_desktop.page import Page
from foretype_desktop.widgets.messages import plain_label
from foretype_desktop.widgets.notices import close_button
from foretype_desktop.workspace import Workspace

CANDIDATES = 25
PAUSE_MS = 30  # lets the chips be painted first, and makes one refresh of a held key's repeats


class Panel(QDockWidget):
    """The table above the cloud. A word chosen in either is inserted as a chip would be."""

    def __init__(self, window: Workspace) -> None:
        super().__init__("Inspector", window)
        self.setObjectName("inspector")
        self.setAccessibleName("Inspector")
        self.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetClosable)
        self._window = window
        self._page: Page | None = None  # the page being followed; None while hidden
        self._candidates: list[Suggestion] = []
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._refresh)

        self.table, self.cloud = Table(), Cloud()
        self.table.chosen.connect(self._take)
        self.cloud.chosen.connect(self._take)
        splitter = QSplitter(Qt.Orientation.Vertical)
        splitter.addWidget(self.table)
        splitter.addWidget(self.cloud)
        splitter.setStretchFactor(0, 1)
        self.setWidget(splitter)
        self.setTitleBarWidget(self._title())
        window.page_changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def hideEvent(self, event: QHideEvent) -> None:
        self._let_go()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._window.page.setFocus()
        else:
            super().keyPressEvent(event)

    def _title(self) -> QWidget:
        """Qt's own title bar takes no notice of the theme."""
        title = QWidget()
        row = QHBoxLayout(title)
        row.setContentsMargins(8, 3, 4, 3)
        row.addWidget(plain_label("Likely words here"), 1)
        row.addWidget(close_button("Close the inspector", self.close))
        return title

    def _follow(self) -> None:
        self._let_go()
        if self.isVisible():
            self._page = self._window.page
            self._page.offered.connect(self._pause.start)
            self._refresh()

    def _let_go(self) -> None:
        if self._page is not None:
            self._page.offered.disconnect(self._pause.start)
            self._page = None
        self._pause.stop()

    def _refresh(self) -> None:
        self._candidates = self._window.page.session.offers.suggestions(CANDIDATES)
        self.table.show_candidates(self._candidates)
        self.cloud.chips = self._window.settings.chips
        self.cloud.show_words([(one_line(each.text), each.score) for each in self._candidates])

    def _take(self, index: int) -> None:
        if not self._pause.isActive():  # else the candidates were meant for an earlier caret
            self._window.page.session.take_suggestion(self._candidates[index])
        self._window.page.setFocus()
