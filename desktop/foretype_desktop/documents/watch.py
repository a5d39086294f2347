"""Notices about the front document's file: that it has changed or gone, or was read by a guess."""

from functools import partial

from PySide6.QtCore import QObject

from foretype_desktop.documents.document import OnDisk
from foretype_desktop.documents.opening import choose_encoding, confirm_encoding, reopen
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
        window, document = self._window, self._window.document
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
        name = f"“{document.name}”"
        match document.on_disk():
            case OnDisk.GONE:
                document.notice_loss()
                self._notice = window.notify(
                    f"{name} was moved or deleted. Save to keep this text."
                )
            case OnDisk.UNREACHABLE:
                self._notice = window.notify(f"{name} cannot be reached. Your text is still here.")
            case OnDisk.CHANGED:
                self._notice = window.notify(
                    f"{name} has been changed by another program.",
                    {"Reload": partial(reopen, window, document)},
                )


class GuessWatch(QObject):
    """While the front document's encoding is a guess, asks whether the text looks right."""

    def __init__(self, window: Workspace) -> None:
        super().__init__(window)
        self._window = window
        self._notice: Notice | None = None
        self._seen: object = None  # the document and its guess at the last look
        window.page_changed.connect(self._look)
        window.files_changed.connect(self._look)

    def _look(self) -> None:
        window, document = self._window, self._window.document
        seen = (document, document.guessed_line)
        if seen == self._seen:
            return
        self._seen = seen
        if self._notice:
            self._notice.dismiss()
        if document.guessed_line is None:
            return
        format_ = document.origin.format
        text = f"Foretype guessed that “{document.name}” is in {format_.encoding_name}. "
        if format_.stray_bytes:
            text += "Bytes that do not fit show as boxes, and are saved as they were. "
        self._notice = window.notify(
            f"{text}Does this look right?\n{document.guessed_line}",
            {
                "It Looks Right": partial(confirm_encoding, window, document),
                "Other Encodings…": partial(choose_encoding, window, document),
            },
        )
