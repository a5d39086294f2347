"""Tries the packed commands, as a module or file that was left out shows only in use."""

import io
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import docx
from PySide6.QtGui import QGuiApplication, QPdfWriter, QTextDocument

from foretype_browser.messages import read_messages, write_message
from foretype_browser.registration import CHROMIUM_ORIGIN

SENTENCE = "We walked down to the harbour."
OPEN_DOCUMENT = f"""<document-content xmlns="urn:oasis:names:tc:opendocument:xmlns:office:1.0">
<body><text><p xmlns="urn:oasis:names:tc:opendocument:xmlns:text:1.0">{SENTENCE}</p></text></body>
</document-content>"""


def try_out(folder: Path) -> None:
    """Use the boost, and build from each kind of document. A failure ends the build."""
    with tempfile.TemporaryDirectory() as scratch:
        documents = _write_documents(Path(scratch))
        commands = [
            ["foretype-model", "predict", SENTENCE, "--boost", "small"],
            ["foretype-model", "proofread", "text.txt", "--boost", "small"],
            ["foretype-model", "predict", "Muchas", "--model", "es"],
            ["foretype-model", "build", *documents, "--jobs", "2"],
            ["foretype-model", "evaluate", "text.txt", "--model", "ngram.sqlite"],
            ["foretype-model", "stats", "--model", "ngram.sqlite", "--html", "report.html"],
        ]
        if sys.platform == "linux":
            commands.append(["foretype-ibus", "install", "--help"])
        for program, *arguments in commands:
            status = subprocess.call(
                [str(folder / program), *arguments],
                cwd=scratch,
                env={**os.environ, "FORETYPE_HOME": scratch},
                stdout=subprocess.DEVNULL,
            )
            if status:
                raise SystemExit(f"Error: the packed {program} failed at {arguments[0]}.")
        _try_host(folder / "foretype-browser", scratch)


def _try_host(program: Path, home: str) -> None:
    """Start the host as a browser does, and ask whether it is ready."""
    question = io.BytesIO()
    write_message(question, {"type": "status"})
    host = subprocess.run(
        [str(program), CHROMIUM_ORIGIN],
        input=question.getvalue(),
        env={**os.environ, "FORETYPE_HOME": home},
        stdout=subprocess.PIPE,
        check=False,
    )
    if [answer["problem"] for answer in read_messages(io.BytesIO(host.stdout))] != [""]:
        raise SystemExit(f"Error: the packed {program.name} does not answer a browser.")


def _write_documents(folder: Path) -> list[str]:
    for suffix in ("txt", "md", "html"):
        (folder / f"text.{suffix}").write_text(SENTENCE, "utf-8")
    (folder / "legacy.txt").write_text("We didn’t stop at the café by the harbour.", "cp1252")
    (folder / "text.rtf").write_text(rf"{{\rtf1\ansi {SENTENCE}}}", "ascii")
    word = docx.Document()
    word.add_paragraph(SENTENCE)
    word.save(str(folder / "text.docx"))
    with zipfile.ZipFile(folder / "text.odt", "w") as writer:
        writer.writestr("content.xml", OPEN_DOCUMENT)
    if sys.platform == "win32":  # where Qt finds no fonts by itself when it has no screen
        os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["SYSTEMROOT"], "Fonts")))
    _application = QGuiApplication(["trial", "-platform", "offscreen"])  # fonts need one
    QTextDocument(SENTENCE).print_(QPdfWriter(str(folder / "text.pdf")))
    return sorted(path.name for path in folder.iterdir())
