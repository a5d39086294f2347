"""What Windows shows of a packed program: its name under Open With, and its version."""

from PyInstaller.utils.win32 import versioninfo

from foretype import __version__

_US_ENGLISH, _UNICODE = 0x0409, 1200


def version_resource(program: str) -> versioninfo.VSVersionInfo:
    major, minor, patch = __version__.split(".")
    numbers = int(major), int(minor), int(patch), 0
    strings = {
        "ProductName": "Foretype",
        "ProductVersion": __version__,
        "FileDescription": "Foretype" if program == "foretype" else program,
        "FileVersion": __version__,
        "OriginalFilename": f"{program}.exe",
    }
    table = versioninfo.StringTable(
        f"{_US_ENGLISH:04X}{_UNICODE:04X}",
        [versioninfo.StringStruct(name, value) for name, value in strings.items()],
    )
    translation = versioninfo.VarStruct("Translation", [_US_ENGLISH, _UNICODE])
    return versioninfo.VSVersionInfo(
        versioninfo.FixedFileInfo(numbers, numbers),
        [versioninfo.StringFileInfo([table]), versioninfo.VarFileInfo([translation])],
    )
