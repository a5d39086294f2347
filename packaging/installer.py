"""Makes the Windows installer from the packed folder. NSIS can do that on Windows or on Linux.

python packaging/installer.py FOLDER
"""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

HERE = Path(__file__).parent


def build(folder: Path) -> Path:
    """Write the installer beside the folder, and return its path."""
    makensis = shutil.which("makensis")
    if makensis is None:
        raise SystemExit("Error: the installer needs NSIS. Put its makensis on the PATH.")
    project = tomllib.loads((HERE.parent / "pyproject.toml").read_text("utf-8"))
    version = project["project"]["version"]
    output = folder.resolve().with_name(f"Foretype-{version}-setup.exe")
    values = {"VERSION": version, "FOLDER": folder.resolve(), "OUTPUT": output}
    definitions = [f"-D{name}={value}" for name, value in values.items()]
    subprocess.run([makensis, "-V2", "-WX", *definitions, HERE / "installer.nsi"], check=True)
    return output


if __name__ == "__main__":
    print(f"Wrote {build(Path(sys.argv[1]))}")
