"""The menu items that any editor has. Each feature adds its own."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu, QMessageBox

from foretype import __version__
from foretype.app.usage import Usage
from foretype.base.settings import Settings
from foretype_desktop.dialogs.getting_started import GettingStartedDialog
from foretype_desktop.dialogs.keys import KeysDialog
from foretype_desktop.dialogs.settings import SettingsDialog
from foretype_desktop.documents import opening, saving
from foretype_desktop.documents.recovery_prompt import offer_recovery
from foretype_desktop.export import print_document
from foretype_desktop.speech import Speech
from foretype_desktop.widgets.find import FindBar
from foretype_desktop.widgets.messages import literal, open_dialog
from foretype_desktop.workspace import Workspace

Key = QKeySequence.StandardKey


def fill_menus(window: Workspace, find_bar: FindBar, speech: Speech) -> None:
    """Add the items that belong to no other feature."""
    _file_menu(window)
    _edit_menu(window, find_bar, speech)
    _check_menu(window, speech)
    _view_menu(window)
    window.add_action("help", "&Getting Started", lambda: open_dialog(GettingStartedDialog(window)))
    window.add_action("help", "&Keys", lambda: open_dialog(KeysDialog(window)), "Ctrl+/")
    window.add_action("help", "&About Foretype", lambda: _about(window))


def _file_menu(window: Workspace) -> None:
    add, menu = partial(window.add_action, "file"), window.menus["file"]
    add("&New", window.new_document, Key.New)
    add("&Open…", lambda: opening.choose_and_open(window), Key.Open)
    window.add_submenu(menu, "Open &Recent", partial(_list_recent, window))
    add("Recover &Unsaved Text", lambda: _recover(window))
    menu.addSeparator()
    add("&Save", lambda: saving.save(window, window.document), Key.Save)
    add("Save &As…", lambda: saving.save_as(window, window.document), "Ctrl+Shift+S")
    menu.addSeparator()
    add("Export as &Word…", lambda: saving.export_as(window, ".docx"))
    add("Export as P&DF…", lambda: saving.export_as(window, ".pdf"))
    add("&Print…", lambda: print_document(window), Key.Print)
    menu.addSeparator()
    encoding = window.add_submenu(menu, "&Encoding")
    open_with = partial(opening.choose_and_open, window, name_encoding=True)
    window.add_action(encoding, "&Open with Encoding…", open_with)
    reopen = window.add_action(
        encoding, "&Reopen with Encoding…", lambda: opening.choose_encoding(window, window.document)
    )
    window.status.encoding.clicked.connect(reopen.trigger)
    menu.addSeparator()
    add("&Close", lambda: saving.close_document(window, window.document), "Ctrl+W")
    add("&Quit", window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)


def _edit_menu(window: Workspace, find_bar: FindBar, speech: Speech) -> None:
    add, menu = partial(window.add_action, "edit"), window.menus["edit"]
    add("&Undo", lambda: window.page.editor.undo(), Key.Undo)
    add("&Redo", lambda: window.page.editor.redo(), Key.Redo)
    menu.addSeparator()
    add("Cu&t", lambda: window.page.editor.cut(), Key.Cut)
    add("&Copy", lambda: window.page.editor.copy(), Key.Copy)
    add("Copy &Everything", lambda: window.copy_everything(clear=True), "Ctrl+Shift+C")
    add("&Paste", lambda: window.page.editor.paste(), Key.Paste)
    add("Select &All", lambda: window.page.editor.selectAll(), Key.SelectAll)
    menu.addSeparator()
    # Not Qt's standard keys: those include F3, which may be a chip's, and Command+H hides a window.
    add("&Find…", find_bar.open, "Ctrl+F")
    add("Find &Next", find_bar.find_next, "Ctrl+G")
    add("Find Pre&vious", lambda: find_bar.find_next(backwards=True), "Ctrl+Shift+G")
    replace_key = "Ctrl+Alt+F" if QGuiApplication.platformName() == "cocoa" else "Ctrl+H"
    add("Rep&lace…", lambda: find_bar.open(replacing=True), replace_key)
    menu.addSeparator()
    settings = add("&Settings…", lambda: open_dialog(SettingsDialog(window, speech)), "Ctrl+,")
    settings.setMenuRole(QAction.MenuRole.PreferencesRole)


def _check_menu(window: Workspace, speech: Speech) -> None:
    """These items follow those of the review."""
    add = partial(window.add_action, "check")
    add("Show Fi&xes for This Word", lambda: window.page.show_fixes(), "Shift+F7")
    add("Read Al&oud or Stop", speech.read_selection, "Ctrl+R")


def _view_menu(window: Workspace) -> None:
    add, menu = partial(window.add_action, "view"), window.menus["view"]
    zoom_in = add("&Bigger Text", lambda: window.zoom(1))
    zoom_in.setShortcuts([QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")])
    add("&Smaller Text", lambda: window.zoom(-1), "Ctrl+-")
    usual_size = partial(window.engine.change_settings, font_size=Settings.font_size)
    add("&Usual Size", usual_size, "Ctrl+0")
    menu.addSeparator()
    go_to = partial(window.add_action, window.add_submenu(menu, "&Go To"))
    go_to("&Next Document", lambda: window.tabs.step(1), Key.NextChild)
    previous = go_to("&Previous Document", lambda: window.tabs.step(-1), Key.PreviousChild)
    # Qt's own name for the key, which the menu would show, is "Ctrl+Shift+Backtab".
    names = (key.toString().replace("Backtab", "Tab") for key in previous.shortcuts())
    previous.setShortcuts([QKeySequence(name) for name in names])
    go_to("The &Chips or the Text", lambda: window.page.switch_focus(), "F6")
    go_to("The &Message Under the Text", window.notices.focus_next, "Shift+F6")
    menu.addSeparator()


def _list_recent(window: Workspace, menu: QMenu) -> None:
    for path in map(Path, Usage.load().recent):
        label = literal(f"{path.name}  —  {path.parent}")
        menu.addAction(label, partial(opening.open_file, window, path))
    if menu.isEmpty():
        menu.addAction("No recent files").setEnabled(False)
    else:
        menu.addSeparator()
        menu.addAction("&Clear This List", window.engine.user.history.clear_files)


def _recover(window: Workspace) -> None:
    if offer := offer_recovery(window):
        offer.setFocus()
    else:
        window.say("There is no unsaved text to recover.")


def _about(window: Workspace) -> None:
    QMessageBox.about(
        window,
        "About Foretype",
        f"<h3>Foretype {__version__}</h3>"
        "<p>A text editor that predicts your next word and corrects typos. "
        "What you type stays on this computer.</p>"
        "<p>MIT licence. Built with Qt for Python, under the LGPL. Icons by Lucide.</p>",
    )
