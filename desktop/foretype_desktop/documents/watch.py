"""Tells the user, when they come back to a document, that its file has changed or gone."""

from functools import partial

from PySide6.QtCore import QObject

from foretype_desktop.documents.opening import reopen
from foretype_desktop.widgets.notices import Notice
from foretype_desktop.workspace import Workspace


class DiskWatch(QObject):
    """Looks at the front document's file whenever the window or the document comes forward."""

    def __init__(self, window: Workspace) -> None:
        super().__init__(window)
        self._window = window
        self._notice: Notice | None = None
        self._seen: object = None  # the document and its file's state at the last look
        window.activated.connect(self.look)
        window.page_changed.connect(self.look)
        window.text_kept.connect(self.look)

    def look(self) -> None:
        """Show the notice that fits, once for each change."""
        document = self._window.document
        try:
            status = document.origin.path.stat() if document.origin.path else None
        except OSError:
            status = None
        seen = (document, status and (status.st_mtime_ns, status.st_size))
        if seen == self._seen:
            return
        self._seen = seen
        if self._notice:
            self._notice.dismiss()
        if document.notice_deletion():
            self._notice = self._window.notify(
                f"“{document.name}” was moved or deleted. Save to keep this text."
            )
        elif document.changed_on_disk():
            self._notice = self._window.notify(
                f"“{document.name}” has been changed by another program.",
                {"Reload": partial(reopen, self._window, document)},
            )
