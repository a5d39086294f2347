"""A typist who follows scripts, and a small text field for them to type in.

In a script ``[word]`` takes that chip, ``<Name>`` presses a key, ``<paste:text>`` pastes,
``<compose:text>`` is an input method's commit, and ``<click:3>`` puts the caret after three
characters. All else is typed. In a text, ``‸`` is the caret, and two of them bound a selection.
"""

import re
from functools import partial

from foretype import Predictor
from foretype.base.settings import Settings
from foretype.profile import Entry, Status
from foretype.session import Abilities, Key, Session

CARET = "‸"
_STEP = re.compile(r"\[(?P<chip>[^]]+)\]|<(?P<key>\w+)(?::(?P<value>[^>]*))?>|.", re.DOTALL)


def english_predictor(model):
    """A predictor whose user has some rules of their own."""
    predictor = Predictor(model=model)
    rules = {"addr": "12 Mill Lane\nLeeds", "fo": "of", "omw": "on my way"}
    predictor.profile.put(Entry(Status.RULE, word, replacement=rules[word]) for word in rules)
    return predictor


class BrokenPredictor(Predictor):
    """Fails, with the user's text in the message."""

    def suggest(self, before, *_arguments, **_options):
        raise RuntimeError(before)

    fix = findings = starts_sentence = suggest


def parse(marked):
    """The text, and its selection's start and end. With no mark the caret is at the end."""
    text = marked.replace(CARET, "")
    start = marked.index(CARET) if CARET in marked else len(text)
    return text, start, marked.rindex(CARET) - 1 if marked.count(CARET) == 2 else start


class Typist:
    """Subclasses supply ``session``, ``text``, ``selection`` and the actions."""

    def watch(self, session):
        """Take a session, and note what it reports."""
        self.session, self.failures, self.saved, self.kept = session, [], [], []
        session.failed.connect(lambda: self.failures.append(True))
        session.keys_saved.connect(self.saved.append)
        session.kept.connect(self.kept.extend)
        return session

    def typed_text(self, *ends):
        """What the session gives to be learned, a stretch on each line."""
        self.kept.clear()
        self.session.learn(*ends)
        stretches = (text[a:b].strip() for text, typed in self.kept for a, b in typed)
        return "\n".join(filter(None, stretches))

    def play(self, script):
        for step in _STEP.finditer(script):
            if step["chip"]:
                assert step["chip"] in self.chips, f"{self.marked!r} offers {self.chips}"
                self.take(self.chips.index(step["chip"]))
            elif step["value"] is not None:
                getattr(self, step["key"])(step["value"])
            elif step["key"]:
                self.press(step["key"])
            else:
                self.type(step[0])
            assert not self.failures
        return self

    @property
    def chips(self):
        return [chip.text if chip else None for chip in self.session.candidates.chips]

    @property
    def marked(self):
        """The text with its caret, which is left out at the very end."""
        text, (start, end) = self.text, self.selection
        selected = text[start:end] + CARET if start < end else ""
        return text if start == len(text) else text[:start] + CARET + selected + text[end:]


class Field(Typist):
    """An editor's field that counts code points, with the plainest undo there is."""

    def __init__(self, predictor, marked="", open_session=None, **settings):
        self.text, *self.selection = parse(marked)
        self.now = 0.0
        self._history, self._step = [self.text], 0
        self.predictor = predictor
        field, clock = _TextField(self), lambda: self.now
        own = partial(Session, predictor=predictor, settings=Settings(**settings), clock=clock)
        self.watch((open_session or own)(field))

    @property
    def can_undo(self):
        return self._step > 0

    def type(self, text):
        assert self.session.press(Key(text=text))

    def compose(self, text):
        self.session.type(text, composed=True)

    def take(self, slot):
        self.session.take(self.session.seen.chips[slot])

    def paste(self, text):
        self.edit([(*self.selection, text)], self.selection[0] + len(text))

    def click(self, position):
        self.select(int(position), int(position))

    def select(self, start, end):
        self.selection = [max(0, min(at, len(self.text))) for at in (start, end)]
        self.session.moved()

    def press(self, key):
        start, end = self.selection
        if self.session.press(
            Key({"Backtab": "Shift+Tab", "CtrlRight": "Ctrl+Right"}.get(key, key))
        ):
            return
        match key:
            case "Backspace" if end:
                start = min(start, end - 1)
                self.edit([(start, end, "")], start)
            case "Delete" if start < len(self.text):
                self.edit([(start, max(end, start + 1), "")], start)
            case "Left":
                self.click(start - (start == end))
            case "Right" | "CtrlRight":
                self.click(end + (start == end))
            case "End":
                self.click((self.text + "\n").index("\n", end))

    def edit(self, edits, caret, join=False):
        for start, end, text in reversed(edits):
            self.text = self.text[:start] + text + self.text[end:]
            shift = len(text) - (end - start)
            self.selection = [
                at + shift if at >= end else min(at, start + len(text)) for at in self.selection
            ]
        if caret is not None:
            self.selection = [caret, caret]
        self._step += not join
        self._history[self._step :] = [self.text]
        start, end = edits[0][0], edits[-1][1]
        grown = sum(len(text) - (end - start) for start, end, text in edits)
        self.session.changed(start, end - start, end - start + grown)
        self.session.moved()

    def go(self, steps):
        """Move through the history, and report the one range in which the two texts differ."""
        if not 0 <= self._step + steps < len(self._history):
            return
        self._step += steps
        old, new = self.text, self._history[self._step]
        tail = _shared(old[::-1], new[::-1])
        head = _shared(old[: len(old) - tail], new[: len(new) - tail])
        caret = len(new) if self.selection[1] == len(old) else len(new) - tail
        self.text, self.selection = new, [caret, caret]
        self.session.changed(head, len(old) - tail - head, len(new) - tail - head)


def _shared(one, other):
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))


class _TextField:
    length = staticmethod(len)

    def __init__(self, field):
        self._field = field
        self.replace = field.edit
        self.abilities = Abilities.of_editor(self, self.line_starts)

    def selection(self):
        return tuple(self._field.selection)

    def read(self, start, end):
        return self._field.text[max(0, start) : max(0, end)]

    def editable(self):
        return 0, len(self._field.text)

    def line_starts(self, start, end):
        text = self._field.text
        later = [at + 1 for at in range(start, end - 1) if text[at] == "\n"]
        return [text.rfind("\n", 0, start) + 1, *later]

    def step(self):
        return self._field._step

    def undo(self):
        self._field.go(-1)

    def redo(self):
        self._field.go(1)
