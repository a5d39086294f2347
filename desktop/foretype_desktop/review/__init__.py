"""The review: it goes from finding to finding and offers the fixes, in a panel under the text."""

from PySide6.QtCore import QObject

from foretype_desktop.page import Page
from foretype_desktop.review.help import UnderlinesDialog
from foretype_desktop.review.keys import ADD, KEEP, NEXT, READ, SURE_FIXES
from foretype_desktop.review.reviewer import Reviewer
from foretype_desktop.speech import Speech
from foretype_desktop.workspace import Workspace


class Review(QObject):
    """Adds the menu items. The reviewer and its panel are built when they are first used."""

    def __init__(self, window: Workspace, speech: Speech) -> None:
        super().__init__(window)
        self._window, self._speech = window, speech
        self._reviewer: Reviewer | None = None
        add = window.add_action
        skip = add("check", "&Check, or Skip to the Next", lambda: self.reviewer.next(), NEXT)
        self._for_finding = [
            add("check", "&Keep as Written", lambda: self.reviewer.keep(), KEEP),
            add("check", "A&dd to My Words", lambda: self.reviewer.add(), ADD),
            add("check", "&Read the Choices Aloud", lambda: self.reviewer.read_aloud(), READ),
        ]
        for action in (skip, *self._for_finding):
            action.setAutoRepeat(False)  # a key that is held too long answers one finding
        add("check", "Apply All &Safe Fixes", lambda: self.reviewer.fix_sure(), SURE_FIXES)
        window.menus["check"].addSeparator()
        add("help", "&Underlines and the Review", self._explain)
        window.page_added.connect(self._follow)
        self._follow(window.page)
        self._enable(False)

    @property
    def reviewer(self) -> Reviewer:
        if self._reviewer is None:
            self._reviewer = Reviewer(self._window, self._speech)
            self._reviewer.has_finding.connect(self._enable)
        return self._reviewer

    def _follow(self, page: Page) -> None:
        page.review_wanted.connect(lambda: self.reviewer.next())

    def _enable(self, has_finding: bool) -> None:
        for action in self._for_finding:
            action.setEnabled(has_finding)

    def _explain(self) -> None:
        UnderlinesDialog(self._window).show()
