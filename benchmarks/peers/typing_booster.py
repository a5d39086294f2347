"""ibus-typing-booster, as Debian installs it, with its best settings for saving keys."""

import os
import pwd
import shutil
import subprocess
from collections.abc import Iterable, Mapping
from pathlib import Path

from foretype.base.errors import ForetypeError
from foretype.base.files import replacing

ENGINE = "typing-booster"
FOLDER = Path("/usr/share/ibus-typing-booster/engine")
SETTINGS = {
    "dictionary": "'en_US'",
    "inputmethod": "'NoIME'",
    "mincharcomplete": "0",  # by default it offers no next word
    "pagesize": "3",
}
# What its "Learn from text file" button does, and then the pruning that it does at every start.
_TRAIN = """import sys, tabsqlitedb
database = tabsqlitedb.TabSqliteDb(":memory:")
database.read_training_data_from_file(sys.argv[1])
database.cleanup_database(thread=False)
assert database.number_of_rows_in_database() > 40_000
database.database.commit()
database.database.execute("VACUUM user_db INTO ?", [sys.argv[2]])"""


def set_up(environment: Mapping[str, str], database: Path | None) -> None:
    """Write its settings in a scratch home, with a trained ``database`` or none."""
    if not FOLDER.is_dir():
        raise ForetypeError("ibus-typing-booster is not installed; scripts/benchmark installs it.")
    for key, value in SETTINGS.items():
        command = ["gsettings", "set", f"org.freedesktop.ibus.engine.{ENGINE}", key, value]
        subprocess.run(command, env=environment, check=True)
    if database:
        folder = Path(environment["HOME"], ".local/share/ibus-typing-booster")
        folder.mkdir(parents=True)
        shutil.copy(database, folder / "user.db")


def trained(name: str, lines: Iterable[str], scratch: Path) -> Path:
    """Its database for a corpus. That takes minutes, so it is kept in the user's cache."""
    kept = Path(
        pwd.getpwuid(os.getuid()).pw_dir, ".cache/foretype-benchmark", f"{ENGINE}-{name}.db"
    )
    if not kept.exists():
        kept.parent.mkdir(parents=True, exist_ok=True)
        with (scratch / "corpus.txt").open("w", encoding="utf-8") as corpus:
            corpus.writelines(lines)
        with replacing(kept) as temporary:
            files = scratch / "corpus.txt", temporary
            command = ["/usr/bin/python3", "-B", "-c", _TRAIN, *map(str, files)]
            subprocess.run(command, cwd=FOLDER, env={"HOME": str(scratch)}, check=True)
    return kept
