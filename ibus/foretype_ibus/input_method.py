"""The input method: follows the focus and the keys, and gives each field a session of its own."""

import time
from collections.abc import Callable

from foretype.app.engine import Engine
from foretype.session import CandidateList, Key, chip_slot
from foretype_ibus import keyboard, menu
from foretype_ibus.cursor_units import ReportReader
from foretype_ibus.focus import ContentType, Focus
from foretype_ibus.keyboard import Composer, KeyEvent
from foretype_ibus.mirror.in_flight import Caret
from foretype_ibus.mirror.policy import Policy
from foretype_ibus.mirror.reconciler import Reconciler
from foretype_ibus.mirror.state import State
from foretype_ibus.outbox import Outbox
from foretype_ibus.programs import KINDS, kind_of


class InputMethod:
    """Takes IBus's calls, one at a time, and leaves its answers in the outbox."""

    def __init__(
        self, engine: Engine, outbox: Outbox, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._engine, self._outbox, self._clock = engine, outbox, clock
        self._composer = Composer()
        self._on = True
        self._focus = Focus(clock)
        self._menu_client = ""  # the last client that was a program, as the menu takes the focus
        self._readers = {kind: ReportReader(kind.units) for kind in KINDS}
        self._field: Reconciler | None = None  # None while Foretype is off
        self._overtyping = False
        self._down: KeyEvent | None = None  # the last key, until it is released
        self._sends_releases = False
        self._chord_taken = False  # whether we have used a key since Alt went down
        self._chip_taken = False  # whether the key that is down has accepted a chip
        engine.settings_changed.connect(lambda _old, _new: self._show_menu())

    def awaits_report(self, event: KeyEvent) -> bool:
        """Whether a report that is on its way may decide what this key can do."""
        return bool(self._field and self._field.awaits_report(event.key()))

    # Focus

    def focus_in(self, client: str) -> None:
        self.focus_out()
        self._focus.enter(client)
        if client != "fake":
            self._menu_client = client
        self._engine.refresh_settings()
        self._outbox.ask_for_reports()
        self._show_menu()
        self._follow()

    def focus_out(self) -> None:
        """End the field's session. The program keeps any preedit by itself."""
        self._readers[kind_of(self._focus.client)].forget_text()
        self._focus.leave()
        self._overtyping, self._down, self._sends_releases = False, None, False
        self._composer.reset()
        self._close()

    def set_content_type(self, content: ContentType) -> None:
        """Note the field's purpose. Some programs send it in place of a change of focus."""
        self._focus.set_content(content)
        if self._field and not content.is_prose:  # the last letters may have gone there already
            self._field.learns = False
        if not (self._field and self._field.state is State.HOLDING):
            self._close()
            self._follow()

    # Keys and clicks

    def key(self, event: KeyEvent, at: float) -> bool:
        """Handle a key that arrived at the time ``at``. False leaves it to the program."""
        if event.is_release:
            return self._release(event)
        repeat = self._sends_releases and self._down == event
        self._down, self._chip_taken = event, self._chip_taken and repeat
        self._follow()
        if event.is_modifier:
            self._modifier(event)
            return False
        self._outbox.show_again()
        key = event.key(repeat)
        self._focus.pressed(key)
        taken = self._chip_taken or self._press(event, key, at)
        self._chord_taken |= taken and bool(event.state & keyboard.ALT)
        return taken

    def click(self, index: int) -> None:
        """Accept the candidate that was clicked."""
        if self._field and index < len(self._outbox.slots):
            self._field.take(self._outbox.slots[index])

    def choose(self, item: str, checked: bool) -> None:
        """Apply a choice in the panel's menu."""
        if item == menu.ON:
            self._on = checked
        else:
            self._engine.refresh_settings()
            if changes := menu.changes(item, checked, self._engine.settings, self._menu_client):
                self._engine.change_settings(**changes)
        self._follow()
        self._show_menu()

    # News from the program, and from the service

    def report(self, text: str, caret: int, anchor: int) -> None:
        """Take in the text round the cursor. Where Foretype is off, it is dropped unread."""
        if not self._field:
            return
        report = self._readers[kind_of(self._focus.client)].read(text, caret, anchor)
        if report.is_password:  # Firefox does not announce a field that has the focus at its start.
            self._focus.remember_password()
        self._field.report(report)

    def locate(self, caret: Caret, width: int) -> None:
        """Note where the program draws its cursor, and how wide."""
        self._focus.locate(caret, width)
        if self._field:
            self._field.locate(caret)

    def reset(self) -> None:
        self._composer.reset()
        if self._field:
            self._field.reset()

    def pause(self) -> None:
        """No key has come for a while."""
        if self._field:
            self._field.pause()

    def rank(self) -> None:
        """Nothing else is waiting, so bring the chips up to date."""
        shown = self._field.candidates if self._field and self._policy() else CandidateList()
        self._outbox.show(shown, self._engine.settings)

    def abandon(self) -> None:
        """Start afresh after a bypass, during which keys went through and signals were dropped."""
        self._outbox.ask_for_reports()
        self._show_menu(afresh=True)
        self._composer.reset()
        self._outbox.hide()
        if self._field:
            self._field.abandon()

    def _press(self, event: KeyEvent, key: Key, at: float) -> bool:
        settings = self._engine.settings
        if not key.text and key.is_any(settings.input_method_key) and self._focus.policy(settings):
            if not key.repeat:
                self.choose(menu.ON, not self._on)
            return True
        if (composed := self._composer.feed(event)) is not None:
            if composed and self._field:
                self._field.insert(composed)
            elif composed:
                self._outbox.commit(composed)
            return True
        if key.is_any("Insert"):  # In overtype mode, a chip would type over the next words.
            self._overtyping = not self._overtyping
        taken = bool(self._field and self._field.press(key, at))
        self._chip_taken = taken and (key.is_any("Tab") or chip_slot(key, settings) is not None)
        return taken

    def _modifier(self, event: KeyEvent) -> None:
        """Commit as soon as a shortcut begins, since some programs act on it before they ask us."""
        if event.symbol in keyboard.ALT_KEYS:
            self._chord_taken = False
        name, chip_keys = keyboard.COMMAND_KEYS.get(event.symbol), self._engine.settings.chip_keys
        if not (self._field and name) or any(name in key for key in chip_keys):
            return
        holds = self._field.state is State.HOLDING
        if name == "Ctrl" and holds and "Undo" in self._field.session.wanted_keys:
            return  # Ctrl+Z may follow, and a correction that is committed could not be undone.
        self._field.release()

    def _release(self, event: KeyEvent) -> bool:
        """Handle a key's release. That of Alt is swallowed after a chip, or a menu would open."""
        self._sends_releases = True
        if self._down and self._down.code == event.code:
            self._down = None
        is_alt = event.symbol in keyboard.ALT_KEYS
        return is_alt and self._chord_taken and kind_of(self._focus.client).sees_lone_alt

    def _policy(self) -> Policy | None:
        """What Foretype may do now, or None if it is off."""
        is_on = self._on and not self._overtyping
        return self._focus.policy(self._engine.settings) if is_on else None

    def _follow(self) -> None:
        """Start or end the session, as the field, the settings and the user now require."""
        settings, policy = self._engine.settings, self._policy()
        if self._field and self._field.policy != policy:
            self._field.release()
            self._close()
        if policy and not self._field:
            self._field = Reconciler(self._engine.open_session, self._outbox, policy, self._clock)
            self._engine.focus(self._field.session)
            if self._focus.caret:
                self._field.locate(self._focus.caret)
        if self._field:
            self._field.learns = settings.learn_elsewhere and not self._focus.content.is_private

    def _close(self) -> None:
        """Drop the session, and with it the typed text and the refusals."""
        if field := self._field:
            self._field = None
            self._engine.close_session(field.session)
            self._engine.refresh_settings()
            field.learns &= self._engine.settings.learn_elsewhere
            field.leave()
            self._engine.user.history.store_keys()
            self._outbox.hide()

    def _show_menu(self, afresh: bool = False) -> None:
        self._outbox.set_menu(
            menu.items(self._on, self._engine.settings, self._menu_client), afresh
        )
