"""What dwell or a switch can press: a button, an item of a menu or a list, a tab, a field."""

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
from shiboken6 import isValid

from foretype_desktop.page.editor import Editor
from foretype_desktop.widgets.theme import NO_DWELL, TARGET

ROW_STEP = 10  # pixels; less than the height of any row of a list


@dataclass(frozen=True)
class Target:
    """Two targets are equal if pressing them does the same."""

    widget: QWidget
    meaning: Hashable  # the word on a chip, the row of a list
    area: QRect = field(compare=False)  # in the widget
    press: Callable[[], object] = field(compare=False)
    is_spot: bool = False  # it has no edge of its own, and lies wherever the pointer stops
    repeats: bool = False  # it is often pressed several times running
    ancestors: list[QObject] = field(default_factory=list, init=False, compare=False)

    def __post_init__(self) -> None:
        # PySide forgets a part of one of Qt's own widgets once nothing refers to its parent.
        parent = self.widget.parent()
        while parent is not None:
            self.ancestors.append(parent)
            parent = parent.parent()

    @property
    def is_shown(self) -> bool:
        return isValid(self.widget) and self.widget.isVisible()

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
        label = widget.text() or widget.accessibleName()
        return Target(widget, label, whole, widget.click, repeats=widget.autoRepeat())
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
        return Target(number, upper, _half(number.rect(), first=upper), step, repeats=True)
    if isinstance(widget, QScrollBar) and widget.orientation() == Qt.Orientation.Vertical:
        return _page_turn(widget, widget, upper=at.y() < widget.height() // 2)
    is_field = isinstance(parent, QPlainTextEdit) and not isinstance(parent, Editor)
    if is_field or isinstance(widget, QLineEdit | QComboBox):
        return _clicked(widget, None, whole)
    return None


def targets_in(widget: QWidget) -> list[Target]:
    """All that is in view in a widget itself, leaving out its children."""
    found = (target_in(widget, widget.mapToGlobal(point)) for point in _places(widget))
    targets = list(dict.fromkeys(target for target in found if target))
    view = widget.parentWidget()
    if targets and isinstance(view, QAbstractItemView) and widget is view.viewport():
        bar = view.verticalScrollBar()
        if bar.maximum() and not bar.isVisible():  # a drop-down list scrolls only under a pointer
            targets += [_page_turn(bar, widget, upper) for upper in (True, False)]
    return targets


def _places(widget: QWidget) -> list[QPoint]:
    """A point in each part of a widget that may be a target of its own."""
    whole, parent = widget.rect(), widget.parentWidget()
    if isinstance(widget, QMenu | QMenuBar):
        areas = [widget.actionGeometry(action) for action in widget.actions()]
    elif isinstance(widget, QTabBar):
        areas = [widget.tabRect(index) for index in range(widget.count())]
    elif isinstance(parent, QAbstractItemView):
        return [QPoint(TARGET // 2, y) for y in range(0, whole.height(), ROW_STEP)]
    elif isinstance(parent, QAbstractSpinBox):
        return []  # the box itself gives its two halves
    else:
        areas = [_half(whole, first=True), _half(whole, first=False)]
    return [area.center() for area in areas if whole.contains(area.center())]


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


def _page_turn(bar: QScrollBar, shown_on: QWidget, upper: bool) -> Target:
    actions = QScrollBar.SliderAction
    turn = actions.SliderPageStepSub if upper else actions.SliderPageStepAdd
    area = _half(shown_on.rect(), upper)
    return Target(shown_on, upper, area, partial(bar.triggerAction, turn), repeats=True)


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
