import base64
import hashlib
import json
import sys
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest

from foretype_browser import registration

MANIFEST = json.loads((registration.EXTENSION / "manifest.json").read_text("utf-8"))


@pytest.fixture
def user(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    monkeypatch.setattr(
        registration, "HOST_NAME", "org.foretype.test"
    )  # spare the real registry keys
    (tmp_path / ".config" / "chromium").mkdir(parents=True)
    yield tmp_path
    registration.remove()


def registered(user):
    if sys.platform != "win32":
        return list(user.rglob("org.foretype.test.json"))
    import winreg

    paths = []
    for vendor in r"Google\Chrome", "Chromium", r"Microsoft\Edge", "Mozilla":
        key = rf"Software\{vendor}\NativeMessagingHosts\org.foretype.test"
        with suppress(FileNotFoundError):
            paths.append(Path(winreg.QueryValue(winreg.HKEY_CURRENT_USER, key)))
    return paths


def test_remove_undoes_exactly_what_install_did(user, home):
    before = {*user.rglob("*"), *home.rglob("*")}
    for _ in range(2):
        steps = registration.install()
    manifests = [json.loads(path.read_text("utf-8")) for path in registered(user)]
    assert len(manifests) == 4 and registration.is_installed()
    assert all(Path(manifest["path"]).is_file() for manifest in manifests)
    assert sum("allowed_extensions" in manifest for manifest in manifests) == 1
    assert str(home / "browser" / "extension") in steps
    with zipfile.ZipFile(home / "browser" / "foretype.xpi") as archive:
        assert {"manifest.json", *MANIFEST["content_scripts"][0]["js"]} <= set(archive.namelist())
        assert json.loads(archive.read("manifest.json")) == MANIFEST
    unpacked = json.loads((home / "browser" / "extension" / "manifest.json").read_text("utf-8"))
    assert unpacked == MANIFEST | {"background": {"service_worker": "background.js"}}
    registration.remove()
    assert {*user.rglob("*"), *home.rglob("*")} == before
    assert not registered(user) and not registration.is_installed()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps the manifests in one folder")
@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_what_a_browser_has_stored_since_stays(user, monkeypatch, platform):
    monkeypatch.setattr(registration.sys, "platform", platform)
    registration.install()
    others = [path.with_name("other.json") for path in registered(user)]
    for path in others:
        path.touch()
    registration.remove()
    assert len(others) == 4 and all(path.exists() for path in others) and not registered(user)


def test_the_host_admits_this_extension_alone():
    digest = hashlib.sha256(base64.b64decode(MANIFEST["key"])).hexdigest()[:32]
    name = "".join(chr(ord("a") + int(digit, 16)) for digit in digest)
    assert f"chrome-extension://{name}/" == registration.CHROMIUM_ORIGIN
    assert MANIFEST["browser_specific_settings"]["gecko"]["id"] == registration.FIREFOX_ID
    assert "externally_connectable" not in MANIFEST and "web_accessible_resources" not in MANIFEST
