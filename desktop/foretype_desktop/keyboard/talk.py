"""The Speak, Repeat and Clear keys, for someone who talks by typing."""

from PySide6.QtGui import QTextCursor

from foretype.session.sentences import sentences
from foretype.text.language import Language
from foretype_desktop.page.editor import Editor
from foretype_desktop.page.positions import units
from foretype_desktop.speech import Speech
from foretype_desktop.workspace import Workspace


class Talk:
    """Remembers what was said last, so that it can be repeated after the page is cleared."""

    def __init__(self, window: Workspace, speech: Speech) -> None:
        self._window, self._speech = window, speech
        self._said = ""

    def speak(self) -> None:
        """Say the selection, or else the last sentence. What was typed of it may be learned."""
        editor = self._window.page.editor
        start, end = editor.field.selection()
        if start == end:
            start, end = last_sentence(editor, editor.session.language)
        if text := editor.field.read(start, end).strip():
            self._said = text
            self._speech.say(text)
            editor.session.learn(start, end)
        else:
            self._window.say("There is nothing to say yet.")

    def repeat(self) -> None:
        if self._said:
            self._speech.say(self._said)
        else:
            self._window.say("Nothing has been said yet.")

    def clear(self) -> None:
        """Give the user an empty page. A file is never emptied: it stays open in its own tab."""
        window, document = self._window, self._window.document
        if document.text.isEmpty():
            return
        if document.origin.path:
            window.new_document()
            window.say(f"This is a new page. “{document.name}” is still open.")
            return
        cursor = QTextCursor(document.text)
        cursor.beginEditBlock()  # so that undo does not join it to deletions before it
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.removeSelectedText()
        cursor.endEditBlock()
        window.say("Cleared. Undo brings the text back.")


def last_sentence(editor: Editor, language: Language) -> tuple[int, int]:
    """The range of the last sentence that begins before the cursor, in any paragraph."""
    caret = editor.textCursor().position()
    block = editor.textCursor().block()
    while block.isValid():
        start, found = block.position(), None
        for sentence in sentences(language, block.text()):
            indent = len(sentence) - len(sentence.lstrip())
            if start + indent < caret and any(map(str.isalnum, sentence)):
                found = start, start + units(sentence)
            start += units(sentence)
        if found:
            return found
        block = block.previous()
    return caret, caret
