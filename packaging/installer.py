"""Makes the Windows installer from the packed folder. NSIS can do that on Windows or on Linux.

PYTHONPATH=. python packaging/installer.py FOLDER
"""

import shutil
import subprocess
import sys
from pathlib import Path

from foretype import __version__

HERE = Path(__file__).parent


def build(folder: Path) -> Path:
    """Write the installer beside the folder, and return its path."""
    makensis = shutil.which("makensis")
    if makensis is None:
        raise SystemExit("Error: the installer needs NSIS. Put its makensis on the PATH.")
    output = folder.resolve().with_name(f"Foretype-{__version__}-setup.exe")
    values = {"VERSION": __version__, "FOLDER": folder.resolve(), "OUTPUT": output}
    definitions = [f"-D{name}={value}" for name, value in values.items()]
    subprocess.run([makensis, "-V2", "-WX", *definitions, HERE / "installer.nsi"], check=True)
    return output


if __name__ == "__main__":
    print(f"Wrote {build(Path(sys.argv[1]))}")
