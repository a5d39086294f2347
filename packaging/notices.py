"""Gathers the licence of everything that the executable holds."""

import importlib.metadata
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path

LICENCE_NAME = re.compile(r"licen[cs]e|copying|notice|copyright", re.IGNORECASE)
CODE_SUFFIXES = {".py", ".pyc", ".pyi"}


def write_notices(packed: Iterable[str], folder: Path) -> None:
    """Copy into ``folder`` the licences of the ``packed`` files, and list them in INDEX.txt."""
    sources = {Path(path).resolve() for path in packed}
    index = [_python(folder), *_distributions(sources, folder), *_system(sources, folder)]
    lines = sorted(index, key=str.lower)
    (folder / "INDEX.txt").write_text("\n".join(lines) + "\n", "utf-8")


def _python(folder: Path) -> str:
    # Its name and place vary: conda has LICENSE_PYTHON.txt on Windows.
    for place in Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix):
        if licence := min(filter(Path.is_file, place.glob("LICENSE*")), default=None):
            _copy(licence, folder / "Python" / licence.name)
            break
    else:
        raise SystemExit(f"Error: the Python in {sys.base_prefix} has no licence file to pack.")
    return f"Python {platform.python_version()}: PSF-2.0"


def _distributions(sources: set[Path], folder: Path) -> Iterable[str]:
    for distribution in importlib.metadata.distributions():
        files = {file: Path(str(file.locate())).resolve() for file in distribution.files or ()}
        if sources.isdisjoint(files.values()):
            continue
        for file, path in files.items():
            # In a folder of licences, a file may be named for its library alone.
            if LICENCE_NAME.search(str(file)) and file.suffix not in CODE_SUFFIXES:
                _copy(path, folder.joinpath(distribution.name, *file.parts[1:]))
        yield f"{distribution.name} {distribution.version}: {_licence_name(distribution)}"


def _licence_name(distribution: importlib.metadata.Distribution) -> str:
    fields = distribution.metadata
    classifiers = [line for line in fields.get_all("Classifier", []) if line.startswith("License")]
    names = [
        *fields.get_all("License-Expression", []),
        *(line.split(" :: ")[-1] for line in classifiers),
        *(text.strip().partition("\n")[0] for text in fields.get_all("License", [])),
    ]
    return names[0] if names else "see its folder"


def _system(sources: set[Path], folder: Path) -> Iterable[str]:
    """The libraries taken from a Debian or Ubuntu build machine."""
    names = [f"*/{path.name}" for path in sources if path.match("lib*.so.*") and _is_system(path)]
    if not names or not shutil.which("dpkg-query"):
        return
    found = subprocess.run(
        ["dpkg-query", "--search", *names], capture_output=True, text=True, check=False
    )
    for package in {line.split(":")[0] for line in found.stdout.splitlines()}:
        notice = Path("/usr/share/doc", package, "copyright")
        if notice.exists():
            _copy(notice, folder / package / notice.name)
        yield f"{package}: a system library; its source is in the Debian package of that name"
    # Debian's notices refer to these texts instead of quoting them.
    shutil.copytree("/usr/share/common-licenses", folder / "common-licenses")


def _is_system(path: Path) -> bool:
    return path.is_relative_to("/usr/lib") or path.is_relative_to("/lib")


def _copy(source: Path, destination: Path) -> None:
    destination.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, destination)
