"""What the review does: its states, its keys, and what it shows and says in each."""

from collections import Counter
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QTextCursor

from foretype import Finding
from foretype.session import chip_slot
from foretype_desktop.page import keys, positions
from foretype_desktop.page.column import page_font
from foretype_desktop.review import wording
from foretype_desktop.review.keys import ADD, KEEP, NEXT, READ, SURE_FIXES
from foretype_desktop.review.panel import FIXES, Actions, Option, Panel
from foretype_desktop.review.sure_fixes import SureFixes
from foretype_desktop.review.walk import Walk
from foretype_desktop.speech import Speech
from foretype_desktop.workspace import Workspace

PATIENCE = 400  # milliseconds; a shorter wait for the next finding shows nothing, to keep calm
CLOSE = "Close (Esc)"

T = TypeVar("T")

_STEPS = {
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_Down: 1,
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Up: -1,
    Qt.Key.Key_Backtab: -1,
}


class State(Enum):
    CLOSED = auto()
    SEEKING = auto()  # for the next finding
    ASKING = auto()  # about the selected one
    PAUSED = auto()  # the user has typed, or moved the caret
    GATHERING = auto()  # the sure fixes
    FINISHED = auto()


class Reviewer(QObject):
    """The focus stays in the text throughout, and only keys that type nothing are taken."""

    has_finding = Signal(bool)

    def __init__(self, window: Workspace, speech: Speech) -> None:
        super().__init__(window)
        self.state = State.CLOSED
        self.panel = Panel()
        self._window, self._speech, self._page = window, speech, window.page
        self._walk: Walk | None = None
        self._sure: SureFixes | None = None
        self._finding: Finding | None = None
        self._options: list[Option | None] = []
        self._best = 0
        self._outcomes: list[str] = []  # of the findings so far
        self._is_count_known = False
        self._is_acting = False  # the changes of text and selection are the review's own
        self._caret = QTextCursor()  # where the user was writing
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._proceed)
        self._slow = QTimer(self, singleShot=True, interval=PATIENCE)
        self._slow.timeout.connect(self._lose_patience)
        self.panel.chosen.connect(self.choose)
        self.panel.noticed.connect(self._notice)
        window.column.addWidget(self.panel)
        window.page_changed.connect(self.close)
        window.settings_changed.connect(self._apply_theme)
        window.closing.connect(self.close)

    # What the user asks for

    def next(self) -> None:
        """Start, go on after a pause, or skip the present finding."""
        if self._walk and self._finding:
            self._walk.pass_by(self._finding.start, self._finding.end)
            self._seek("skipped")
        elif self.state is State.PAUSED:
            self._seek()
        elif self.state in (State.CLOSED, State.FINISHED):
            self._open(None)
            self._seek()

    def choose(self, place: int) -> None:
        """Take the card in this place."""
        finding, option = self._finding, self._options[place] if self._options else None
        if place == FIXES:
            self.keep()
        elif self._walk and finding and option:
            text = finding.suggestions[place]
            fix = partial(self._page.findings.fix, finding, text)
            if self._act(fix):
                end = finding.start + positions.units(text)
                self._walk.pass_by(finding.start, end, only_doubts=True)
                self._seek("fixed")

    def keep(self) -> None:
        if finding := self._finding:
            self._act(lambda: self._page.findings.keep(finding))
            self._seek("kept")

    def add(self) -> None:
        if self._finding and self._page.findings.is_unknown_word(self._finding):
            self._page.add_word.emit(
                self._page.findings.text_of(self._finding), self._finding.start
            )
            self._page.findings.proofreading.keep(self._finding)
            self._seek("added")

    def read_aloud(self) -> None:
        self._speech.say(wording.spoken(self._options))

    def fix_sure(self) -> None:
        """Apply every sure fix in the document, as one step to undo."""
        self._open(0)
        self._sure = SureFixes(self._page)
        self._enter(State.GATHERING)

    def leave(self) -> None:
        """The user ends the review."""
        if self.state in (State.ASKING, State.PAUSED):
            self._remove_marks()
        self.close()

    def close(self) -> None:
        if self.state is State.CLOSED:
            return
        if self.state in (State.SEEKING, State.ASKING):
            self._return_caret()
        self._end_walk()
        if self._sure:
            self._sure.clear()
        self._sure = None
        self._page.editor.removeEventFilter(self)
        self._page.editor.changed_or_moved.disconnect(self._follow_user)
        self._page.findings.updated.disconnect(self._soon.start)
        self._enter(State.CLOSED)
        self.panel.hide()

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if keys.is_plain(event, Qt.Key.Key_Escape):
            if self.state is State.PAUSED and self._page.session.candidates.pending:
                return False
            self.leave()
        elif self.state is State.PAUSED:
            return False
        elif event.matches(QKeySequence.StandardKey.Undo) and self._outcomes[-1:] == ["fixed"]:
            self._undo_fix()
        elif keys.is_plain(event, Qt.Key.Key_Tab, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self.state is State.FINISHED and event.key() != Qt.Key.Key_Tab:
                self.close()
            elif self._finding and not event.isAutoRepeat():
                self.choose(self._best)
        elif (slot := chip_slot(keys.key_of(event), self._window.settings)) is not None:
            if self._finding and slot < FIXES and not event.isAutoRepeat():
                self.choose(slot)
        elif (
            self._finding and event.key() in _STEPS and keys.modifiers(event) in keys.SHIFT_AT_MOST
        ):
            self._highlight(_STEPS[Qt.Key(event.key())])
        else:
            return False
        return True

    # From state to state

    def _open(self, start: int | None) -> None:
        """Begin a walk from a position, or else from the word at the caret."""
        self.close()
        self._page = page = self._window.page
        self._caret = page.editor.textCursor()
        self._caret.clearSelection()
        if start is None:
            start = page.editor.textCursor().selectionStart()
            is_at_end = page.editor.textCursor().atEnd()
            under = page.findings.finding_at(start)
            start = 0 if is_at_end else under.start if under else start
        page.editor.setFocus()
        self._walk, self._outcomes, self._is_count_known = Walk(page, start), [], False
        page.editor.installEventFilter(self)
        page.editor.changed_or_moved.connect(self._follow_user)
        page.findings.updated.connect(self._soon.start)
        self._apply_theme()

    def _enter(self, state: State, finding: Finding | None = None) -> None:
        self.state, self._finding = state, finding
        self.has_finding.emit(finding is not None)
        self._slow.stop()
        if state in (State.SEEKING, State.GATHERING):
            self._slow.start()
            self._soon.start()
        elif state is not State.ASKING:
            self._options = []
            self.panel.count.clear()
        if state is not State.SEEKING and state is not State.GATHERING:
            self._page.show_chips(state in (State.CLOSED, State.PAUSED))

    def _seek(self, outcome: str = "") -> None:
        self._outcomes += [outcome] * bool(outcome)
        self._page.editor.setFocus()
        if self._walk:
            self._walk.resume()
        self._enter(State.SEEKING)

    def _proceed(self) -> None:
        """Act on what the proofreading has found by now."""
        if (walk := self._walk) is None or self.state is State.PAUSED:
            return
        if self.state is State.ASKING:
            self._show_count(walk)
        elif self.state is State.SEEKING and (finding := walk.next()):
            if self._outcomes or walk.is_counted or not self._slow.isActive():
                self._ask(walk, finding)  # the first stop waits a moment for the full count
        elif walk.is_counted:
            if self._sure:
                self._sure.gather(walk.ahead())
            if walk.sees_the_end:
                self._finish()
            else:
                walk.go_on()
                self._show_waiting()

    def _lose_patience(self) -> None:
        self._proceed()
        if self.state in (State.SEEKING, State.GATHERING):
            self._show_waiting()

    def _ask(self, walk: Walk, finding: Finding) -> None:
        self._enter(State.ASKING, finding)
        walk.go_to(finding.start)
        findings, self._best = self._page.findings, 0 if finding.suggestions else FIXES
        self._show_options()
        self._show_count(walk)
        actions: Actions = {
            f"Skip ({NEXT})": self.next,
            f"Add to my words ({ADD})": self.add if findings.is_unknown_word(finding) else None,
            f"Read aloud ({READ})": self.read_aloud,
            f"Apply safe fixes ({keys.key_label(SURE_FIXES)})": self.fix_sure,
            CLOSE: self.leave,
        }
        explanation = findings.explanation(finding)
        self.panel.show_heading(explanation, actions)
        self._window.column.activate()  # so that the view has its new size
        self._act(lambda: self._page.editor.select(finding.start, finding.end))
        self._page.editor.ensureCursorVisible()
        written = findings.phrase(finding, findings.text_of(finding))
        stop = f"{self.panel.count.text()}. {written}. {explanation}.".replace("?.", "?")
        self._page.narrator.announce(f"{stop} {wording.announced(self._options)}")
        self._notice(self._best)

    def _finish(self) -> None:
        self._end_walk()
        self._enter(State.FINISHED)
        actions: dict[str, Callable[[], object]] = {}
        if sure := self._sure:
            changes = self._act(sure.apply)
            heading, details = wording.sure_fixes(changes)
            actions = {"Undo": self._undo_sure} if changes else {}
            actions[f"Review the rest ({NEXT})"] = self.next
        else:
            heading, details = wording.summary(Counter(self._outcomes))
            self._return_caret()
            self._remove_marks()
        self._outcomes = []
        self.panel.show_details(details)
        self.panel.show_heading(heading, {**actions, CLOSE: self.close})
        self._page.narrator.announce(f"{heading} {details or ''}".strip())

    def _follow_user(self) -> None:
        """The text or the selection has changed. Unless the review did it, the user takes over."""
        if self._is_acting or self.state is State.PAUSED:
            return
        if self.state in (State.FINISHED, State.GATHERING):
            self.close()
            return
        self._enter(State.PAUSED)
        if self._walk:
            self._walk.pause()
        self.panel.show_details(None)
        self.panel.show_heading(
            "The review is paused.", {f"Go on ({NEXT})": self.next, CLOSE: self.leave}
        )

    def _undo_fix(self) -> None:
        """Take back the last fix, and stop at its finding again."""
        if self._walk:
            self._act(self._page.editor.undo)
            self._outcomes.pop()
            self._walk.go_to(self._page.editor.textCursor().selectionStart() - 1)
            self._seek()

    def _undo_sure(self) -> None:
        self._page.editor.undo()

    def _end_walk(self) -> None:
        if self._walk:
            self._walk.close()
        self._walk = None

    def _remove_marks(self) -> None:
        """Take the dots from the corrected words. One that is still in doubt keeps its mark."""
        session, findings = self._page.session, self._page.findings
        for mark in session.marks:
            if not findings.finding_at(mark.start):
                session.unmark(mark)

    def _return_caret(self) -> None:
        self._act(lambda: self._page.editor.setTextCursor(self._caret))

    def _act(self, action: Callable[[], T]) -> T:
        self._is_acting = True
        try:
            return action()
        finally:
            self._is_acting = False

    # What is shown

    def _show_options(self) -> None:
        if finding := self._finding:
            findings, chip_keys = self._page.findings, self._window.settings.keys_of_chips
            *examples, own_example = findings.examples(finding)
            names = [*map(keys.key_label, chip_keys), *[""] * FIXES]
            texts = *finding.suggestions[:FIXES], findings.text_of(finding)
            *phrases, own_phrase = (findings.phrase(finding, text) for text in texts)
            fixes = list(map(Option, phrases, examples, names))
            own = Option(own_phrase, own_example, f"Keep  ·  {KEEP}")
            self._options = [*fixes, *[None] * (FIXES - len(fixes)), own]
            best = [*fixes, own][min(self._best, len(fixes))]
            self._options[self._best] = best._replace(keys=f"Tab  ·  {best.keys}".rstrip(" ·"))
            self.panel.show_options(self._options, self._best)

    def _show_count(self, walk: Walk) -> None:
        self._is_count_known |= walk.is_counted and walk.sees_the_end
        done, more = len(self._outcomes), "" if self._is_count_known else "+"
        self.panel.count.setText(f"{done + 1} of {done + max(1, len(walk.ahead()))}{more}")

    def _show_waiting(self) -> None:
        if self._walk:
            share = "" if self._walk.sees_the_end else f" {self._walk.share_done:.0%}"
            self.panel.show_details("")
            self.panel.show_heading(f"Checking…{share}", {CLOSE: self.close})
            self._page.show_chips(False)

    def _highlight(self, step: int) -> None:
        places = [place for place, option in enumerate(self._options) if option]
        self._best = places[(places.index(self._best) + step) % len(places)]
        self._show_options()
        self._page.narrator.announce(wording.announced([self._options[self._best]]))
        self._notice(self._best)

    def _notice(self, place: int) -> None:
        """A card is read aloud as a chip is, if the user has asked for that."""
        if self._options:
            self._page.chip_focused.emit(wording.spoken([self._options[place]]))

    def _apply_theme(self) -> None:
        self.panel.apply_theme(page_font(self._window.settings), self._window.theme)
        self._show_options()
