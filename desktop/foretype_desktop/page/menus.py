"""The menus of a word in the text, and of a chip."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QPoint, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from foretype import Finding
from foretype.base.spans import Span, touching
from foretype.session import Edit
from foretype.session.surrounding import AFTER
from foretype.text.tokens import key_of
from foretype_desktop.page.chip import ChipButton
from foretype_desktop.page.editor import Editor
from foretype_desktop.page.findings import Findings
from foretype_desktop.widgets.messages import literal

LABEL = 40  # characters of the user's text in a menu item

Standard = QKeySequence.StandardKey


class Menus(QObject):
    """Builds each menu when it is asked for."""

    never_suggest = Signal(str)
    add_word = Signal(str, int)
    review_wanted = Signal()

    def __init__(self, editor: Editor, findings: Findings) -> None:
        super().__init__(editor)
        self._editor = editor
        self._findings = findings

    def for_text(self, point: QPoint, position: int) -> None:
        """Show the editing commands, after the fixes if the word at a position is underlined."""
        editor, menu = self._editor, self._menu()
        if word := self._marked_at(position):
            self._add_fixes(menu, word)
        _add(menu, "Re&view the underlines", self.review_wanted.emit, "F7")
        menu.addSeparator()
        document, selected = editor.document(), editor.textCursor().hasSelection()
        _add(menu, "&Undo", editor.undo, Standard.Undo).setEnabled(document.isUndoAvailable())
        _add(menu, "&Redo", editor.redo, Standard.Redo).setEnabled(document.isRedoAvailable())
        menu.addSeparator()
        _add(menu, "Cu&t", editor.cut, Standard.Cut).setEnabled(selected)
        _add(menu, "&Copy", editor.copy, Standard.Copy).setEnabled(selected)
        _add(menu, "&Paste", editor.paste, Standard.Paste).setEnabled(editor.canPaste())
        _add(menu, "&Select all", editor.selectAll, Standard.SelectAll)
        menu.popup(point)

    def for_word(self) -> bool:
        """Show the fixes of the word at the caret, doubtful or not. False if there is no word."""
        editor, around = self._editor, self._editor.session.surrounding
        word_at = self._findings.proofreading.word_at
        word = self._marked_at(around.caret) or word_at(around.caret)
        if word is None and around.before.endswith(" "):  # the word just finished
            word = self._marked_at(around.caret - 1) or word_at(around.caret - 1)
        if word is None:
            return False
        menu = self._menu()
        self._add_fixes(menu, word)
        _add(menu, "Re&view the underlines", self.review_wanted.emit, "F7")
        menu.popup(editor.viewport().mapToGlobal(editor.cursorRect().bottomLeft()))
        menu.setActiveAction(next(action for action in menu.actions() if action.isEnabled()))
        return True

    def for_chip(self, button: ChipButton, point: QPoint) -> None:
        """Show what can be done about a chip's word."""
        if chip := button.chip:
            menu = self._menu()
            forget = partial(self.never_suggest.emit, chip.text)
            _add(menu, f"&Never suggest “{_label(chip.text)}”", forget)
            menu.popup(button.mapToGlobal(point))

    def _menu(self) -> QMenu:
        menu = self._editor.new_menu()
        self._editor.changed.connect(menu.close)  # its items hold positions
        return menu

    def _marked_at(self, position: int) -> Finding | Span | None:
        """The finding at a position, or else the word if it was corrected or kept as typed."""
        session = self._editor.session
        marks = list(touching(session.marks, position, position))
        word = session.proofreading.word_at(position)
        if word and key_of(self._editor.field.read(word.start, word.end)) in session.ignored:
            marks.append(word)
        return self._findings.finding_at(position) or next(iter(marks), None)

    def _add_fixes(self, menu: QMenu, word: Finding | Span) -> None:
        if isinstance(word, Finding):
            self._add_finding(menu, word)
        else:
            self._add_alternatives(menu, word)

    def _add_finding(self, menu: QMenu, finding: Finding) -> None:
        findings, written = self._findings, self._findings.text_of(finding)
        menu.addAction(literal(findings.explanation(finding))).setEnabled(False)
        for text, example in zip(finding.suggestions, findings.examples(finding), strict=False):
            phrase = _label(findings.phrase(finding, text))
            label = f"{phrase}\t{literal(example)}" if example else phrase
            _add(menu, label, partial(findings.fix, finding, text))
        menu.addSeparator()
        _add(menu, "&Keep", partial(findings.keep, finding))
        if findings.is_unknown_word(finding):
            _add(menu, "&Add to my words", partial(self.add_word.emit, written, finding.start))

    def _add_alternatives(self, menu: QMenu, span: Span) -> None:
        session, read = self._editor.session, self._editor.field.read
        word = read(span.start, span.end)
        before, after = read(span.start - AFTER, span.start), read(span.end, span.end + AFTER)
        corrected = span in session.marks
        if corrected:
            _add(menu, f"&Back to “{_label(span.note)}”", partial(session.restore, span))
        fixes = session.offers.alternatives(
            before, span.note if corrected else word, after, span.start
        )
        for text in (fix.text for fix in fixes if fix.text != word):
            _add(menu, _label(text), partial(session.replace, [Edit(span.start, span.end, text)]))
        if menu.isEmpty():
            menu.addAction("No suggestions").setEnabled(False)
        menu.addSeparator()
        if corrected:
            _add(menu, "&Keep", partial(session.unmark, span))
        else:
            _add(menu, "&Keep", partial(session.ignore, word))
            _add(menu, "&Add to my words", partial(self.add_word.emit, word, span.start))


def _add(
    menu: QMenu, text: str, slot: Callable[[], object], key: str | Standard | None = None
) -> QAction:
    action = menu.addAction(text)
    if key is not None:
        action.setShortcut(QKeySequence(key))
    action.triggered.connect(lambda: slot())
    return action


def _label(text: str) -> str:
    """The user's text as a menu item shows it: on one line, short, with "&" meaning itself."""
    line = " ".join(text.split())
    return literal(line if len(line) <= LABEL else line[: LABEL - 1] + "…")
