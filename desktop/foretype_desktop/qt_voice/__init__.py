"""The process in which Qt speaks, on Windows and macOS. If it crashes, the editor goes on.

It lies outside the package ``speech`` so that the process loads nothing of the editor.
"""

import os

from PySide6.QtCore import QCoreApplication
from PySide6.QtNetwork import QLocalSocket

from foretype_desktop.qt_voice.channel import Channel


def serve(address: str, plugin: str) -> None:
    """Speak for the editor that listens at ``address``, until it hangs up."""
    os.environ["QT_EVENT_DISPATCHER_CORE_FOUNDATION"] = "1"  # macOS reports speech in that loop
    application = QCoreApplication([])
    socket = QLocalSocket()
    socket.disconnected.connect(application.quit)
    socket.connectToServer(address)  # first, so that the editor hears of a crash at once
    if not socket.waitForConnected():
        return
    channel = Channel(socket)
    try:
        # Imported here because the editor imports this module, and must never load Qt's speech.
        from foretype_desktop.qt_voice.voice import Voice
    except ImportError:  # it links to media libraries that some editions of Windows lack
        channel.send("voices", [])
    else:
        Voice(channel, plugin)
    if socket.state() == QLocalSocket.LocalSocketState.ConnectedState:
        application.exec()
