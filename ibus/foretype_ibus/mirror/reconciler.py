"""Runs a session in another program's text field, as a state machine (see ``state.py``).

The mirror is our copy of the field's text. To *decline* a key is to leave it to the program. To
*commit* text is to insert it ourselves. *Held* text is shown as the preedit, and is not sent yet.
A *report* is the program's message about the text round its cursor.

A key that accepts no chip and makes no correction is declined, so that the program types it and
keeps its own undo history. The program does so a little later, and reports its text late or never.
Four rules keep the text whole when a chip or a correction changes it:

- While a declined key may still be on its way, nothing is changed, and all keys are declined.
- Text is deleted only while the program's last report is exactly what we expect.
- Text that is not sent yet is committed before a key is declined.
- Nothing is committed on a reset or a change of focus, since it would land at the new cursor.
"""

import time
from collections.abc import Callable

from rapidfuzz.distance import Prefix

from foretype.session.chips import CandidateList
from foretype.session.keymap import Key, chip_slot
from foretype.session.session import Session
from foretype.session.surrounding import AFTER, BEFORE
from foretype.session.text_field import Abilities, TextField
from foretype_ibus.mirror.field import Mirror
from foretype_ibus.mirror.guard import Guard
from foretype_ibus.mirror.in_flight import Caret, InFlight
from foretype_ibus.mirror.policy import Delivery, Editing, Policy, Proof, ends_plainly
from foretype_ibus.mirror.reports import ExpectedReports, Match, Report
from foretype_ibus.mirror.sender import Program, Sender
from foretype_ibus.mirror.state import State

MOST_HELD = 60  # characters; a longer preedit wraps badly, and the program does not count it


class Reconciler:
    """Keeps one field of a program in step with the mirror, on which the typing rules run."""

    def __init__(
        self,
        open_session: Callable[[TextField], Session],
        program: Program,
        policy: Policy,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.policy = policy
        self.state = State.ARRIVED
        self.learns = False
        self._clock = clock
        self._mirror = Mirror()
        self._reports = ExpectedReports()
        self._in_flight = InFlight(clock, watches_caret=policy.proof is not Proof.ECHO)
        self._guard = Guard(self._mirror, policy, self._reports, clock)
        self._sender = Sender(program, self._mirror, policy, self._reports, self._in_flight)
        self._shown = CandidateList()
        self._replaced = ""  # the program's text before the last action, if that replaced letters
        self.session = open_session(self._mirror)
        self._restart()

    @property
    def candidates(self) -> CandidateList:
        """What to show now. It does not change while a web page has yet to show a typed letter."""
        if not self._in_flight.has_unshown_letter:
            self._shown = self.session.candidates if self._offers_chips else CandidateList()
        return self._shown

    def awaits_report(self, key: Key) -> bool:
        """Whether this key is meant to make an edit that only a missing report prevents."""
        if self._reports.exact or not self._may_delete:
            return False
        if self._in_flight.has_edit:
            return not key.text.isalnum()
        if key.text == " ":
            return bool(self._shown.pending)
        return self._is_for_chip(key) or (key.is_any("Tab") and bool(self._shown.best))

    # What the user does

    def press(self, key: Key, at: float) -> bool:
        """Handle a key that arrived at the time ``at``. False leaves it to the program."""
        replaced, self._replaced = self._replaced, ""
        if self._in_flight.page_is_busy:  # A click may have led to a password field, unannounced.
            self._guard.await_announcement()
        if key.text and key.text != "\n":
            return self._type(key.text, at, may_decline=True)
        self._drop_waiting_edit()
        if self._offers_chips and not self._in_flight.has_key(at) and self._command(key, replaced):
            self._send()
            return True
        if self._is_for_chip(key):
            return True  # The user meant a chip, and not the program's shortcut.
        if key.is_any("Backspace", "Shift+Backspace"):
            return self._erase()
        self._decline(key)
        return False

    def insert(self, text: str) -> None:
        """Type the result of a dead key or of Compose, which the program cannot type itself."""
        self._replaced = ""
        self._drop_waiting_edit()
        self._type(text, self._clock(), may_decline=False)

    def take(self, slot: int) -> None:
        """Accept a chip that was clicked."""
        if self.state is State.AWAITING_REPORT or self._in_flight.has_key(self._clock()):
            return
        if self.candidates.chips and (chip := self.session.seen.chips[slot]):
            self._allow_edits(deleting=self._reports.exact)
            self.session.take(chip)
            self._send()

    def pause(self) -> None:
        """No key has come for a while, so commit the held words that are finished."""
        if self.state is State.HOLDING:
            self._send(keep=self._unfinished)
        if self._in_flight.has_unshown_letter:
            self._shown = CandidateList()

    def release(self) -> None:
        """Commit all the text that is not sent yet."""
        self._drop_waiting_edit()
        if self._sender.unsent or self._mirror.before != self._sender.sent:
            self._send(keep=0)

    # News from the program

    def report(self, report: Report) -> None:
        """Take in the text round the cursor. It serves as context, and is never learned."""
        self._guard.looks_hidden = report.looks_hidden
        match = Match.FOREIGN if report.looks_hidden else self._reports.check(report)
        if match is Match.EXACT:
            self._sender.confirm()
            self._extend_mirror(report)
            if self.state is State.AWAITING_REPORT:
                self._send_waiting_edit()
        elif match is Match.FOREIGN and self.state is not State.HOLDING:
            if report.looks_hidden:
                self._restart()
            elif not self._repair_lost_commit(report):
                self._restart(report)
        self._update_abilities()

    def locate(self, caret: Caret) -> None:
        """Follow the drawn cursor. A jump may be all that a browser tells of a click."""
        self._guard.locate(caret)
        if not self._in_flight.moved(caret) or self.state is State.HOLDING:
            return
        if self.state is State.OWING_SPACE or not self._reports.exact:
            self._restart()

    def reset(self) -> None:
        """Handle a reset, which means a click, or is only the program's answer to a key or edit."""
        if self.state is State.OWING_SPACE and self.policy.proof is not Proof.ECHO:
            return  # A page's script causes resets too. A click will show as a jump of the cursor.
        if self.state is State.HOLDING or not self._in_flight.explains_reset:
            self.leave()

    def leave(self) -> None:
        """The cursor has gone elsewhere. The program has kept any preedit by itself."""
        self._sender.withhold("")
        self._restart()

    def abandon(self) -> None:
        """Start afresh, because keys have reached the program without us."""
        self._in_flight.declined()
        self.session.forget_typed_text()
        self._restart()

    # What is shown and allowed

    @property
    def _offers_chips(self) -> bool:
        return self.state.shows_chips and self._guard.allows_chips

    @property
    def _may_delete(self) -> bool:
        return self.policy.deletes and self._reports.echoed

    @property
    def _unfinished(self) -> int:
        """How many characters before the cursor the next key may still change."""
        return self._mirror.caret - self.session.unfinished_from

    def _is_for_chip(self, key: Key) -> bool:
        """Whether the key is the one for a chip that is shown."""
        slot = chip_slot(key, self.session.settings)
        return slot is not None and any(self._shown.chips[slot : slot + 1])

    def _update_abilities(self) -> None:
        """Tell the session how far back chips may reach, and whether it may correct."""
        mirror, sent, editing = self._mirror, self._sender.sent, self.policy.editing
        can_undo = self._may_delete and not self._reports.hides_spaces
        corrects = editing is Editing.HOLD or (editing is Editing.CORRECT and can_undo)
        abilities = Abilities(
            self.policy.tab_accepts,
            corrects=corrects and not self._guard.may_be_file_name,
            offers_sentence_starts=False,
        )
        reach = self.policy.deletable(sent) if self._may_delete else 0
        offered_from = mirror.start + len(sent) - reach
        if (abilities, offered_from) != (mirror.abilities, mirror.offered_from):
            mirror.abilities, mirror.offered_from = abilities, offered_from
            self.session.reread(known=mirror.knows_start)

    def _allow_edits(self, *, deleting: bool) -> None:
        """Let the next action change the unsent text and, if ``deleting``, the sent text too."""
        mirror = self._mirror
        unsent_from = mirror.start + len(self._sender.sent)
        mirror.open_from = mirror.offered_from if deleting else unsent_from

    # Keys

    def _type(self, text: str, at: float, may_decline: bool) -> bool:
        """Type text in the mirror. Returns False if the key itself will do the same."""
        mirror, sender = self._mirror, self._sender
        as_typed = mirror.before + text
        refusals = mirror.refusals
        keys_in_flight = self.state is State.AWAITING_REPORT or self._in_flight.has_key(at)
        may_edit = not keys_in_flight and not text.isalnum() and self._guard.allows_chips
        # Firefox on Wayland may report a commit only when a later key reaches it.
        may_wait = may_decline and bool(sender.unconfirmed) and not sender.unsent
        if may_edit:
            self._allow_edits(deleting=self._reports.exact or may_wait)
        else:
            mirror.open_from = mirror.caret
        self.session.type(text, correct=may_edit and mirror.abilities.corrects)
        if mirror.refusals > refusals and mirror.before != as_typed:
            self._set_text(as_typed)  # The mirror refused an edit, so the key only types its text.
        self._guard.typed(as_typed)

        deletes_blindly = not self._reports.exact and not mirror.before.startswith(sender.sent)
        if deletes_blindly and self.state is not State.AWAITING_REPORT:
            self._reports.skip_to_newest()
            self.state = State.AWAITING_REPORT
        if self.state is not State.AWAITING_REPORT:
            trusted = self._guard.is_no_secret and not keys_in_flight
            holds = trusted and self.policy.editing is Editing.HOLD
            only_adds_key = may_decline and mirror.before == sender.sent + text
            if holds or not only_adds_key or self._must_commit_key(trusted, keys_in_flight):
                self._send(keep=None if holds else 0, by_typing=True)
                return True
            sender.withhold("")
            self.state = State.TYPING
        self._expect(sender.sent + text)
        self._in_flight.declined(letter=not text.isspace())
        return False

    def _must_commit_key(self, trusted: bool, keys_in_flight: bool) -> bool:
        """Whether a character could arrive out of order if its key were declined."""
        if self.state is State.HOLDING:
            return True
        if self.policy.delivery is Delivery.SWAPS_KEYS and trusted:
            return True
        is_lossy = self.policy.delivery is Delivery.LOSSY
        return self._in_flight.has_edit and not keys_in_flight and not is_lossy

    def _command(self, key: Key, replaced: str) -> bool:
        """Give the session Enter, or a key that types nothing. Returns whether it used the key."""
        in_order = not key.text or self.policy.keeps_order  # Enter is declined after its edit.
        self._allow_edits(deleting=self._reports.exact and in_order)
        refusals = self._mirror.refusals
        used = self._undo(replaced) if key.is_any("Ctrl+Z") else self.session.press(key)
        return used and self._mirror.refusals == refusals

    def _undo(self, replaced: str) -> bool:
        """Bring back the letters that were just replaced. Returns False if none were.

        To the program, a replacement is a deletion and an insertion. Its own undo would take back
        only the insertion, and leave half a word.
        """
        if self.session.press(Key("Undo")):
            return True
        fixed_text = self._mirror.before[: self._mirror.open_from - self._mirror.start]
        if not (replaced and self._reports.exact and replaced.startswith(fixed_text)):
            return False
        self._set_text(replaced)
        return True

    def _erase(self) -> bool:
        """Handle Backspace. Where possible the program does it, to keep its undo history."""
        text, unsent = self._mirror.before, self._sender.unsent
        erases_one = ends_plainly(text)
        # The last held letter is committed before it is erased, so that it replaces a selection.
        if self.state is State.OWING_SPACE or (erases_one and len(unsent) > 1):
            self._set_text(text[:-1])
            self._send()
            return True
        self.release()
        if erases_one and self.state is not State.ARRIVED:
            self._set_text(self._mirror.before[:-1])
            self._expect(self._mirror.before)
        else:
            self._restart()
        self._in_flight.declined()
        return False

    def _decline(self, key: Key) -> None:
        """Leave Enter, or a key that types nothing, to the program."""
        is_tab = key.is_any("Tab", "Shift+Tab")
        if self.state is State.OWING_SPACE and (is_tab or key.text):
            self._set_text(self._sender.sent)  # No word follows the chip here.
        self.release()
        if key.text:
            self._learn()
            self._set_text(self._mirror.before + "\n")
            self._sender.expect(self._mirror.before)
            self._reports.forget_echo()  # What follows may be the answer to a password prompt.
            self._update_abilities()
            self.state, self._replaced = State.NEW_LINE, ""
        else:
            self._restart()
        self._in_flight.declined()
        if is_tab:
            self._guard.await_announcement()

    # Keeping the program in step

    def _set_text(self, text: str) -> None:
        """Change the end of the mirror's text, as the program's own editing would."""
        mirror = self._mirror
        same = Prefix.similarity(mirror.before, text)
        removed, mirror.before = len(mirror.before) - same, text
        self.session.changed(mirror.start + same, removed, len(text) - same)

    def _expect(self, text: str) -> None:
        """Note the text that a declined key will leave in the program."""
        self._sender.expect(text)
        self._update_abilities()

    def _send(self, keep: int | None = None, *, by_typing: bool = False) -> None:
        """Send the mirror's changes, but hold back the last ``keep`` characters.

        If ``keep`` is None, ``_usual_holdback`` says how many.
        """
        sender = self._sender
        if not self._mirror.before.startswith(sender.sent):
            self._replaced = sender.sent
        sender.send(self._usual_holdback() if keep is None else keep, by_typing=by_typing)
        if not sender.unsent:
            self.state = State.TYPING
        else:
            self.state = State.HOLDING if self.policy.editing is Editing.HOLD else State.OWING_SPACE
        self._update_abilities()

    def _usual_holdback(self) -> int:
        """How many characters at the end of the mirror's text are better not sent yet."""
        text = self._mirror.before
        new = text[Prefix.similarity(self._sender.sent, text) :]
        if "\n" in new:
            return 0
        if self.policy.editing is Editing.HOLD:
            return len(new) if len(new) <= MOST_HELD else min(MOST_HELD // 2, self._unfinished)
        # Punctuation removes a chip's space, so the space waits where it could not be deleted.
        ends_with_chip_space = text.endswith(" ") and self._unfinished > 0
        can_delete_space = self._may_delete and not self._reports.hides_spaces
        return 1 if ends_with_chip_space and not can_delete_space else 0

    def _send_waiting_edit(self) -> None:
        """Send the edit that waited for a report, unless it now has too much to delete."""
        sent = self._sender.sent
        if self._mirror.before.startswith(sent[: len(sent) - self.policy.deletable(sent)]):
            self._send()
        else:
            self._drop_waiting_edit()

    def _drop_waiting_edit(self) -> None:
        if self.state is State.AWAITING_REPORT:
            self.state = State.TYPING
            self._set_text(self._sender.sent)

    def _repair_lost_commit(self, report: Report) -> bool:
        """Commit again what GNOME Shell has dropped. Returns whether that explains the report."""
        found = self._sender.without_last_commit(report)
        if found is None:
            return False
        text, keys_to_come = found
        if not keys_to_come:
            self._drop_waiting_edit()
            self._sender.sent = text
            self._reports.restart(report)
            self.release()
            self._sender.confirm()  # It is tried only once, as a page may have refused the text.
            self._replaced = ""
        return True

    def _extend_mirror(self, report: Report) -> None:
        """Add to the mirror what an exact report shows before and after it."""
        mirror, sender, after = self._mirror, self._sender, report.after[:AFTER]
        if mirror.knows_start and mirror.after == after:
            return
        if not mirror.knows_start and "\n" not in sender.sent:
            earlier = report.before.removesuffix(sender.sent)[-BEFORE:]
            mirror.prepend(earlier)
            sender.sent = earlier + sender.sent
        mirror.after, mirror.knows_start = after, True
        self._update_abilities()
        self.session.reread(known=True)

    def _restart(self, report: Report | None = None) -> None:
        """Begin at a new place, of which nothing is known but the report."""
        self._learn()
        mirror, text = self._mirror, report or Report("")
        mirror.start, mirror.before, mirror.after = 0, text.before[-BEFORE:], text.after[:AFTER]
        mirror.knows_start = report is not None
        self.state, self._shown, self._replaced = State.ARRIVED, CandidateList(), ""
        self._sender.restart(mirror.before)
        self._reports.restart(report)
        self.session.restart(known=mirror.knows_start)
        self._update_abilities()

    def _learn(self) -> None:
        if self.learns and self._guard.allows_learning and not self._in_flight.has_unshown_letter:
            self.session.learn(self._mirror.start)
        self.session.forget_typed_text()
