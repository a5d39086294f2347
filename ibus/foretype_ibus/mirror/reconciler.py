"""Runs a session in another program's text field, through commits and deletions.

A key that takes no chip and makes no fix is declined, so that the program types it, and its text
and its undo history are its own. Qt, the browsers and Wayland group committed text otherwise than
keys, and a preedit is lost when a frozen program is clicked.

The program replays a declined key some time later, and reports its text late or never. Four rules
keep the text whole when a chip or a fix changes it:

- While a declined key may not have been replayed, nothing is changed, and all keys are declined.
- Text is deleted only while the program's last report is exactly what we believe.
- Text that is held back, as the preedit, is committed before a key is declined.
- Nothing is committed on a reset or a change of focus, since it would land at the new caret.
"""

import time
from collections.abc import Callable
from dataclasses import replace

from rapidfuzz.distance import Prefix

from foretype.session.chips import CandidateList
from foretype.session.keymap import Key, chip_slot
from foretype.session.session import Session
from foretype.session.spacing import line_of
from foretype.session.surrounding import AFTER, BEFORE
from foretype.session.text_field import TextField
from foretype_ibus.mirror.field import Mirror
from foretype_ibus.mirror.policy import Policy, Program, ends_plainly
from foretype_ibus.mirror.reports import Expectations, Match, Report, State
from foretype_ibus.mirror.transit import Caret, Transit
from foretype_ibus.mirror.trust import Trust

PAUSE = 0.25  # seconds without a key, after which finished words are committed
MOST_HELD = 60  # characters; a longer preedit wraps badly, and the program does not count it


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
        self._transit = Transit(clock, watches_caret=not policy.needs_echo)
        self._trust = Trust(policy, self._reports, clock)
        self._shown = CandidateList()
        self._sent = ""  # what the program has before its caret, once all that is under way lands
        self._held = ""  # the rest of the mirror's text, shown as the preedit
        self._known = False  # whether the mirror begins where a line or the field does
        self._typing = False  # the last thing that the user did was to write or erase
        self._written = False  # the program has had text here, so no selection is left
        self._unconfirmed: range | None = None  # the positions of a commit that may be dropped
        self._deferred = False  # the mirror has an edit for which the program's report is due
        self._refused = False
        self.session = open_session(self._mirror)
        self.session.refused.connect(lambda _why: setattr(self, "_refused", True))
        self._restart()

    @property
    def candidates(self) -> CandidateList:
        """What to show now."""
        if not self._transit.is_behind:
            offers = self._typing and self._trust.allows_chips(self._mirror.before)
            self._shown = self.session.candidates if offers else CandidateList()
        return self._shown

    @property
    def is_holding(self) -> bool:
        """Whether text is held back."""
        return bool(self._held)

    def awaits_report(self, key: Key) -> bool:
        """Whether only a report stands in the way of the edit that this key is meant to make."""
        if self._reports.exact or not self._may_delete:
            return False
        if self._transit.has_edit:
            return not key.text.isalnum()
        if key.text == " ":
            return bool(self._shown.pending)
        return self._is_for_chip(key) or (key.is_any("Tab") and bool(self._shown.best))

    # What the user does

    def press(self, key: Key, at: float) -> bool:
        """Handle a key that arrived at the time ``at``. False leaves it to the program."""
        if self._transit.is_lagging:  # a click may have led to a password field, unannounced
            self._trust.await_announcement()
        if key.text and key.text != "\n":
            return self._type(key.text, at, may_decline=True)
        self._drop_deferred()
        free = self._trust.allows_chips(self._mirror.before) and not self._transit.has_key(at)
        erases = key.is_any("Backspace", "Shift+Backspace")
        self._open(free, may_delete=not key.text or self.policy.keeps_order, may_defer=erases)
        if self._typing and free and self.session.press(key) and not self._refused:
            if erases and self._defer(self._sent[:-1]):
                return False
            self._reconcile()
            return True
        if self._is_for_chip(key):
            return True  # the user meant a chip, and not the program's shortcut
        if erases:
            return self._erase()
        self.release()
        if key.text:
            self._end_line()
        else:
            self._restart()
        self._transit.declined()
        if key.is_any("Tab", "Shift+Tab"):
            self._trust.await_announcement()
        return False

    def insert(self, text: str) -> None:
        """Type the result of a dead key or of Compose, which the program cannot type itself."""
        self._drop_deferred()
        self._type(text, self._clock(), may_decline=False)

    def take(self, slot: int) -> None:
        """Take a chip that was clicked."""
        free = not (self._deferred or self._transit.has_key(self._clock()))
        if free and self.candidates.chips and (chip := self.session.seen.chips[slot]):
            self._open(may_edit=True)
            self.session.take(chip)
            self._reconcile()

    def pause(self) -> None:
        """No key has come for a while: commit all that need not be held any longer."""
        if self._held:
            self._reconcile(keep=self._mirror.caret - self.session.unfinished_from)
        if self._transit.is_behind:
            self._shown = CandidateList()

    def release(self) -> None:
        """Commit all that is held."""
        self._drop_deferred()
        self._reconcile(keep=0)

    # News from the program

    def report(self, report: Report) -> None:
        """Take in the text round the caret. It serves as context, and is never learned."""
        self._trust.looks_hidden = report.looks_hidden
        if report.looks_hidden:
            if not self._is_previewing:
                self._restart()
            return
        match = self._reports.check(report)
        if match is Match.EXACT:
            self._landed()
            self._complete(report)
            if self._deferred:
                self._make_deferred()
        elif match is Match.FOREIGN and not self._is_previewing and not self._mend(report):
            self._restart(report)
        if self._offer():
            self.session.reread(known=self._known)

    def locate(self, caret: Caret) -> None:
        """The caret is drawn here. A jump may be all that a browser tells of a click."""
        if self._transit.moved(caret) and not (self._is_previewing or self._reports.exact):
            self._restart()

    def reset(self) -> None:
        """The program has kept the held text and moved the caret, or echoes a key or an edit."""
        if self._is_previewing or not self._transit.may_echo:
            self.leave()

    def leave(self) -> None:
        """The caret has gone elsewhere, and the program has kept the held text itself."""
        self._hold("")
        self._restart()

    def abandon(self) -> None:
        """Keys have reached the program without us, and nothing is held any more."""
        self._transit.declined()
        self.session.forget_typed_text()
        self._restart()

    # What is allowed

    @property
    def _may_delete(self) -> bool:
        return self.policy.deletes and self._reports.echoed

    @property
    def _holds_space(self) -> bool:
        """Whether the text ends with a chip's space that could not give way once committed."""
        stays = self._reports.hides_spaces if self._may_delete else self.policy.keeps_preedit
        mirror = self._mirror
        return stays and mirror.before[-1:] == " " and self.session.unfinished_from < mirror.caret

    @property
    def _is_previewing(self) -> bool:
        """Whether held text shows as a preedit. Where that is not kept, a space waits unseen."""
        return bool(self._held) and self.policy.keeps_preedit

    def _is_for_chip(self, key: Key) -> bool:
        return bool(self._shown.chips) and chip_slot(key, self.session.settings) is not None

    def _offer(self) -> bool:
        """Set how far back chips and fixes may reach, and return whether that has changed."""
        restores = self._may_delete and self.policy.corrects and not self._reports.hides_spaces
        self._mirror.abilities = replace(
            self._mirror.abilities, corrects=self.policy.holds or restores
        )
        mirror, old = self._mirror, self._mirror.offered_from
        reach = self.policy.deletable(self._sent) if self._may_delete else 0
        mirror.offered_from = mirror.start + len(self._sent) - reach
        return old != mirror.offered_from

    def _open(self, may_edit: bool, *, may_delete: bool = True, may_defer: bool = False) -> None:
        """Set how far back the next action may change the text."""
        mirror, self._refused = self._mirror, False
        mirror.open_from = mirror.start + len(self._sent) if may_edit else mirror.caret
        # Firefox on Wayland may report a commit only when a later key reaches it.
        may_defer = may_defer and bool(self._unconfirmed) and not self._held
        if may_edit and may_delete and (self._reports.exact or may_defer):
            mirror.open_from = mirror.offered_from

    # Actions

    def _type(self, text: str, at: float, may_decline: bool) -> bool:
        mirror, plain = self._mirror, self._mirror.before + text
        replaying = self._deferred or self._transit.has_key(at)
        free = (
            not replaying and not text.isalnum() and self._trust.allows_chips(self._mirror.before)
        )
        self._open(free, may_defer=may_decline)
        self.session.type(text, correct=free and self._mirror.abilities.corrects)
        if self._refused and mirror.before != plain:
            self._put(plain)
        self._typing = True
        self._trust.typed(plain)
        if self._defer(self._sent + text):
            return False
        policy, trusted = self.policy, self._trust.is_no_secret and not replaying
        # Behind an edit that is still on its way, a declined letter could come first.
        overtakes = self._transit.has_edit and not (replaying or policy.drops_commits)
        takes = self._held or overtakes or (trusted and (policy.holds or policy.swaps_keys))
        if may_decline and mirror.before == plain and not takes:
            self._note_sent(plain)
            self._transit.declined(letter=not text.isspace())
            return False
        self._reconcile(keep=None if trusted and policy.holds else 0)
        return True

    def _defer(self, plain: str) -> bool:
        """Put off a deletion until a report shows ``plain``, the text that the key leaves."""
        if not (self._reports.exact or self._mirror.before.startswith(self._sent)):
            if not self._deferred:
                self._reports.skip()
            self._note_sent(plain)
            self._transit.declined()
            self._deferred = True
        return self._deferred

    def _make_deferred(self) -> None:
        kept = len(self._sent) - self.policy.deletable(self._sent)
        if not self._mirror.before.startswith(self._sent[:kept]):
            self._drop_deferred()
        self._deferred = False
        self._reconcile()

    def _drop_deferred(self) -> None:
        if self._deferred:
            self._deferred = False
            self._put(self._sent)

    def _erase(self) -> bool:
        """Backspace. Where that costs nothing the program does it, for its own undo history."""
        text = self._mirror.before
        plain = ends_plainly(text)
        selection_is_gone = self._written or len(self._held) > 1
        if self._held and plain and selection_is_gone:
            self._put(text[:-1])
            self._reconcile()
            return True
        self.release()
        if plain and self._written:
            self._put(self._mirror.before[:-1])
            self._note_sent(self._mirror.before)
        else:
            self._restart()
        self._transit.declined()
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
        if "\n" in new:
            keep = 0
        elif keep is None and not self.policy.holds:
            keep = int(self._holds_space)
        elif keep is None and len(new) > MOST_HELD:
            keep = min(MOST_HELD // 2, self._mirror.caret - self.session.unfinished_from)
        ready = "" if keep is None else new[: max(0, len(new) - keep)]
        if ready:
            self._hold("")
        if same < len(self._sent):
            self._program.delete(len(self._sent) - same)
            self._transit.edited()
            self._note_sent(text[:same])
        if ready:
            self._program.commit(ready)
            if self.policy.drops_commits:
                start = self._mirror.start + same
                self._unconfirmed = range(start, start + len(ready))
            self._transit.edited()
            self._note_sent(self._sent + ready)
        self._hold(new[len(ready) :])

    def _hold(self, text: str) -> None:
        if text != self._held and self.policy.keeps_preedit:
            self._program.hold(text)
        self._held = text

    def _landed(self) -> None:
        self._unconfirmed = None
        self._transit.landed()

    def _mend(self, report: Report) -> bool:
        """If a report lacks our last commit and has the keys behind it, make that commit again."""
        lost, start = self._unconfirmed, self._mirror.start
        if not lost or report.after[:AFTER] != self._mirror.after:
            return False
        head, since = self._sent[: lost.start - start], self._sent[lost.stop - start :]
        states = (State(line_of(head + since[:n]), whole=True) for n in range(1, len(since) + 1))
        fits, text = [state.fits(report) for state in states], head + since
        if not (any(fits[-1:]) and len(since) <= self.policy.deletable(text)):
            return any(fits[:-1])  # some of those keys are yet to land
        self._drop_deferred()
        self._sent = text
        self._reports.restart(report)
        self.release()
        self._landed()  # only once, as a page may have refused the text
        return True

    def _note_sent(self, text: str) -> None:
        """The program is going to have ``text``, and may report each character on the way."""
        whole = self._known or "\n" in text
        for end in range(min(len(self._sent) + 1, len(text)), len(text) + 1):
            typed = end > len(self._sent) and not text[end - 1].isspace()
            self._reports.expect(State(line_of(text[:end]), whole, typed))
        start = self._mirror.start
        self._mirror.trim()
        self._sent, self._written = text[self._mirror.start - start :], True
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
        self._typing = self._written = self._deferred = False
        self._shown, self._held, self._unconfirmed = CandidateList(), "", None
        self._reports.restart(report)
        self._offer()
        self.session.restart(known=self._known)

    def _learn(self) -> None:
        if self.learns and self._trust.is_no_secret and not self._transit.is_behind:
            self.session.learn(self._mirror.start)
        self.session.forget_typed_text()
