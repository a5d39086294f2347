# Builds dist/Foretype: the editor, the model command, the browser's host and (on Linux) the input
# method, on one set of libraries and with the small boost. It needs no Python. On macOS they are in
# Foretype.app there. On Windows, --archive makes the installer.
#
#     pyinstaller build_exe.spec [-- [--model PATH] [--boost-from FOLDER] [--archive]]

import argparse
import os
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

ROOT = Path(SPECPATH)
SOURCES = [str(ROOT / name) for name in ("", "browser", "builder", "desktop", "ibus", "resources")]
sys.path[:0] = [*SOURCES, str(ROOT / "packaging")]

import contents
import folder
import installer
import macos
import notices
import trial

if sys.platform == "win32":
    import windows

parser = argparse.ArgumentParser(prog="pyinstaller build_exe.spec --")
parser.add_argument("--model", type=Path, help="pack this model in place of the English one")
parser.add_argument("--boost-from", type=Path, help="take the boost's files from this folder")
parser.add_argument("--archive", action="store_true", help="also make an archive of the folder")
options = parser.parse_args()

analysis = Analysis(
    [str(ROOT / "packaging" / "launch.py")],
    pathex=SOURCES,
    datas=[
        *contents.resource_files(options.model, Path(workpath)),
        *contents.extension_files(),
        *contents.boost_files(options.boost_from, Path(workpath)),
        *collect_data_files("chardet"),
        *collect_data_files("py3langid"),
    ],
    hiddenimports=collect_submodules("foretype_builder.commands"),  # each is imported by its name
    excludes=contents.UNUSED_MODULES,
)
binaries, datas = contents.trimmed(analysis.binaries, analysis.datas)
modules = PYZ(analysis.pure)
icon = folder.draw_icon(Path(workpath))
# On Linux the commands are links to the editor's program, which goes by the name that started it.
names = ["foretype"] if sys.platform == "linux" else ["foretype", *folder.COMMANDS]
programs = [
    EXE(
        modules,
        analysis.scripts,
        [("X utf8", None, "OPTION")],  # or a desktop with no locale set breaks accented file names
        exclude_binaries=True,
        name=name,
        console=name != "foretype",
        version=windows.version_resource(name) if sys.platform == "win32" else None,
        icon=icon,
        upx=False,
    )
    for name in names
]
collected = COLLECT(*programs, binaries, datas, name="Foretype", upx=False)
packed = Path(collected.name)
if sys.platform == "darwin":
    os.environ["PYINSTALLER_STRICT_BUNDLE_CODESIGN_ERROR"] = "1"  # a broken signature will not start
    app = BUNDLE(collected, name="Foretype.app", icon=icon, **macos.bundle_options())
    macos.put_in_folder(Path(app.name), packed)

folder.furnish(packed, icon)
notices.write_notices([source for _, source, _ in analysis.pure + binaries], packed / "licences")
folder.check_size(packed, english=options.model is None)
trial.try_out(packed)
if options.archive:
    wrap = installer.build if sys.platform == "win32" else folder.archive
    print(f"Wrote {wrap(packed)}")
