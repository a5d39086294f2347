"""Sends the mirror's changes to the program, and remembers what the program has been sent."""

from typing import Protocol

from rapidfuzz.distance import Prefix

from foretype.session.spacing import line_of
from foretype.session.surrounding import AFTER
from foretype_ibus.mirror.field import Mirror
from foretype_ibus.mirror.in_flight import InFlight
from foretype_ibus.mirror.policy import Delivery, Editing, Policy
from foretype_ibus.mirror.reports import ExpectedReports, Line, Report


class Program(Protocol):
    """What an input method can do to a program's text."""

    def hold(self, text: str) -> None:
        """Show text as the preedit, which the program keeps on a click or a change of focus."""

    def commit(self, text: str) -> None:
        """Insert text at the cursor."""

    def delete(self, count: int) -> None:
        """Delete characters before the cursor."""


class Sender:
    """Between actions, the mirror's text is ``sent`` followed by ``unsent``."""

    def __init__(
        self,
        program: Program,
        mirror: Mirror,
        policy: Policy,
        reports: ExpectedReports,
        in_flight: InFlight,
    ) -> None:
        self.sent = ""  # what the program has before its cursor, once everything has arrived
        self.unsent = ""  # It shows as the preedit only where the user has chosen to hold words.
        self.unconfirmed: range | None = None  # the positions of a commit that may be dropped
        self._program, self._mirror, self._policy = program, mirror, policy
        self._reports, self._in_flight = reports, in_flight

    def restart(self, text: str) -> None:
        """Begin at a place where the program has this text before its cursor."""
        self.sent, self.unsent, self.unconfirmed = text, "", None

    def send(self, keep: int, *, by_typing: bool) -> None:
        """Send what the mirror has changed, except for its last ``keep`` characters.

        ``by_typing`` says that the change was made by a key that types a character.
        """
        text = self._mirror.before
        same = Prefix.similarity(self.sent, text)
        end = max(same, len(text) - keep)
        ready, unsent = text[same:end], text[end:]
        if ready:
            self.withhold("")
        if same < len(self.sent):
            self._program.delete(len(self.sent) - same)
            self._in_flight.edited()
            self.expect(text[:same])
        if ready:
            self._commit(ready, by_typing)
        self.withhold(unsent)

    def withhold(self, text: str) -> None:
        """Set the text that is not sent yet."""
        if text != self.unsent and self._policy.editing is Editing.HOLD:
            self._program.hold(text)
        self.unsent = text

    def expect(self, text: str) -> None:
        """Note that the program is going to have ``text``. It may report each step on the way."""
        whole = self._mirror.knows_start or "\n" in text
        for end in range(min(len(self.sent) + 1, len(text)), len(text) + 1):
            typed = end > len(self.sent) and not text[end - 1].isspace()
            self._reports.expect(Line(line_of(text[:end]), whole, typed))
        self.sent = text[self._mirror.trim() :]

    def confirm(self) -> None:
        """Note that all keys and edits have arrived."""
        self.unconfirmed = None
        self._in_flight.arrived()

    def without_last_commit(self, report: Report) -> tuple[str, str] | None:
        """If the report lacks our last commit, the text that it shows and the keys still to come.

        A lost commit is certain only once the report shows a key that was typed after it.
        """
        lost, start = self.unconfirmed, self._mirror.start
        if not lost or report.after[:AFTER] != self._mirror.after:
            return None
        head, keys = self.sent[: lost.start - start], self.sent[lost.stop - start :]
        for shown in range(len(keys), 0, -1):
            text = head + keys[:shown]
            if Line(line_of(text), whole=True).fits(report):
                can_retype = shown <= self._policy.deletable(text)
                return (text, keys[shown:]) if can_retype else None
        return None

    def _commit(self, text: str, by_typing: bool) -> None:
        if self._policy.delivery is Delivery.REPLAYS_KEY and len(text) == 1 and not by_typing:
            self._program.commit("")  # Chromium ties the key to the first commit that follows it.
        self._program.commit(text)
        if self._policy.delivery is Delivery.LOSSY:
            start = self._mirror.start + len(self.sent)
            self.unconfirmed = range(start, start + len(text))
        self._in_flight.edited()
        self.expect(self.sent + text)
