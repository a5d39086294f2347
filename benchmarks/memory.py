"""Whether the editor's memory grows during a long day of typing."""

import json
import sys

from benchmarks.learning import write_texts
from benchmarks.process import output
from benchmarks.run import Run
from benchmarks.tables import megabytes, table
from foretype.base.errors import ForetypeError
from foretype.base.paths import profile_path
from foretype.base.settings import Settings
from foretype.model import shipped_model
from foretype_builder.learning import learn_from

KEYS = 30_000
PROFILE_WORDS = 1_000_000
SHOWN_KEYS = (2_500, 10_000, 20_000, KEYS)


def measure(run: Run) -> str:
    """The memory of all the editor's processes with the boost, for a new user and an old one."""
    if not run.boost:
        raise ForetypeError("This part needs the small boost. Run: foretype-model boost small")
    Settings.update(sentences=True)
    rows = [["A new profile", *_memories(run)]]
    texts = write_texts(run, PROFILE_WORDS)
    learn_from([texts], shipped_model(), profile_path(), lambda *_: None)
    rows.append([f"A profile of {PROFILE_WORDS:,} words", *_memories(run)])
    return table(["Memory in all, after so many keys", *(f"{n:,}" for n in SHOWN_KEYS)], rows)


def _memories(run: Run) -> list[str]:
    document, keys = run.scratch / "document.txt", run.scratch / "keys.txt"
    document.write_text("", "utf-8")
    lines = filter(str.isascii, run.test_lines("one_writer.txt"))
    keys.write_text("\n".join(lines)[:KEYS], "utf-8")
    probe = sys.executable, "-c", "from benchmarks.probes.long_day import main; main()"
    memories = json.loads(output([*probe, document, keys]))
    return [megabytes(memories[str(count)]) for count in SHOWN_KEYS]
