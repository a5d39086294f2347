"""Tries the packed commands, as a module or file that was left out shows only in use."""

import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import docx
from PySide6.QtGui import QGuiApplication, QPdfWriter, QTextDocument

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
    _application = QGuiApplication(["trial", "-platform", "offscreen"])  # fonts need one
    QTextDocument(SENTENCE).print_(QPdfWriter(str(folder / "text.pdf")))
    return sorted(path.name for path in folder.iterdir())
