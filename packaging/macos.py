"""What makes the packed editor an application of macOS."""

import shutil
from pathlib import Path
from typing import Any

from foretype import __version__

# The kinds of File > Open, by their Uniform Type Identifiers. Only plain text is saved as it came.
KINDS = {
    "Editor": ["public.plain-text", "net.daringfireball.markdown"],
    "Viewer": [
        "org.openxmlformats.wordprocessingml.document",
        "org.oasis-open.opendocument.text",
        "org.idpf.epub-container",
        "com.adobe.pdf",
    ],
}


def bundle_options() -> dict[str, Any]:
    """The arguments of PyInstaller's ``BUNDLE`` that fill Info.plist."""
    return {
        "bundle_identifier": "org.foretype.Foretype",
        "version": __version__,
        "info_plist": {
            # PyInstaller would go by the command beside the editor, and allow no window.
            "CFBundleExecutable": "foretype",
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Document",
                    "CFBundleTypeRole": role,
                    "LSHandlerRank": "Alternate",  # listed under Open With, and never the default
                    "LSItemContentTypes": kinds,
                }
                for role, kinds in KINDS.items()
            ],
        },
    }


def put_in_folder(app: Path, folder: Path) -> None:
    """Make the application, with links to its commands, all that ``folder`` holds."""
    shutil.rmtree(folder)  # the same programs and libraries, unbundled
    folder.mkdir()
    app.rename(folder / app.name)
    for command in "foretype-browser", "foretype-model":
        (folder / command).symlink_to(Path(app.name, "Contents", "MacOS", command))
