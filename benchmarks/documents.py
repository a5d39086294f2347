"""Time what the editor does to whole documents, on 1 KB and on 10 MB.

    python benchmarks/documents.py [--model PATH]

Each figure is the median of three runs, in milliseconds, from the command to the painted window.
"""

import argparse
import os
import random
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from foretype.app.engine import Engine
from foretype_desktop.documents.opening import open_file
from foretype_desktop.documents.recovery_prompt import offer_recovery
from foretype_desktop.documents.saving import save
from foretype_desktop.jobs.waiting import CallSoon
from foretype_desktop.window import Window

SIZES = {"1 KB": 1000, "10 MB": 10_000_000}
RUNS = 3
# "harbour", which is replaced, is one word in a hundred.
SENTENCE = "we walked down to the old café and it rained again"
WORDS = ["harbour", *SENTENCE.split() * 9]


def prose(size: int) -> str:
    """Paragraphs of 10 to 120 words."""
    chance = random.Random(size)
    paragraphs = (
        " ".join(chance.choices(WORDS, k=chance.randint(10, 120))) for _ in range(size // 99)
    )
    return ".\n".join(paragraphs)[:size]


def steps(window: Window, path: Path, text: str) -> Iterator[tuple[str, Callable[[], object]]]:
    """Each step's name and the work to time. What lies between them is not timed."""
    path.write_text(text, "utf-8")
    yield "Open", lambda: open_file(window, path)
    yield "First key", lambda: QTest.keyClicks(window.page.editor, "a")
    yield "Start the recovery file", window.document.journal.flush
    window.document.journal.wait()
    yield "Save", lambda: save(window, window.document)
    yield "Zoom", lambda: window.zoom(1)
    window.find_bar.open(replacing=True)
    window.find_bar.query.setText("absent")
    yield "Find, no match", window.find_bar.find_next
    window.find_bar.query.setText("harbour")
    window.find_bar.replacement.setText("port")
    yield "Replace all (1% of the words)", window.find_bar.replace_all
    yield "Undo it", window.page.editor.undo
    window.find_bar.dismiss()

    QApplication.clipboard().setText(text)
    pasted = window.new_document()
    yield "Paste", window.page.editor.paste
    QTest.keyClicks(window.page.editor, " and some more typing" * 10)
    pasted.journal.flush()
    pasted.journal.wait()
    pasted.journal.file.release()  # as a crash would
    spec = offer_recovery(window)
    assert spec is not None
    yield "Restore after a crash", spec.buttons["Restore"].click


def main() -> None:
    """Print a Markdown table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path)
    model = parser.parse_args().model
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = QApplication([])
    times: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FORETYPE_HOME"] = scratch
        for label, size in SIZES.items():
            text = prose(size)
            for _ in range(RUNS):
                window = Window(Engine(CallSoon(), model))
                window.show()
                list(window.engine.models.warm_up())  # as after the first paint
                for name, work in steps(window, Path(scratch, "document.txt"), text):
                    application.processEvents()
                    began = time.perf_counter()
                    work()
                    application.processEvents()
                    times[name][label].append(1000 * (time.perf_counter() - began))
                for document in window.tabs.documents:
                    document.text.setModified(False)
                window.close()
                window.deleteLater()
                application.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    application.clipboard().clear()
    print(f"| ms | {' | '.join(SIZES)} |\n|---|{'--:|' * len(SIZES)}")
    for name, runs in times.items():
        print(f"| {name} | {' | '.join(f'{statistics.median(runs[s]):.0f}' for s in SIZES)} |")


if __name__ == "__main__":
    main()
