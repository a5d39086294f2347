"""Speech on Linux, through Speech Dispatcher."""

from collections import defaultdict
from functools import partial
from html import escape
from typing import NamedTuple

import regex
from PySide6.QtCore import QLocale, QObject, QTimer

from foretype_desktop.page.positions import units
from foretype_desktop.speech.speaker import NO_VOICE, Speaker
from foretype_desktop.speech.ssip import Connection

# With no working sound output the service begins a text, and then reports nothing for ever.
STALL = 5000  # milliseconds without a report, beyond the time that the speech itself may take
SLOWEST = 500  # milliseconds for a character, which is more than the slowest voice takes
NO_SOUND = "Reading aloud has stopped, because no sound could be played. Check the sound settings."

_OPTIONS = (
    "CLIENT_NAME user:foretype:main",
    "NOTIFICATION all on",
    "PRIORITY message",  # such texts wait for each other, where those of "text" cut each other off
    "SSML_MODE on",
)
_LONGEST_WAIT = 100_000  # characters; a timer cannot count much further
_MARK, _END, _CANCELLED = "700", "702", "703"
# eSpeak has a hundred variants of each voice, named as "English+Adam". These are listed.
_VARIANTS = ("", "female2")
_CHUNK = regex.compile(r"[^\s\p{Cc}]+")
_WORD = regex.compile(r"\w(?:.*\w)?")
_OUR_MARK = regex.compile(r"(\d+)_(\d+)")


class _Voice(NamedTuple):
    module: str  # the synthesiser that has it
    language: str


class LinuxSpeaker(Speaker):
    """Puts a mark before each word, which the service reports as the voice passes it."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._voices: dict[QLocale.Language, dict[str, _Voice]] = defaultdict(dict)
        self._usual_module = ""
        self._turn = 0  # counts texts and stops, to tell which text is the last
        self._message = ""  # the service's number for the last text
        self._characters = 0  # of the texts that are being spoken or are waiting
        self._stall = QTimer(self, singleShot=True)
        self._stall.timeout.connect(lambda: self.failed.emit(NO_SOUND))
        self._service = Connection(self)
        self._service.opened.connect(self._greet)
        self._service.failed.connect(self.failed)
        self._service.notified.connect(self._follow)

    def start(self) -> None:
        self._service.open()

    def voices(self, language: QLocale.Language) -> list[str]:
        return list(self._voices[language])

    def choose(self, language: QLocale.Language, voice: str, rate: float) -> None:
        voices, system = self._voices[language], QLocale.system()
        code = system.name().replace("_", "-")
        if voices and system.language() != language:
            code = next(iter(voices.values())).language
        # Setting a module forgets the voice, and setting a language may pick a module.
        self._set(f"OUTPUT_MODULE {self._usual_module}", f"LANGUAGE {code}")
        if voice in voices:
            self._set(f"OUTPUT_MODULE {voices[voice].module}", f"SYNTHESIS_VOICE {voice}")
        self._set(f"RATE {round(100 * rate)}")

    def _speak(self, text: str) -> None:
        self._turn, self._message = self._turn + 1, ""
        self._characters += len(text)
        self._service.send(f"SPEAK\r\n{_marked(text)}\r\n.", partial(self._queued, self._turn))

    def _cancel(self) -> None:
        self._turn, self._message = self._turn + 1, ""
        self._stop_watching()
        self._service.send("CANCEL self")

    def _expect_report(self, characters: int) -> None:
        """The next report is due once this much has been spoken."""
        self._stall.start(STALL + SLOWEST * min(characters, _LONGEST_WAIT))

    def _stop_watching(self) -> None:
        self._stall.stop()
        self._characters = 0

    def _set(self, *options: str) -> None:
        for option in options:
            self._service.send(f"SET self {option}")

    def _greet(self) -> None:
        self._set(*_OPTIONS)
        self._service.send("GET OUTPUT_MODULE", self._note_usual_module)
        self._service.send("LIST OUTPUT_MODULES", self._list_voices)

    def _note_usual_module(self, names: list[str]) -> None:
        self._usual_module = "".join(names)

    def _list_voices(self, modules: list[str]) -> None:
        for module in modules:
            if module != "dummy":  # it only says that speech is not set up
                self._set(f"OUTPUT_MODULE {module}")
                self._service.send("LIST SYNTHESIS_VOICES", partial(self._note_voices, module))
        self._service.send(f"SET self OUTPUT_MODULE {self._usual_module}", self._get_ready)

    def _note_voices(self, module: str, lines: list[str]) -> None:
        for line in lines:
            name, _, details = line.partition("\t")
            if name.partition("+")[2] in _VARIANTS:
                code = regex.split(r"[-_\t]", details)[0]
                self._voices[QLocale(code).language()].setdefault(name, _Voice(module, code))

    def _get_ready(self, _values: list[str]) -> None:
        if any(self._voices.values()):
            self._become_ready()
        else:
            self.failed.emit(NO_VOICE)

    def _queued(self, turn: int, numbers: list[str]) -> None:
        if turn == self._turn:
            self._message = "".join(numbers)
            self._expect_report(self._characters)

    def _follow(self, event: str, values: list[str]) -> None:
        if values[:1] != [self._message]:
            return
        if event == _MARK and (word := _OUR_MARK.fullmatch(values[-1])):
            self._expect_report(int(word[2]))
            self.word_reached.emit(int(word[1]), int(word[2]))
        elif event in (_END, _CANCELLED):
            self._stop_watching()
            self.finished.emit()


def _marked(text: str) -> str:
    """The text as one line of SSML, so that no part of it can be taken for a command or a tag."""
    parts, position, counted = [], 0, 0
    for chunk in _CHUNK.finditer(text):
        mark = ""
        if word := _WORD.search(text, *chunk.span()):
            position, counted = position + units(text[counted : word.start()]), word.start()
            mark = f'<mark name="{position}_{units(word[0])}"/>'
        parts.append(mark + escape(chunk[0], quote=False))
    return f"<speak>{' '.join(parts)}</speak>"
