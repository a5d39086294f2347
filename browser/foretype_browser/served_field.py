"""One field on a page: takes in the extension's messages, and says what it should show and do."""

import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

from foretype import Finding, FindingKind
from foretype.app.engine import Engine
from foretype.session import Abilities, CandidateList, Chip, Edit, Key, TabAccepts, chip_slot
from foretype.session.keymap import canonical_name
from foretype_browser.field import StringField
from foretype_browser.messages import Message
from foretype_browser.page_text import PageText
from foretype_browser.replay import Replay

UNDERLINED = 5000  # characters on each side of the cursor, in which mistakes are underlined

_MISSPELT = FindingKind.SPELLING, FindingKind.SPACING
_UNDOING_KEYS = "Backspace", "Undo"
# A page opens a list of its own at the cursor for @names, #tags, :emoji and /commands.
_OPENS_LIST_OF_PAGE = re.compile(r"(?<![\w/:])[@#:/][\w.+-]{0,40}\Z")


class Permissions(NamedTuple):
    """What the user allows where a field is."""

    trusted: bool = False  # it may be shown what Foretype has learned
    learns: bool = False
    tab: bool = False  # Tab accepts a chip


class ServedField:
    """The host's side of one field. The messages are described in ``extension/protocol.d.ts``.

    ``is_spared`` tells whether a word must not be corrected, whatever the session thinks.
    """

    def __init__(
        self, engine: Engine, permissions: Permissions, is_spared: Callable[[str], bool]
    ) -> None:
        tab = TabAccepts.IN_WORD if permissions.tab else TabAccepts.NEVER
        field = StringField(Abilities(tab, offers_sentence_starts=False))
        self.engine, self._permissions = engine, permissions
        self.session = engine.open_session(field)
        self._replay = Replay(field, self.session, is_spared)
        self._number = 0  # of the last message
        self._is_dismissed = False  # Esc has hidden the chips
        self._shown = CandidateList()

    def receive(self, message: Message) -> None:
        self._number = message["number"]
        self._is_dismissed = False
        match message["type"]:
            case "text":
                page = PageText.of(message["before"], message["selected"], message["after"])
                self._replay.follow(page, Key(message["key"], message["typed"]))
            case "swallowed":  # a key that the extension kept from the page
                self._press(Key(message["key"]))
            case "click":
                self._click(message["text"])
            case "escape":
                self.session.reject_correction()
                self._is_dismissed = True
            case "enter":  # which may send the text, and empty the field
                self.learn(is_finished=True)

    def learn(self, *, is_finished: bool = False) -> None:
        """Learn what has been typed here since the last time, if the user allows that.

        Unless the text ``is_finished``, the word at the cursor is left, as it may be half typed.
        """
        if self._permissions.learns:
            around = self.session.surrounding
            is_in_word = self.session.is_typing and around.typed and not is_finished
            self.session.learn(0, around.caret - len(around.typed) if is_in_word else None)

    def close(self) -> None:
        self.engine.close_session(self.session)

    def idle_work(self) -> Iterator[object]:
        """Proofread round the cursor, and then index the field's own words, in short steps."""
        session, (text, _, cursor) = self.session, self._replay.wanted
        is_underlined = session.settings.autocorrect != "off"
        near = [(max(0, cursor - UNDERLINED), cursor + UNDERLINED)] if is_underlined else []
        typing_at = cursor if session.is_typing else None
        yield from session.proofreading.check(near, session.marks, typing_at)
        yield from session.offers.index(text.split("\n"))

    def answer(self) -> Message:
        """All that the page should show and do, if nothing has happened since its last message."""
        page, wanted, edits = self._replay.page, self._replay.wanted, self._replay.edits
        edges = page.to_utf16(chain.from_iterable(edit[:2] for edit in edits))
        answer: Message = {
            "number": self._number,
            "edits": [[*edges[2 * i : 2 * i + 2], edit.text] for i, edit in enumerate(edits)],
            "selection": wanted.to_utf16((wanted.start, wanted.end)) if wanted != page else None,
            "underlines": None if edits else self._underlines(),
        }
        if (offered := self._offered()) is not None:
            self._shown = offered
            answer["chips"] = self._chips(offered)
        # Backspace is an ordinary key until the page has really made the correction.
        wanted_keys = self.session.wanted_keys if self.session.is_typing and not edits else []
        answer["swallow"] = [canonical_name(key) for key in wanted_keys if key in _UNDOING_KEYS]
        return answer

    def _offered(self) -> CandidateList | None:
        """The chips to show, or None while they wait for the boost."""
        text, cursor, _ = self._replay.wanted
        if self._is_dismissed or _OPENS_LIST_OF_PAGE.search(text, max(0, cursor - 50), cursor):
            return CandidateList()
        if finding := self._finding_at_cursor():
            fixes = finding.suggestions[: self.session.settings.chips]
            return CandidateList(tuple(Chip(fix) for fix in fixes))
        return (
            self.session.offers.candidates_if_ready() if self.session.is_typing else CandidateList()
        )

    def _chips(self, offered: CandidateList) -> list[Message | None]:
        if not any(offered.chips):
            return []
        keys = self.session.settings.keys_of_chips
        return [
            _described(chip, ["Tab", key] if chip.best else [key]) if chip else None
            for chip, key in zip(offered.chips, keys, strict=False)
        ]

    def _underlines(self) -> list[tuple[int, int, str]]:
        """Each as its start, end and style. A missing word is marked on the letter before it."""
        findings = self.session.proofreading.findings
        starts = [min(each.start, max(0, each.end - 1)) for each in findings]
        return list(
            zip(
                self._replay.page.to_utf16(starts),
                self._replay.page.to_utf16(each.end for each in findings),
                ("spelling" if each.kind in _MISSPELT else "other" for each in findings),
                strict=True,
            )
        )

    def _finding_at_cursor(self) -> Finding | None:
        """The underline that the user has moved the cursor to, whose fixes are then the chips."""
        _, start, end = self._replay.wanted
        findings = () if self.session.is_typing else self.session.proofreading.findings
        return next((each for each in findings if each.start <= start <= end <= each.end), None)

    def _press(self, key: Key) -> None:
        slot = chip_slot(key, self.session.settings)
        if (finding := self._finding_at_cursor()) and slot is not None:
            self._fix(finding, finding.suggestions[slot : slot + 1])
        elif self.session.is_typing or key.is_any(*_UNDOING_KEYS):
            self.session.press(key)

    def _click(self, text: str) -> None:
        """Accept the chip with this text, unless it is out of date."""
        if finding := self._finding_at_cursor():
            self._fix(finding, (text,) if text in finding.suggestions else ())
        elif self.session.is_typing:
            for chip in self._shown.chips:
                if chip and chip.text == text:
                    self.session.take(chip)

    def _fix(self, finding: Finding, chosen: tuple[str, ...]) -> None:
        """Apply the one fix in ``chosen``. It is empty if the key or the click matched none."""
        self.session.replace([Edit(finding.start, finding.end, text) for text in chosen])


def _described(chip: Chip, keys: list[str]) -> Message:
    hints = ["✓ Space", *keys] if chip.pending else keys
    return {
        "text": chip.text,
        "label": " ".join(chip.text.split()) or "Delete",
        "hint": " · ".join(hints),
        "marked": chip.best or chip.pending,
        "keys": [canonical_name(key) for key in keys],
    }
