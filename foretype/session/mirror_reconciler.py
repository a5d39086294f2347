"""Runs a session in another program's text field, through preedit, commits and deletions.

A program replays a key that we decline, some time later or even at once, and reports its text late
or never. Three rules keep the text whole in spite of that:

- Held text is committed before a key is declined.
- While a declined key may not have been replayed, all further keys are declined too.
- Text is deleted only while the program's last report is exactly what we believe, and never a
  letter that was declined.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

import regex
from rapidfuzz.distance import Prefix

from foretype.session.chips import CandidateList
from foretype.session.keymap import Key, chip_slot
from foretype.session.mirror import Mirror
from foretype.session.mirror_reports import Expectations, Match, Report, State
from foretype.session.session import Session
from foretype.session.spacing import line_of
from foretype.session.surrounding import AFTER, BEFORE
from foretype.session.text_field import TextField

PAUSE = 0.25  # seconds without a key, after which finished words are committed
MOST_HELD = 60  # characters; a longer preedit wraps badly, and the program does not count it
# Seconds within which a declined key counts as not yet replayed, unless a report shows that it is.
# Without reports this must be less than the time between a fast typist's keys.
REPLAY, REPLAY_UNREPORTED = 0.25, 0.04
ANNOUNCEMENT = 2.0  # seconds that a busy browser may take to say that Tab has led to a password

# Characters that are one position to every toolkit, and that Backspace takes one at a time.
_PLAIN_END = regex.compile(r"(?r)[^\n\p{M}\p{Cf}\U00010000-\U0010FFFF]*\Z")


class Letters(Enum):
    """How typed letters reach a program."""

    PASS = auto()  # they are declined, so a chip can only add to them
    COMMIT = auto()  # each at once, for programs that lose a preedit
    HOLD = auto()  # as the preedit, until a pause


@dataclass(frozen=True)
class Policy:
    """What is safe in one kind of program."""

    letters: Letters = Letters.PASS
    deletes: bool = False  # it deletes as it is told, and its reports can be relied on
    corrects: bool = True  # Backspace can take a fix back there
    needs_echo: bool = True  # it may not announce a password field


class Program(Protocol):
    """What an input method can do to a program's text."""

    def hold(self, text: str) -> None:
        """Show text as the preedit, which the program keeps on a click or a change of focus."""

    def commit(self, text: str) -> None:
        """Insert text at the caret."""

    def delete(self, count: int) -> None:
        """Delete characters before the caret."""


class Reconciler:
    """Keeps one field of a program in step with a mirror, on which the typing rules run."""

    def __init__(
        self,
        open_session: Callable[[TextField], Session],
        program: Program,
        policy: Policy,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.policy = policy
        self.learns = False
        self._program, self._clock = program, clock
        self._mirror = Mirror()
        self._reports = Expectations()
        self._sent = ""  # what the program has before its caret, once all that is under way lands
        self._held = ""  # the rest of the mirror's text, shown as the preedit
        self._known = False  # whether the mirror begins where a line or the field does
        self._typing = False  # the last thing that the user did was to write or erase
        self._written = False  # the program has had text here, so no selection is left
        self._hidden = False  # its last report looked like a password's bullets
        self._declined_at: float | None = None  # when, unless that key is known to have landed
        self._edited = False  # a commit or a deletion of ours has not been reported yet
        self._passed = 0  # the position behind the last letter that was declined
        self._proven = False  # the field has echoed letters at some time
        self._announced_at = clock()  # by when the program will have said what field this is
        self._refused = False
        self.session = open_session(self._mirror)
        self.session.corrects = policy.corrects
        self.session.refused.connect(lambda _why: setattr(self, "_refused", True))
        self._restart()

    @property
    def candidates(self) -> CandidateList:
        """What to show now."""
        return self.session.candidates if self._typing and self._trusted else CandidateList()

    @property
    def is_holding(self) -> bool:
        """Whether there is a preedit."""
        return bool(self._held)

    @property
    def awaits_report(self) -> bool:
        """Whether only the report of our last commit stands in the way of a deletion."""
        return self._edited and self._may_delete

    # What the user does

    def press(self, key: Key, at: float | None = None) -> bool:
        """Handle a key that arrived at the time ``at``. False leaves it to the program."""
        replaying = self._is_replaying(self._clock() if at is None else at)
        if key.text and key.text != "\n":
            return self._type(key.text, replaying, may_decline=True)
        free = self._trusted and not replaying
        # A deletion must not go with a declined key, which might overtake it.
        self._open(may_edit=free, may_delete=not key.text)
        if self._typing and free and self.session.press(key) and not self._refused:
            self._reconcile()
            return True
        if self.candidates.chips and chip_slot(key, self.session.settings) is not None:
            return True  # the user meant a chip, and not the program's shortcut
        if key.is_any("Backspace", "Shift+Backspace"):
            return self._erase()
        self.release()
        if key.text:
            self._end_line()
        else:
            self._restart()
        self._declined_at = self._clock()
        if key.is_any("Tab", "Shift+Tab"):
            self._announced_at = self._declined_at + ANNOUNCEMENT
        return False

    def insert(self, text: str) -> None:
        """Type the result of a dead key or of Compose, which the program cannot type itself."""
        self._type(text, self._is_replaying(self._clock()), may_decline=False)

    def take(self, slot: int) -> None:
        """Take a chip that was clicked."""
        if self.candidates.chips and (chip := self.session.seen.chips[slot]):
            self._open(may_edit=not self._is_replaying(self._clock()))
            self.session.take(chip)
            self._reconcile()

    def pause(self) -> None:
        """No key has come for a while: commit all that need not be held any longer."""
        if self._may_delete:
            self.release()
        else:
            self._reconcile(keep=self._mirror.caret - self.session.unfinished_from)

    def release(self) -> None:
        """Commit all that is held."""
        self._reconcile(keep=0)

    # News from the program

    def report(self, report: Report) -> None:
        """Take in the text round the caret. It serves as context, and is never learned."""
        self._hidden = report.looks_hidden
        match = Match.FOREIGN if self._hidden else self._reports.check(report)
        self._proven |= self._reports.echoed
        if match is Match.EXACT:
            self._declined_at, self._edited = None, False
            self._complete(report)
        elif match is Match.FOREIGN and not self._held:
            self._restart(None if self._hidden else report)
        if self._offer():
            self.session.reread(known=self._known)

    def reset(self) -> None:
        """The program has kept the held text and moved the caret, or is echoing a declined key."""
        since = self._declined_at
        if self._held or since is None or self._clock() > since + REPLAY:
            self.leave()

    def leave(self) -> None:
        """The caret has gone elsewhere, and the program has kept the held text itself."""
        if self._held:
            self._held = ""
            self._program.hold("")
        self._restart()

    def abandon(self) -> None:
        """Keys have reached the program without us, and nothing is held any more."""
        self._held, self._declined_at = "", self._clock()
        self.session.forget_typed_text()
        self._restart()

    # The state of trust

    @property
    def _trusted(self) -> bool:
        announced = not self.policy.needs_echo and self._clock() >= self._announced_at
        return not self._hidden and (self._reports.echoed or announced)

    @property
    def _may_delete(self) -> bool:
        return self.policy.deletes and self._reports.echoed

    def _is_replaying(self, at: float) -> bool:
        wait = REPLAY if self.policy.needs_echo else REPLAY_UNREPORTED
        return self._declined_at is not None and at < self._declined_at + wait

    def _offer(self) -> bool:
        """Set how far back chips may reach, and return whether that has changed."""
        mirror, end = self._mirror, _PLAIN_END.search(self._sent[-MOST_HELD:])
        reach = len(end[0]) if end and self._may_delete else 0
        old = mirror.offered_from
        mirror.offered_from = max(self._passed, mirror.start + len(self._sent) - reach)
        return old != mirror.offered_from

    def _open(self, *, may_edit: bool, may_delete: bool = True) -> None:
        """Set how far back the next action may change the text."""
        mirror, self._refused = self._mirror, False
        mirror.open_from = mirror.start + len(self._sent) if may_edit else mirror.caret
        if may_edit and may_delete and self._reports.exact:
            mirror.open_from = mirror.offered_from

    # Actions

    def _type(self, text: str, replaying: bool, may_decline: bool) -> bool:
        mirror, plain = self._mirror, self._mirror.before + text
        free = self._trusted and not replaying
        self._open(may_edit=free)
        self.session.type(text, correct=free)
        if self._refused and mirror.before != plain:
            self._put(plain)
        self._typing = True
        # In a field that has echoed before, a letter is committed, so that it can be corrected.
        unproven = self._hidden or not (self._trusted or (self._proven and self.policy.deletes))
        # Behind a commit that may still be on its way, a declined letter could come first.
        passes = replaying or unproven or (self.policy.letters is Letters.PASS and not self._edited)
        if may_decline and passes and not self._held and mirror.before == plain:
            self._passed = mirror.caret
            self._note_sent(plain)
            self._declined_at = self._clock()
            return False
        self._reconcile(keep=None if free else 0)
        return True

    def _erase(self) -> bool:
        """Backspace. Where that costs nothing the program does it, for its own undo history."""
        text = self._mirror.before
        plain = bool((end := _PLAIN_END.search(text[-1:])) and end[0])
        selection_is_gone = self._written or len(self._held) > 1
        if self._held and plain and selection_is_gone and not self._may_delete:
            self._put(text[:-1])
            self._reconcile()
            return True
        self.release()
        if plain and self._written:
            self._put(self._mirror.before[:-1])
            self._note_sent(self._mirror.before)
        else:
            self._restart()
        self._declined_at = self._clock()
        return False

    def _end_line(self) -> None:
        """Enter. What follows starts a line or a message, or answers a password prompt."""
        self._learn()
        self._put(self._mirror.before + "\n")
        self._note_sent(self._mirror.before)
        self._reports.distrust()
        self._typing = False
        self._offer()

    def _put(self, text: str) -> None:
        """Change the end of the mirror's text, as the program's own editing would."""
        mirror = self._mirror
        same = Prefix.similarity(mirror.before, text)
        removed, mirror.before = len(mirror.before) - same, text
        self.session.changed(mirror.start + same, removed, len(text) - same)

    def _reconcile(self, keep: int | None = None) -> None:
        """Bring the program in step with the mirror, holding at most ``keep`` characters."""
        text = self._mirror.before
        same = Prefix.similarity(self._sent, text)
        new = text[same:]
        if self.policy.letters is not Letters.HOLD or "\n" in new:
            keep = 0
        elif keep is None and len(new) > MOST_HELD:
            keep = min(MOST_HELD // 2, self._mirror.caret - self.session.unfinished_from)
        ready = "" if keep is None else new[: max(0, len(new) - keep)]
        if self._held and (ready or same < len(self._sent)):
            self._hold("")
        if same < len(self._sent):
            self._program.delete(len(self._sent) - same)
            self._edited = True
            self._note_sent(text[:same])
        if ready:
            self._program.commit(ready)
            self._edited = True
            self._note_sent(self._sent + ready)
        self._hold(new[len(ready) :])

    def _hold(self, text: str) -> None:
        if text != self._held:
            self._held = text
            self._program.hold(text)

    def _note_sent(self, text: str) -> None:
        """The program is going to have ``text``, and may report each character on the way."""
        whole = self._known or "\n" in text
        for end in range(min(len(self._sent) + 1, len(text)), len(text) + 1):
            typed = end > len(self._sent) and not text[end - 1].isspace()
            self._reports.expect(State(line_of(text[:end]), whole, typed))
        start = self._mirror.start
        self._mirror.trim()
        self._sent, self._written = text[self._mirror.start - start :], True
        self._passed = min(self._passed, start + len(text))
        self._offer()

    def _complete(self, report: Report) -> None:
        """Add to the mirror what an exact report shows beyond it."""
        mirror, after = self._mirror, report.after[:AFTER]
        if self._known and mirror.after == after:
            return
        if not self._known and "\n" not in self._sent:
            earlier = report.before.removesuffix(self._sent)[-BEFORE:]
            mirror.prepend(earlier)
            self._sent = earlier + self._sent
        mirror.after, self._known = after, True
        self._offer()
        self.session.reread(known=True)

    def _restart(self, report: Report | None = None) -> None:
        """Begin at a new place, of which only ``report`` tells."""
        self._learn()
        mirror, self._known = self._mirror, report is not None
        mirror.before = self._sent = report.before[-BEFORE:] if report else ""
        mirror.start, mirror.after = 0, report.after[:AFTER] if report else ""
        self._typing = self._written = self._edited = False
        self._passed = 0
        self._reports.restart(report)
        self._offer()
        self.session.restart(known=self._known)

    def _learn(self) -> None:
        if self.learns and self._trusted:
            self.session.learn(self._mirror.start)
        self.session.forget_typed_text()
