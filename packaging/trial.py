"""Tries the packed command, as a module or file that was left out shows only in use."""

import os
import subprocess
import tempfile
from pathlib import Path

import docx
import odfdo

SENTENCE = "We walked down to the harbour."


def try_out(folder: Path) -> None:
    """Predict, then build from each kind of document and report on it. A failure ends the build."""
    with tempfile.TemporaryDirectory() as scratch:
        documents = _write_documents(Path(scratch))
        for arguments in (
            ["predict", SENTENCE],
            ["build", *documents, "--jobs", "2"],
            ["evaluate", documents[0], "--model", "ngram.sqlite"],
            ["stats", "--model", "ngram.sqlite", "--html", "report.html"],
        ):
            status = subprocess.call(
                [str(folder / "foretype-model"), *arguments],
                cwd=scratch,
                env={**os.environ, "FORETYPE_HOME": scratch},
                stdout=subprocess.DEVNULL,
            )
            if status:
                raise SystemExit(f"Error: the packed foretype-model failed at {arguments[0]}.")


def _write_documents(folder: Path) -> list[str]:
    for suffix in ("txt", "md", "html"):
        (folder / f"text.{suffix}").write_text(SENTENCE, "utf-8")
    word = docx.Document()
    word.add_paragraph(SENTENCE)
    word.save(str(folder / "text.docx"))
    writer = odfdo.Document("text")
    writer.body.append(odfdo.Paragraph(SENTENCE))
    writer.save(folder / "text.odt")
    return sorted(path.name for path in folder.iterdir())
