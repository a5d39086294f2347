# Builds dist/Foretype: the editor, the model command and (on Linux) the input method, on one set of
# libraries and with the small boost. It needs no Python. On macOS they are in Foretype.app there.
#
#     pyinstaller build_exe.spec [-- [--model PATH] [--boost-from FOLDER] [--archive]]

import argparse
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

ROOT = Path(SPECPATH)
SOURCES = [str(ROOT / name) for name in ("", "builder", "desktop", "ibus", "resources")]
sys.path[:0] = [*SOURCES, str(ROOT / "packaging")]

import contents
import folder
import macos
import notices
import trial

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
        *contents.boost_files(options.boost_from, Path(workpath)),
        *copy_metadata("foretype"),
        *collect_data_files("chardet"),
        *collect_data_files("py3langid"),
    ],
    hiddenimports=collect_submodules("foretype_builder.commands"),  # each is imported by its name
    excludes=contents.UNUSED_MODULES,
)
binaries, datas = contents.trimmed(analysis.binaries, analysis.datas)
modules = PYZ(analysis.pure)
icon = folder.draw_icon(Path(workpath))
programs = [
    EXE(
        modules,
        analysis.scripts,
        [("X utf8", None, "OPTION")],  # or a desktop with no locale set breaks accented file names
        exclude_binaries=True,
        name=name,
        console=console,
        icon=icon,
        upx=False,
    )
    for name, console in (("foretype", False), ("foretype-model", True))
]
collected = COLLECT(*programs, binaries, datas, name="Foretype", upx=False)
packed = Path(collected.name)
if sys.platform == "darwin":
    app = BUNDLE(collected, name="Foretype.app", icon=icon, **macos.bundle_options())
    macos.put_in_folder(Path(app.name), packed)

folder.furnish(packed)
notices.write_notices([source for _, source, _ in analysis.pure + binaries], packed / "licences")
folder.check_size(packed, english=options.model is None)
trial.try_out(packed)
if options.archive:
    print(f"Wrote {folder.archive(packed)}")
