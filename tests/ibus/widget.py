"""A program's text field as it behaves with no input method, and the keys that it knows."""

from foretype_ibus.keyboard import ALT, CONTROL, KeyEvent

SYMBOLS = {
    "Backspace": 0xFF08,
    "Tab": 0xFF09,
    "\n": 0xFF0D,
    "Esc": 0xFF1B,
    "Delete": 0xFFFF,
    "Left": 0xFF51,
    "Right": 0xFF53,
    "Home": 0xFF50,
    "End": 0xFF57,
    "Insert": 0xFF63,
    "Ctrl": 0xFFE3,
    "Alt": 0xFFE9,
    "Compose": 0xFF20,
    "Acute": 0xFE51,
    "Circumflex": 0xFE52,
}
ALIASES = {"\t": "Tab", "SelectAll": "Ctrl+a", "Undo": "Ctrl+z"}


def event_of(key):
    """The event for a character, a key's name, or a chord such as "Alt+1"."""
    key, state = ALIASES.get(key, key), 0
    for prefix, mask in (("Ctrl+", CONTROL), ("Alt+", ALT)):
        if key.startswith(prefix):
            key, state = key.removeprefix(prefix), mask
    symbol = SYMBOLS.get(key) or (ord(key) if ord(key) < 256 else 0x1000000 + ord(key))
    return KeyEvent(symbol, "1234567890".find(key) + 2 if key.isdigit() else 30, state)


class Widget:
    """A run of typed letters is one step of undo. Each commit and deletion is one of its own."""

    def __init__(self):
        self.text, self.start, self.end = "", 0, 0
        self._history, self._run_end = [], None

    def put(self, text, start=None):
        start = self.start if start is None else start
        self._history.append((self.text, self.start, self.end))
        self.text = self.text[:start] + text + self.text[self.end :]
        self.select(start + len(text))

    def select(self, start, end=None):
        self._run_end = None
        ends = start, start if end is None else end
        self.start, self.end = (max(0, min(at, len(self.text))) for at in ends)

    def press(self, key):
        start, end = self.start, self.end
        match key:
            case "Backspace" if end:
                self.put("", min(start, end - 1))
            case "Delete" if start < len(self.text):
                self.select(start, max(end, start + 1))
                self.put("")
            case "Left":
                self.select(start - (start == end))
            case "Right":
                self.select(end + (start == end))
            case "Home":
                self.select(self.text.rfind("\n", 0, start) + 1)
            case "End":
                self.select((self.text + "\n").index("\n", end))
            case "SelectAll":
                self.select(0, len(self.text))
            case "Undo" if self._history:
                self.text, self.start, self.end = self._history.pop()
                self._run_end = None
            case "Tab":
                self.put("\t")
            case _ if len(key) == 1:
                joins = self._run_end == start
                self.put(key)
                del self._history[len(self._history) - joins :]
                self._run_end = self.end
