"""The input method: decides where Foretype is on, and gives each focus a session of its own."""

import time
from collections.abc import Callable

from foretype.anywhere.editor_focus import editor_has_focus
from foretype.app.engine import Engine
from foretype.session import CandidateList, Key, chip_slot
from foretype_ibus import keyboard, menu
from foretype_ibus.keyboard import Composer, KeyEvent
from foretype_ibus.mirror.reconciler import Reconciler
from foretype_ibus.mirror.reports import Report
from foretype_ibus.mirror.transit import Caret
from foretype_ibus.outbox import Outbox
from foretype_ibus.programs import ContentType, kind_of, policy_for, program_of


class InputMethod:
    """Takes IBus's calls, one at a time, and leaves its answers in the outbox."""

    def __init__(
        self, engine: Engine, outbox: Outbox, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._engine, self._outbox, self._clock = engine, outbox, clock
        self._composer = Composer()
        self._on = True
        self._client = ""  # the name of the one that has the focus
        self._named = ""  # the last that was a program's, for the menu
        self._content = ContentType()  # IBus sends it only when it changes, so it outlasts a focus
        self._field: Reconciler | None = None  # None while Foretype is off
        self._caret: Caret | None = None
        self._overtyping = False
        self._down: KeyEvent | None = None  # the last key, until it is released
        self._sends_releases = False
        self._chord_taken = False  # since Alt went down
        self._chip_taken = False  # by the key that is down
        engine.settings_changed.connect(lambda _old, _new: self._show_menu())

    def awaits_report(self, event: KeyEvent) -> bool:
        """Whether a report that is on its way may decide what this key can do."""
        return bool(self._field and self._field.awaits_report(event.key()))

    # Focus

    def focus_in(self, client: str) -> None:
        self.focus_out()
        self._client, self._outbox.kind = client, kind_of(client)
        self._named = self._named if client == "fake" else client
        self._engine.refresh_settings()
        self._outbox.ask_for_reports()
        self._show_menu()
        self._follow()

    def focus_out(self) -> None:
        """The program keeps the held text by itself."""
        self._client, self._overtyping, self._down, self._sends_releases = "", False, None, False
        self._caret = None
        self._composer.reset()
        self._close()

    def set_content_type(self, content: ContentType) -> None:
        """It comes just after the focus, and in some programs in place of a change of focus."""
        self._content = content
        if self._field and not content.is_prose:  # the last letters may have gone there already
            self._field.learns = False
        if not (self._field and self._field.is_holding):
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
        taken = self._chip_taken or self._press(event, event.key(repeat), at)
        self._chord_taken |= taken and bool(event.state & keyboard.ALT)
        return taken

    def click(self, index: int) -> None:
        """A click on a candidate."""
        if self._field and index < len(self._outbox.slots):
            self._field.take(self._outbox.slots[index])

    def choose(self, item: str, checked: bool) -> None:
        """A choice in the panel's menu."""
        if item == menu.ON:
            self._on = checked
        else:
            self._engine.refresh_settings()
            if changes := menu.changes(item, checked, self._engine.settings, self._named):
                self._engine.change_settings(**changes)
        self._follow()
        self._show_menu()

    # News from the program, and from the service

    def report(self, text: str, caret: int, anchor: int) -> None:
        """The text round the caret. Where Foretype is off it is dropped unread."""
        if not self._field:
            return
        if self._outbox.kind.utf16:
            units = text.encode("utf-16-le")
            heads = (units[: 2 * at].decode("utf-16-le", "ignore") for at in (caret, anchor))
            caret, anchor = map(len, heads)
        start, end = sorted((caret, anchor))
        self._field.report(Report(text[:start], text[end:], text[start:end]))

    def locate(self, caret: Caret) -> None:
        """Where the program draws its caret."""
        self._caret = caret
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
        shown = self._field.candidates if self._field and self._is_wanted() else CandidateList()
        self._outbox.show(shown, self._engine.settings)

    def abandon(self) -> None:
        """Keys have been let through without us, and no signal has been sent meanwhile."""
        self._show_menu(afresh=True)
        self._composer.reset()
        self._outbox.hide()
        if self._field:
            self._field.abandon()

    def _press(self, event: KeyEvent, key: Key, at: float) -> bool:
        settings = self._engine.settings
        if not key.text and key.is_any(settings.input_method_key) and self._may_be_on():
            if not key.repeat:
                self.choose(menu.ON, not self._on)
            return True
        if (composed := self._composer.feed(event)) is not None:
            if composed:
                (self._field.insert if self._field else self._outbox.commit)(composed)
            return True
        if key.is_any("Insert"):  # a preedit covers nothing, and a chip would cover too much
            self._overtyping = not self._overtyping
        taken = bool(self._field and self._field.press(key, at))
        self._chip_taken = taken and (key.is_any("Tab") or chip_slot(key, settings) is not None)
        return taken

    def _modifier(self, event: KeyEvent) -> None:
        """Commit as soon as a shortcut begins, since some programs act on it before they ask us."""
        if event.symbol in keyboard.ALT_KEYS:
            self._chord_taken = False
        name, chip_keys = keyboard.COMMAND_KEYS.get(event.symbol), self._engine.settings.chip_keys
        if self._field and name and not any(name in key for key in chip_keys):
            self._field.release()

    def _release(self, event: KeyEvent) -> bool:
        self._sends_releases = True
        if self._down and self._down.code == event.code:
            self._down = None
        is_alt = event.symbol in keyboard.ALT_KEYS
        return is_alt and self._chord_taken and self._outbox.kind.sees_lone_alt

    def _may_be_on(self) -> bool:
        policy = policy_for(self._client, self._engine.settings)
        if policy is None or not self._content.is_prose:
            return False
        return bool(program_of(self._client)) or not editor_has_focus()

    def _is_wanted(self) -> bool:
        return self._on and not self._overtyping and self._may_be_on()

    def _follow(self) -> None:
        """Start or end the session, as the field, the settings and the user now have it."""
        settings = self._engine.settings
        policy = policy_for(self._client, settings) if self._is_wanted() else None
        if self._field and self._field.policy != policy:
            self._field.release()
            self._close()
        if policy and not self._field:
            self._field = Reconciler(self._engine.open_session, self._outbox, policy, self._clock)
            self._engine.focus(self._field.session)
            if self._caret:
                self._field.locate(self._caret)
        if self._field:
            self._field.learns = settings.learn_elsewhere and not self._content.is_private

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
        self._outbox.set_menu(menu.items(self._on, self._engine.settings, self._named), afresh)
