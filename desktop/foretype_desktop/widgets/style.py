"""Dresses Qt's own widgets in a theme."""

from dataclasses import asdict
from string import Template

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

import foretype_resources
from foretype_desktop.widgets.theme import Theme

_SHEET = Template("""
QLabel[muted="true"], QStatusBar, QStatusBar QLabel { color: $muted; }
QMessageBox QLabel { padding: 8px 8px 12px 0; }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QToolTip { color: $text; background: $chip; border: 1px solid $outline; padding: 4px; }

QMenuBar { background: $window; padding: 3px 6px; }
QMenuBar::item { padding: 4px 10px; border-radius: 5px; background: transparent; }
QMenuBar::item:selected, QMenuBar::item:pressed { background: $accent; color: $on_accent; }
QMenu { background: $chip; border: 1px solid $outline; padding: 5px; }
QMenu::item { padding: 5px 22px 5px 14px; border-radius: 5px; }
QMenu::item:selected { background: $accent; color: $on_accent; }
QMenu::item:disabled { color: $outline; }
QMenu::separator { height: 1px; background: $border; margin: 5px 8px; }

QToolBar { background: $window; border: none; padding: 0 8px 3px; spacing: 4px; }
QToolBar QToolButton { border: 1px solid transparent; border-radius: 6px; padding: 3px 4px; }
QToolBar QToolButton:hover, QToolBar QToolButton:checked { background: $selection; }
QToolBar QToolButton:checked { border-color: $accent; }
QToolBar QToolButton#qt_toolbar_ext_button { padding: 0; }

QTabWidget::pane { border: none; }
QTabBar { qproperty-drawBase: 0; }
QTabBar::tab { color: $muted; padding: 7px 14px; border-bottom: 2px solid transparent; }
QTabBar::tab:hover { color: $text; }
QTabBar::tab:selected { color: $text; border-bottom-color: $accent; }
QTabBar::tab:selected:focus { background: $chip_best; }
DocumentTabs QTabBar::tab { padding: 3px 4px 3px 14px; }
DocumentTabs QTabBar::tab:selected { background: $page; }

QPushButton {
    background: $chip; border: 1px solid $outline; border-radius: 6px; padding: 5px 14px;
}
QPushButton:hover, QPushButton:pressed { background: $chip_best; }
QPushButton:focus { border: 2px solid $accent; padding: 4px 13px; outline: none; }
QPushButton:default { background: $accent; color: $on_accent; border-color: $accent; }
QPushButton:default:focus { border-color: $text; }
QPushButton:disabled { color: $outline; background: $window; border-color: $border; }
QToolButton[quiet="true"] {
    color: $muted; border: 2px solid transparent; border-radius: 6px; padding: 1px 4px;
}
QToolButton[quiet="true"]:hover { color: $text; background: $selection; }
QToolButton[quiet="true"]:focus { border-color: $accent; }
QToolButton[quiet="true"]::menu-indicator { image: none; }
QToolButton[tool="true"] {
    color: $text; background: $chip; border: 1px solid $outline; border-radius: 6px;
    padding: 2px 8px; margin: 2px 0;
}
QToolButton[tool="true"]:hover { border-color: $accent; }
QToolButton[tool="true"]:checked { background: $accent; color: $on_accent; border-color: $accent; }
QToolButton[tool="true"]:disabled { color: $outline; background: $window; border-color: $border; }
QToolButton#cross { font-size: 13pt; padding: 0 3px 2px; }

QLineEdit, QComboBox, QSpinBox {
    background: $chip; border: 1px solid $outline; border-radius: 6px; padding: 4px 6px;
}
QLineEdit:focus, QComboBox:focus, QSpinBox:focus { border: 2px solid $accent; padding: 3px 5px; }
QComboBox { combobox-popup: 0; }
QComboBox QAbstractItemView { background: $chip; border: 1px solid $outline; }
QComboBox::drop-down, QSpinBox::up-button, QSpinBox::down-button { border: none; width: 24px; }
QComboBox::down-arrow, QSpinBox::down-arrow { image: url("$marks/down.svg"); }
QSpinBox::up-arrow { image: url("$marks/up.svg"); }
QCheckBox { spacing: 8px; border: 2px solid transparent; border-radius: 6px; padding: 1px; }
QCheckBox:focus { border-color: $accent; outline: none; }
QCheckBox::indicator:unchecked, QListView::indicator:unchecked {
    width: 14px; height: 14px; background: $chip; border: 1px solid $outline; border-radius: 4px;
}
QCheckBox::indicator:checked, QListView::indicator:checked {
    width: 16px; height: 16px; image: url("$marks/tick.svg");
}

FindBar { background: $window; border-bottom: 1px solid $border; }
Notice { background: $chip_best; border-top: 1px solid $border; }

QHeaderView { background: $chip; }
QHeaderView::section {
    color: $muted; background: $chip; border: none; border-bottom: 1px solid $border;
    padding: 4px 6px;
}
QTableCornerButton::section { background: $chip; border: none; }
QMainWindow::separator, QSplitter::handle { background: $border; width: 1px; height: 1px; }
QFileDialog QSplitter::handle { background: transparent; width: 6px; }
QFileDialog #backButton { qproperty-icon: url("$marks/left.svg"); }
QFileDialog #forwardButton { qproperty-icon: url("$marks/right.svg"); }
QFileDialog #toParentButton { qproperty-icon: url("$marks/parent.svg"); }

QStatusBar::item { border: none; }
QStatusBar QLabel { padding: 3px 8px; }
QStatusBar QLabel#private { color: $accent; font-weight: 600; }
QStatusBar QProgressBar { background: $border; border: none; border-radius: 3px; }
QStatusBar QProgressBar::chunk { background: $accent; border-radius: 3px; }

QScrollBar { background: transparent; }
QScrollBar:vertical { width: 14px; }
QScrollBar:horizontal { height: 14px; }
QScrollBar::handle { background: $outline; border-radius: 3px; margin: 4px; }
QScrollBar::handle:hover { border-radius: 5px; margin: 2px; }
QScrollBar::handle:vertical { min-height: 40px; }
QScrollBar::handle:horizontal { min-width: 40px; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
""")

# With their padding and borders, these come to 44 pixels; in menus, which are long, to about 36.
_LARGE_TARGETS = """
QPushButton { min-height: 32px; }
QLineEdit, QComboBox, QSpinBox { min-height: 34px; }
QCheckBox { min-height: 30px; }
QToolButton#cross, QFileDialog QToolButton { min-width: 36px; min-height: 38px; }
QToolButton[tool="true"] { min-height: 36px; margin: 0; }
QToolBar QToolButton { min-height: 36px; }
QMenuBar::item { padding: 12px 14px; }
QMenuBar { padding: 0 6px; }
QMenu::item { padding-top: 9px; padding-bottom: 9px; }
QTabBar::tab { min-height: 28px; }
DocumentTabs QTabBar::tab { padding: 0 0 0 14px; }
QListView::item, QTreeView::item { min-height: 36px; }
QScrollBar:vertical { width: 24px; }
QScrollBar::handle:vertical { margin: 4px 9px; }
"""


def apply_theme(theme: Theme, large_targets: bool = False) -> None:
    """Give the whole application the theme's colours."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    sheet = _SHEET.substitute(asdict(theme), marks=(foretype_resources.FOLDER / "marks").as_posix())
    sheet += _LARGE_TARGETS * large_targets
    if application.styleSheet() == sheet:
        return
    application.setPalette(_palette(theme))
    application.setStyleSheet(sheet)


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.chip), QColor(theme.window))
    inks = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for colour, roles in (
        (theme.text, inks),
        (theme.muted, (role.PlaceholderText,)),
        (theme.chip, (role.Base, role.ToolTipBase)),
        (theme.window, (role.AlternateBase,)),
        (theme.accent, (role.Highlight, role.Accent, role.Link)),
        (theme.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in inks:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.outline))
    return palette
