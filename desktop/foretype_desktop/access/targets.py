"""What dwell can press: a button, an item of a menu or a list, a tab, a field."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QMenu,
    QMenuBar,
    QPlainTextEdit,
    QScrollBar,
    QTabBar,
    QWidget,
)

from foretype_desktop.page.editor import Editor
from foretype_desktop.widgets.theme import NO_DWELL, TARGET


@dataclass(frozen=True)
class Target:
    """Two targets are equal if pressing them does the same."""

    widget: QWidget
    meaning: Hashable  # the word on a chip, the row of a list
    area: QRect = field(compare=False)  # in the widget
    press: Callable[[], object] = field(compare=False)
    is_spot: bool = False  # it has no edge of its own, and lies wherever the pointer stops
    ancestors: list[QObject] = field(default_factory=list, init=False, compare=False)

    def __post_init__(self) -> None:
        # PySide forgets a part of one of Qt's own widgets once nothing refers to its parent.
        parent = self.widget.parent()
        while parent is not None:
            self.ancestors.append(parent)
            parent = parent.parent()

    @property
    def on_screen(self) -> QRect:
        return QRect(self.widget.mapToGlobal(self.area.topLeft()), self.area.size())


def target_in(widget: QWidget, point: QPoint) -> Target | None:
    """What is at a point of the screen, in the innermost widget there.

    The document's text is no target, so that the eyes can read it and the pointer can rest in it.
    """
    if not widget.isEnabled() or widget.property(NO_DWELL):
        return None
    parent, at, whole = widget.parentWidget(), widget.mapFromGlobal(point), widget.rect()
    if isinstance(widget, QAbstractButton):
        return Target(widget, widget.text() or widget.accessibleName(), whole, widget.click)
    if isinstance(widget, QMenu | QMenuBar):
        action = widget.actionAt(at)
        if action is None or action.isSeparator() or not action.isEnabled():
            return None
        return _clicked(widget, action, widget.actionGeometry(action))
    if isinstance(widget, QTabBar):
        index = widget.tabAt(at)
        return _clicked(widget, index, widget.tabRect(index)) if index >= 0 else None
    if isinstance(parent, QAbstractItemView) and widget is parent.viewport():
        return _item(parent, at)
    number = parent if isinstance(widget, QLineEdit) else widget
    if isinstance(number, QAbstractSpinBox):
        upper = number.mapFromGlobal(point).y() < number.height() // 2
        step = number.stepUp if upper else number.stepDown
        return Target(number, upper, _half(number.rect(), first=upper), step)
    if isinstance(widget, QScrollBar) and widget.orientation() == Qt.Orientation.Vertical:
        upper = at.y() < widget.height() // 2
        actions = QScrollBar.SliderAction
        turn = actions.SliderPageStepSub if upper else actions.SliderPageStepAdd
        return Target(widget, upper, _half(whole, upper), partial(widget.triggerAction, turn))
    is_field = isinstance(parent, QPlainTextEdit) and not isinstance(parent, Editor)
    if is_field or isinstance(widget, QLineEdit | QComboBox):
        return _clicked(widget, None, whole)
    return None


def spot(widget: QWidget, point: QPoint, press: Callable[[], object]) -> Target:
    """A target round a point of the screen."""
    area = QRect(0, 0, TARGET, TARGET)
    area.moveCenter(widget.mapFromGlobal(point))
    return Target(widget, point.toTuple(), area, press, is_spot=True)


def _item(view: QAbstractItemView, at: QPoint) -> Target | None:
    index, viewport = view.indexAt(at), view.viewport()
    if not index.isValid():
        return None
    area = view.visualRect(index).intersected(viewport.rect())
    meaning = index.row(), index.column(), str(index.data())
    is_folder = view.window().inherits("QFileDialog") and index.model().hasChildren(index)
    if is_folder:
        return Target(viewport, meaning, area, partial(view.activated.emit, index))
    return _clicked(viewport, meaning, area)


def _half(area: QRect, first: bool) -> QRect:
    middle = area.height() // 2
    return (
        area.adjusted(0, 0, 0, middle - area.height()) if first else area.adjusted(0, middle, 0, 0)
    )


def _clicked(widget: QWidget, meaning: Hashable, area: QRect) -> Target:
    return Target(widget, meaning, area, partial(_click, widget, area.center()))


def _click(widget: QWidget, at: QPoint) -> None:
    """Click as the system would, so that menus, lists and the focus all behave as usual."""
    window, left = widget.window(), Qt.MouseButton.LeftButton
    points = QPointF(widget.mapTo(window, at)), QPointF(widget.mapToGlobal(at))
    for kind, held in (
        (QEvent.Type.MouseButtonPress, left),
        (QEvent.Type.MouseButtonRelease, Qt.MouseButton.NoButton),
    ):
        event = QMouseEvent(kind, *points, left, held, Qt.KeyboardModifier.NoModifier)
        QApplication.postEvent(window.windowHandle(), event)
