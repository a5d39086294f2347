"""The list of keys: those of typing, and every menu's shortcuts."""

import html

from PySide6.QtWidgets import QTextBrowser

from foretype_desktop.access.compact import COPY_KEYS
from foretype_desktop.dialogs.dialog import Dialog
from foretype_desktop.page.keys import key_names
from foretype_desktop.workspace import Workspace


class KeysDialog(Dialog):
    """The list is made from the menus, so it cannot fall out of date."""

    def __init__(self, window: Workspace) -> None:
        super().__init__(window, "Keys")
        self.list = QTextBrowser()
        self.list.setAccessibleName("List of keys")
        self.list.document().setDocumentMargin(14)
        self.list.setHtml(_table(_groups(window), window.theme.accent))
        self.stack(self.list)
        self.resize(self.fontMetrics().averageCharWidth() * 90, window.height() * 9 // 10)


def _groups(window: Workspace) -> dict[str, list[tuple[str, str]]]:
    groups = {
        "Typing": [
            (key_names("Tab"), "Accept the highlighted suggestion"),
            (key_names(*window.settings.keys_of_chips), "Accept the suggestion in that place"),
            (key_names("Space", "Return"), "Make the correction that has a ✓"),
            (key_names("Esc"), "Leave the word as you typed it"),
            (key_names("Backspace"), "Undo the last correction"),
            (key_names("Return"), "In a list, start the next item"),
            (key_names("Right"), "Accept the grey text"),
            (key_names("Ctrl+Right"), "Accept one word of the grey text"),
        ]
    }
    for name, menu in window.menus.items():
        groups[menu.title().replace("&", "")] = [
            (key_names(action.shortcut()), action.iconText().removesuffix("…"))
            for action in window.menu_items(name)
            if not action.shortcut().isEmpty()
        ]
    groups["Compact window"] = [
        (key_names(*COPY_KEYS[:2]), "Copy the text, clear it and hide the window")
    ]
    return {title: rows for title, rows in groups.items() if rows}


def _table(groups: dict[str, list[tuple[str, str]]], colour: str) -> str:
    rows: list[str] = []
    for title, keys in groups.items():
        gap = 16 if rows else 0
        rows.append(
            f"<tr><th colspan=2 align=left style='color: {colour}; padding-top: {gap}px'>"
            f"{html.escape(title)}</th></tr>"
        )
        rows += [
            f"<tr><td style='padding-right: 24px; white-space: nowrap'><b>{html.escape(key)}</b>"
            f"</td><td>{html.escape(effect)}</td></tr>"
            for key, effect in keys
        ]
    return f"<table cellpadding=3>{''.join(rows)}</table>"
