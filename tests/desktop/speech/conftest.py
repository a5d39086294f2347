"""Speech services of the tests' own, so that nothing is heard."""

import html
import re
import sys
import tempfile
from functools import partial

import pytest
from PySide6.QtCore import QObject, QTimer
from PySide6.QtNetwork import QLocalServer

from foretype_desktop.speech.qt_speaker import QtSpeaker

VOICES = {
    "espeak-ng": ["English\ten-GB\tnone", "English+Adam\ten-GB\tAdam", "German\tde\tnone"],
    "rhvoice": ["Alan\ten\tnone"],
    "dummy": ["dummy\ten\tnone"],
}


class Service(QObject):
    """Answers as Speech Dispatcher does, and speaks a word every few milliseconds."""

    def __init__(self, path):
        super().__init__()
        self.voices, self.is_hung, self.tells_words = VOICES, False, True
        self.options, self.spoken, self.texts = {"OUTPUT_MODULE": "espeak-ng"}, [], []
        self.has_sound = True
        self.client, self._is_in_text, self._steps = None, False, []
        self._server = QLocalServer(self)
        self._server.newConnection.connect(self._accept)
        assert self._server.listen(path)
        self._timer = QTimer(self, interval=10)
        self._timer.timeout.connect(self._speak)
        self._timer.start()

    def close(self):
        self._timer.stop()
        self._server.close()

    def _accept(self):
        self.client = self._server.nextPendingConnection()
        self.client.readyRead.connect(self._read)

    def _read(self):
        while not self.is_hung and self.client.canReadLine():
            self._answer(self.client.readLine().data().decode().removesuffix("\r\n"))

    def _answer(self, line):
        match line.split(" ", 3):
            case ["."]:
                self._is_in_text = False
                self._send(225, len(self.texts))
            case _ if self._is_in_text:
                self.texts.append(line)
                for mark, word in re.findall(r'<mark name="(.*?)"/>([^<]*)', line):
                    self._steps.append((len(self.texts), mark, html.unescape(word).strip(" .")))
                self._steps.append((len(self.texts), None, None))
            case ["SPEAK"]:
                self._is_in_text = True
                self._send(230)
            case ["CANCEL", "self"]:
                self._send(213)
                for message in {message for message, *_ in self._steps}:
                    self._send(703, message, 1)
                self._steps.clear()
            case ["SET", "self", option, value]:
                if option == "OUTPUT_MODULE":
                    self.options.pop("SYNTHESIS_VOICE", None)
                self.options[option] = value
                self._send(200)
            case ["GET", option]:
                self._send(251, self.options[option])
            case ["LIST", "OUTPUT_MODULES"]:
                self._send(250, *self.voices)
            case ["LIST", "SYNTHESIS_VOICES"]:
                self._send(249, *self.voices[self.options["OUTPUT_MODULE"]])
            case _:
                pytest.fail(f"Not a command: {line}")

    def _speak(self):
        if self._steps and (self.has_sound or not self.spoken):
            message, mark, word = self._steps.pop(0)
            if word is None:
                self._send(702, message, 1)
                return
            self.spoken.append(word)
            if self.tells_words:
                self._send(700, message, 1, mark)

    def _send(self, code, *values):
        lines = [*(f"{code}-{value}" for value in values), f"{code} OK", ""]
        self.client.write("\r\n".join(lines).encode())


@pytest.fixture
def socket_path(monkeypatch):
    if sys.platform != "linux":
        pytest.skip("Speech Dispatcher is Linux's")
    with tempfile.TemporaryDirectory() as folder:  # tmp_path can be too long for a socket
        monkeypatch.setenv("SPEECHD_ADDRESS", f"unix_socket:{folder}/socket")
        yield f"{folder}/socket"


@pytest.fixture
def service(qapp, socket_path):
    service = Service(socket_path)
    yield service
    service.close()


@pytest.fixture
def use_qt(monkeypatch):
    """``use_qt(plugin)`` makes speech go through that engine of Qt's."""
    pytest.importorskip("PySide6.QtTextToSpeech", exc_type=ImportError)
    target = "foretype_desktop.speech.SystemSpeaker"
    return lambda plugin: monkeypatch.setattr(target, partial(QtSpeaker, plugin=plugin))


@pytest.fixture
def highlights(window):
    """Each text that reading has highlighted, in order. An empty one ends a reading."""
    editor, seen = window.page.editor, []
    highlight = editor.highlight

    def record(kind, selections):
        if kind == "reading":
            seen.append("".join(each.cursor.selectedText() for each in selections))
        highlight(kind, selections)

    editor.highlight = record
    return seen
