"""A real browser on a display of its own, with the extension, the host and a site on loopback.

Keys and clicks come from xdotool. The page is read through a script that polls the site.
"""

import contextlib
import io
import json
import os
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

import psutil

from foretype_browser import registration
from foretype_browser.messages import Message, read_messages

PATIENCE = 60  # seconds
SITE = Path(__file__).parents[1] / "tests" / "browser" / "site"
FIREFOX_PREFERENCES = {
    "xpinstall.signatures.required": False,
    "extensions.autoDisableScopes": 0,
    "browser.aboutwelcome.enabled": False,
    "browser.preonboarding.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "browser.shell.checkDefaultBrowser": False,
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "layout.spellcheckDefault": 0,
    "signon.rememberSignons": False,
}


def wait_for(read: Callable[[], Any], wanted: object = bool) -> Any:
    """What ``read`` gives once that passes the test ``wanted``, or equals it."""
    deadline = time.monotonic() + PATIENCE
    while not (wanted(value := read()) if callable(wanted) else (value := read()) == wanted):
        assert time.monotonic() < deadline, f"It is still {value!r}"
        time.sleep(0.02)
    return value


class Server(ThreadingHTTPServer):
    """Holds the scripts that wait for each visit to a page, and their results."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), partial(Site, directory=str(SITE)))
        self.scripts: dict[str, SimpleQueue[str]] = {}
        self.results = SimpleQueue[Message]()

    def handle_error(self, *_arguments: object) -> None:
        """A page that is left drops its request, which is no error."""


class Site(SimpleHTTPRequestHandler):
    """Serves the test pages. A POST brings a script's result, and gets the next script."""

    server: Server

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if body:
            self.server.results.put(json.loads(body))
        try:
            script = self.server.scripts[self.path].get(timeout=1)
        except (Empty, KeyError):
            script = ""
        self.send_response(200)
        self.end_headers()
        self.wfile.write(script.encode())

    def log_message(self, *_arguments: object) -> None:
        pass


class Browser:
    """``name`` is "chromium" or "firefox", and ``folder`` becomes the user's home."""

    def __init__(self, name: str, folder: Path, english_model: Path) -> None:
        self.name, self.folder, self._visits = name, folder, 0
        self._processes: list[subprocess.Popen[bytes]] = []
        self.home = folder / "foretype"
        self.home.mkdir()
        (self.home / english_model.name).symlink_to(english_model)
        (self.home / "settings.json").write_text('{"format": 2, "boost": null}')
        self.env = {key: value for key, value in os.environ.items() if not key.startswith("XDG_")}
        self.env |= {"HOME": str(folder), "FORETYPE_HOME": str(self.home), "LANG": "C.UTF-8"}
        self._server = Server()
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def start(self, probe: str = "") -> None:
        """Start on the site "on". ``probe`` is a script to add to the extension's own."""
        screen = self._run(
            "Xvfb",
            "-noreset",
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1100x900x24",
            stdout=subprocess.PIPE,
        )
        assert screen.stdout
        self.env["DISPLAY"] = f":{screen.stdout.readline().decode().strip()}"
        self._run("openbox")
        self.press("shift")  # xdotool's keyboard takes the layout only once it has been used
        subprocess.run(["setxkbmap", "us", "altgr-intl"], env=self.env, check=True)  # for dead keys
        self._install(probe)
        url = self._next_url("on", "fields.html")
        if self.name == "chromium":
            self._run(
                "chromium",
                *["--no-sandbox"] * (os.geteuid() == 0),
                f"--user-data-dir={self.folder}/.config/chromium",
                f"--load-extension={self.home}/browser/extension",
                *("--no-first-run", "--disable-gpu", "--disable-quic", "--disable-sync"),
                *("--disable-background-networking", "--disable-component-update"),
                "--allow-pre-commit-input",  # or it drops the keys that come before a page is drawn
                "--host-resolver-rules=MAP *.localhost 127.0.0.1, MAP * ~NOTFOUND",
                *("--password-store=basic", "--test-type", "--start-maximized", url),
            )
        else:
            profile = self.folder / "profile"
            (profile / "extensions").mkdir(parents=True)
            xpi = profile / "extensions" / f"{registration.FIREFOX_ID}.xpi"
            shutil.copy(self.home / "browser" / "foretype.xpi", xpi)
            lines = [
                f"user_pref({json.dumps([*each])[1:-1]});\n" for each in FIREFOX_PREFERENCES.items()
            ]
            (profile / "user.js").write_text("".join(lines))
            self._run(
                "firefox-esr",
                "--no-remote",
                "--profile",
                profile,
                "--width",
                "1100",
                "--height",
                "880",
                url,
            )
        wait_for(lambda: self.run("document.hasFocus()"))

    def close(self) -> None:
        for process in reversed(self._processes):
            parent = psutil.Process(process.pid)
            for each in [*parent.children(recursive=True), parent]:
                with contextlib.suppress(psutil.NoSuchProcess):
                    each.kill()
            process.communicate()
        self._server.shutdown()
        self._server.server_close()

    def visit(self, site: str, page: str = "fields.html") -> None:
        self.run(f"void (location = {json.dumps(self._next_url(site, page, follow=False))})")
        self._follow()
        wait_for(lambda: self.run("document.readyState"), "complete")

    def run(self, script: str) -> Any:
        """The value of a script in the page."""
        self._scripts.put(script)
        result = self._server.results.get(timeout=PATIENCE)
        assert "error" not in result, result["error"]
        return result.get("value")

    def choose(self, *keys: str) -> None:
        """Open the extension's popup, press keys in it, and close it."""
        asked = len(self.messages("out", "status"))
        self.press("alt+shift+y")
        wait_for(lambda: len(self.messages("out", "status")) > asked)
        wait_for(lambda: self.run("document.hasFocus()"), False)
        time.sleep(0.5)  # nothing tells that the popup has drawn its boxes
        self.press(*keys, delay=200)
        self.screenshot("popup")
        self.press("Escape")
        wait_for(lambda: self.run("document.hasFocus()"))

    def press(self, *keys: str, delay: int = 30) -> None:
        self._xdotool("key", "--delay", str(delay), *keys)

    def type(self, text: str, delay: int = 30) -> None:
        self._xdotool("type", "--delay", str(2 * delay), text)

    def click(self, x: float, y: float) -> None:
        """Click at a point of the page, in CSS pixels."""
        left, top, scale = self.run("corner()")
        self._xdotool(
            "mousemove", str(round(left + x * scale)), str(round(top + y * scale)), "click", "1"
        )

    def screenshot(self, name: str) -> None:
        """Keep a picture, if FORETYPE_PICTURES names a folder for them."""
        if folder := os.environ.get("FORETYPE_PICTURES"):
            path = f"{folder}/{self.name}-{name}.png"
            subprocess.run(["import", "-window", "root", path], env=self.env, check=True)

    def traffic(self, direction: str) -> bytes:
        """Every byte that has gone "in" to the host, or "out" of it."""
        path = self.folder / direction
        return path.read_bytes() if path.exists() else b""

    def messages(self, direction: str, kind: object = ...) -> list[Message]:
        """Those messages of one type. An answer to a field has the type None."""
        found = read_messages(io.BytesIO(self.traffic(direction)))
        return [message for message in found if kind in (..., message.get("type"))]

    def host(self) -> psutil.Process:
        children = psutil.Process(self._processes[-1].pid).children(recursive=True)
        return next(each for each in children if "foretype-browser" in "".join(each.cmdline()[:2]))

    def _install(self, probe: str) -> None:
        """Install as a user does, and then put a recorder on each of the host's pipes."""
        command = Path(sys.executable).with_name("foretype-browser")
        subprocess.run([command, "install"], env=self.env, check=True, capture_output=True)
        if probe:
            copy = self.home / "browser" / "extension"
            with (copy / "content.js").open("a", encoding="utf-8") as script:
                script.write(probe)
            shutil.copy(registration.EXTENSION / "manifest.json", copy)  # it suits Firefox too
            Path(shutil.make_archive(str(copy), "zip", copy)).replace(
                copy.with_name("foretype.xpi")
            )
        recorder = self.folder / "recorder"
        recorder.write_text(
            f'#!/bin/sh\ntee -a ~/in | "{command}" "$@" 2>>~/errors | tee -a ~/out\n'
        )
        recorder.chmod(0o700)
        for path in self.folder.rglob(f"{registration.HOST_NAME}.json"):
            path.write_text(json.dumps(json.loads(path.read_text()) | {"path": str(recorder)}))
        preferences = self.folder / ".config" / "chromium" / "Default" / "Preferences"
        preferences.parent.mkdir(parents=True)
        settings = {"credentials_enable_service": False, "browser": {"enable_spellchecking": False}}
        preferences.write_text(json.dumps(settings))

    def _next_url(self, site: str, page: str, follow: bool = True) -> str:
        self._visits += 1
        if follow:
            self._follow()
        return f"http://{site}.localhost:{self._server.server_port}/{page}?{self._visits}"

    def _follow(self) -> None:
        self._scripts = self._server.scripts[f"/?{self._visits}"] = SimpleQueue[str]()

    def _run(
        self, *command: str | Path, stdout: int = subprocess.DEVNULL
    ) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(command, env=self.env, stdout=stdout, stderr=subprocess.DEVNULL)
        self._processes.append(process)
        return process

    def _xdotool(self, *arguments: str) -> None:
        subprocess.run(["xdotool", *arguments], env=self.env, check=True)
