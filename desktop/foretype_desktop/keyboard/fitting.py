"""Keeps a window on the screen, as dwell can neither move nor resize it."""

from PySide6.QtWidgets import QLayout, QWidget


def spare_height(window: QWidget) -> int:
    """How much of the screen's height is left when the window is as small as it can be."""
    return _most_height(window) - window.minimumSizeHint().height()


def fit_on_screen(window: QWidget) -> None:
    """Shorten the window and move it up, until its foot is on the screen."""
    if window.isMaximized() or window.isFullScreen():
        return
    room = window.screen().availableGeometry()
    window.resize(window.width(), min(window.height(), _most_height(window)))
    if (below := window.frameGeometry().bottom() - room.bottom()) > 0:
        window.move(window.x(), max(room.top(), window.y() - below))


def squeeze_onto_screen(dialog: QWidget) -> None:
    """Put a dialog's buttons on the screen, even if its other parts must then be cramped."""
    if spare_height(dialog) < 0 and (layout := dialog.layout()):
        layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        dialog.setMinimumHeight(_most_height(dialog))
    fit_on_screen(dialog)


def _most_height(window: QWidget) -> int:
    frame = window.frameGeometry().height() - window.height()
    return window.screen().availableGeometry().height() - frame
