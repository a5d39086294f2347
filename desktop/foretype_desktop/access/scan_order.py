"""The order in which a switch's frame visits what is on the screen."""

from collections.abc import Iterable, Sequence
from functools import reduce

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QMenu, QWidget

from foretype_desktop.access.targets import Target, targets_in
from foretype_desktop.keyboard.board import Board
from foretype_desktop.keyboard.layout import SIDE_KEYS
from foretype_desktop.page.chip import ChipButton
from foretype_desktop.workspace import Workspace

# One place of the frame. The switch presses a single target, and opens a group of several.
Stop = Sequence[Target]


def surface(window: Workspace) -> QWidget:
    """The window that takes input now: an open menu or list, a dialog, or the editor's own."""
    return QApplication.activePopupWidget() or QApplication.activeModalWidget() or window


def stops(window: Workspace) -> list[Stop]:
    """What is wanted most comes first: the chips or a dialog's buttons, then the keys."""
    front = surface(window)
    if front is QApplication.activePopupWidget():
        return [[target] for target in _targets(front)]
    if front is not window:
        return _dialog_stops(front)
    page = window.page
    chips, others = _split(_targets(window), page.bar)
    rows = _rows(others)
    if page.bar.wanted:
        first: list[Stop] = [[chip] for chip in chips if not _is_empty_chip(chip)]
    else:  # a review stands in for the chips, under the text
        foot = page.editor.mapToGlobal(page.editor.rect().bottomLeft()).y()
        first = [row for row in rows if area_of(row).top() >= foot]
    beside = [each for each in window.findChildren(QDialog) if each.isVisible()]
    return [
        *first,
        *_key_stops(window),
        *(row for row in rows if row not in first),
        *(stop for dialog in beside for stop in _dialog_stops(dialog)),
    ]


def area_of(stop: Stop) -> QRect:
    """The part of the screen that holds all of a stop's targets."""
    return reduce(QRect.united, (target.on_screen for target in stop))


def _dialog_stops(dialog: QWidget) -> list[Stop]:
    buttons, others = _split(_targets(dialog), *dialog.findChildren(QDialogButtonBox))
    buttons.sort(key=lambda button: (button.on_screen.top(), button.on_screen.left()))
    return [*([button] for button in buttons), *_rows(others), *_key_stops(dialog)]


def _key_stops(window: QWidget) -> list[Stop]:
    """The rows of letters and of Space, then the column of side keys, and the digits last."""
    groups: list[Stop] = []
    for board in window.findChildren(Board):
        if board.window() is window and board.isVisible():
            side = [key for key in board.keys if key.cap.command in SIDE_KEYS]
            digits, *rows = ([key for key in row if key not in side] for row in board.key_rows)
            for keys in (*rows, side, digits):
                groups.append([target for key in keys for target in targets_in(key)])
    return groups


def _targets(window: QWidget) -> list[Target]:
    """All that can be pressed in a window, except for the keys."""
    # A menu's only children are its submenus, which are windows of their own.
    children = [] if isinstance(window, QMenu) else window.findChildren(QWidget)
    return [
        target
        for widget in (window, *children)
        if widget.isVisible()
        and widget.window() is window
        and not isinstance(widget.parent(), Board)
        for target in targets_in(widget)
    ]


def _split(targets: list[Target], *holders: QWidget) -> tuple[list[Target], list[Target]]:
    """The targets that lie in one of these widgets, and the others."""
    inside = [t for t in targets if any(holder.isAncestorOf(t.widget) for holder in holders)]
    return inside, [target for target in targets if target not in inside]


def _rows(targets: Iterable[Target]) -> list[Stop]:
    """Group the targets of each widget, such as a list, and then the widgets that share a line."""
    by_widget: dict[QWidget, list[Target]] = {}
    for target in targets:
        by_widget.setdefault(target.widget, []).append(target)
    lines: list[list[list[Target]]] = []
    for group in sorted(by_widget.values(), key=lambda group: area_of(group).center().y()):
        if lines and _share_a_line(area_of(lines[-1][0]), area_of(group)):
            lines[-1].append(group)
        else:
            lines.append([group])
    for line in lines:
        line.sort(key=lambda group: area_of(group).left())
    return [[target for group in line for target in group] for line in lines]


def _share_a_line(one: QRect, other: QRect) -> bool:
    apart = abs(one.center().y() - other.center().y())
    return apart < min(one.height(), other.height()) / 2


def _is_empty_chip(target: Target) -> bool:
    return isinstance(target.widget, ChipButton) and target.widget.chip is None
