"""Installing, against a loopback server that stands where huggingface.co would."""

import json
import shutil
import socket
import socketserver
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from foretype.boost.setup import store
from foretype.boost.setup.catalogue import MODELS, SOURCE_FILES, WEIGHTS, BoostError
from foretype.boost.setup.install import install, prepared
from tests.tiny_llama import offer_of


class Hub(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files = {path.name: path.read_bytes() for path in folder.iterdir()}
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.status = 200
        self.lost = 0  # bytes missing from the end of each body
        self.most = None  # bytes of a body, after which the connection breaks
        self.takes_ranges = True
        self.fetched = []
        self.headers = []


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, name = self.server, self.path.split("/")[-1]
        hub.headers.append(dict(self.headers))
        if not self.path.startswith("/store/"):  # the real one sends large files from elsewhere
            self.send_response(302)
            self.send_header("Location", f"/store/{name}")
            self.end_headers()
            return
        hub.fetched.append(name)
        body, status = hub.files[name][: -hub.lost or None], hub.status
        if hub.takes_ranges and (wanted := self.headers["Range"]):
            body, status = body[int(wanted.removeprefix("bytes=").rstrip("-")) :], 206
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(body[: hub.most])

    def log_message(self, *arguments):
        pass


class _Socks(socketserver.StreamRequestHandler):
    """A SOCKS 5 proxy for one exchange, which leads only to the test's own hub."""

    def handle(self):
        self.connection.recv(3)
        self.wfile.write(self.server.greeting)
        if self.connection.recv(10):
            self.wfile.write(b"\5\0\0\1" + bytes(6))
            with socket.create_connection(self.server.hub.server_address) as hub:
                hub.sendall(self.connection.recv(65536))
                self.server.used = True
                shutil.copyfileobj(hub.makefile("rb"), self.wfile)


@pytest.fixture
def proxy(hub, monkeypatch):
    for name in "http_proxy", "https_proxy", "no_proxy":
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Socks) as server:
        server.hub, server.greeting, server.used = hub, b"\5\0", False
        monkeypatch.setenv("all_proxy", f"socks5://127.0.0.1:{server.server_address[1]}")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def hub(llama, monkeypatch):
    monkeypatch.setitem(MODELS, "small", offer_of(llama))
    with Hub(llama) as server:
        monkeypatch.setenv("HF_ENDPOINT", server.address)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def copy(llama, tmp_path):
    return shutil.copytree(llama, tmp_path / "my modèl")


def quietly(stage, share):
    pass


def left_on_disk():
    folder = store.place_of("small").parent
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return sorted(path.relative_to(folder).as_posix() for path in files)


def test_download_prepare_repeat_and_remove(hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_of_the_users_other_work")
    reports = []
    assert install("small", lambda *report: reports.append(report))
    assert reports == sorted(reports)
    assert {("Downloading", 0), ("Downloading", 1), ("Preparing", 1)} <= set(reports)
    assert store.is_installed("small")
    assert all(name.startswith("small/") for name in left_on_disk())
    assert "hf_of" not in str(hub.headers)

    assert not install("small", quietly)
    assert hub.fetched == list(SOURCE_FILES)

    assert store.remove("small")
    assert not store.remove("small")
    assert left_on_disk() == []


def test_nothing_is_downloaded_unasked(hub):
    with pytest.raises(BoostError, match=r"not installed.*foretype-model boost small"):
        prepared("small")
    assert hub.headers == []


@pytest.mark.parametrize("takes_ranges", [True, False])
def test_a_retry_goes_on_from_where_the_download_stopped(hub, takes_ranges):
    def cancel(stage, share):
        if WEIGHTS in hub.fetched:
            raise KeyboardInterrupt

    hub.takes_ranges = takes_ranges
    with pytest.raises(KeyboardInterrupt):
        install("small", cancel)
    size = (store.staging_of(store.place_of("small")) / WEIGHTS).stat().st_size
    assert 0 < size < len(hub.files[WEIGHTS])

    assert install("small", quietly)
    assert hub.fetched == [*SOURCE_FILES, WEIGHTS]
    assert hub.headers[-1]["Range"] == f"bytes={size}-"


def test_a_connection_that_keeps_breaking(hub):
    hub.most = len(hub.files[WEIGHTS]) // 3
    assert install("small", quietly)
    assert hub.fetched.count(WEIGHTS) >= 3


def test_a_server_that_never_gets_any_further(hub):
    hub.most, hub.takes_ranges = 10, False
    with pytest.raises(BoostError, match="could not be reached"):
        install("small", quietly)


def test_offline_mode_is_obeyed(hub, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with pytest.raises(BoostError, match="HF_HUB_OFFLINE"):
        install("small", quietly)
    assert hub.headers == []


@pytest.mark.parametrize("status", [401, 403, 404, 500])
def test_a_refusal(hub, status):
    hub.status = status
    with pytest.raises(BoostError, match=rf"refused.*HTTP {status}"):
        install("small", quietly)
    assert left_on_disk() == []


def test_the_command_reports_a_refusal(hub):
    hub.status = 404
    command = sys.executable, "-m", "foretype_builder.cli", "boost", "small"
    said = subprocess.run(command, capture_output=True, text=True, check=False).stderr
    assert said.startswith("Error: The server refused")


def test_no_network(hub):
    hub.shutdown()
    hub.server_close()
    with pytest.raises(BoostError, match="could not be reached"):
        install("small", quietly)


def test_a_damaged_download_is_not_kept(hub):
    hub.files[WEIGHTS] = hub.files[WEIGHTS][::-1]
    with pytest.raises(BoostError, match="damaged on its way"):
        install("small", quietly)
    assert not any(WEIGHTS in name for name in left_on_disk())


def test_a_short_body(hub):
    hub.lost = 10
    with pytest.raises(BoostError, match="damaged on its way"):
        install("small", quietly)


def test_through_a_socks_proxy(proxy):
    assert install("small", quietly)
    assert proxy.used


def test_a_proxy_that_does_not_speak_socks(proxy):
    proxy.greeting = b"HTTP/1.1 400 Bad Request"
    with pytest.raises(BoostError, match=r"could not be reached.*proxy"):
        install("small", quietly)


@pytest.mark.parametrize("address", ["socks4://me:secret@127.0.0.1:1", "socks5://127.0.0.1:port"])
def test_a_proxy_setting_that_cannot_be_used(proxy, monkeypatch, address):
    monkeypatch.setenv("all_proxy", address)
    with pytest.raises(BoostError, match=r"proxy.*cannot be used") as refusal:
        install("small", quietly)
    assert "secret" not in str(refusal.value)


def test_a_built_in_boost_needs_no_download_until_it_is_damaged(hub, tmp_path, monkeypatch):
    monkeypatch.setattr(store, "BUILT_IN", tmp_path)
    shutil.copytree(Path(__file__).parents[2] / "formats" / "boost-2", tmp_path / "small")
    assert store.is_installed("small")
    assert not install("small", quietly)
    assert not store.remove("small")
    assert (prepared("small"), hub.headers) == (tmp_path / "small", [])

    (tmp_path / "small" / store.GRAPH).write_bytes(b"")
    with pytest.raises(BoostError, match="is damaged"):
        prepared("small")
    assert install("small", quietly)
    assert prepared("small") == store.place_of("small")


def test_too_little_room_is_found_before_the_download(hub, monkeypatch):
    monkeypatch.setitem(MODELS, "small", replace(MODELS["small"], prepared_size=10**18))
    with pytest.raises(BoostError, match="MB are free"):
        install("small", quietly)
    assert hub.headers == []


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full, a device that is always full")
def test_a_disk_that_fills_up(hub):
    def fill(stage, share):
        folder = store.staging_of(store.place_of("small")) / "prepared"
        if (stage, share) == ("Preparing", 1):
            (folder / store.GRAPH).symlink_to("/dev/full")

    with pytest.raises(BoostError, match=r"could not be saved.*No space left"):
        install("small", fill)
    assert left_on_disk() == sorted(f"small.partial/{name}" for name in SOURCE_FILES)


def test_two_installs_at_once(hub):
    with store.changing(store.place_of("small"), "saved"), pytest.raises(BoostError, match="Anoth"):
        install("small", quietly)


def test_a_named_model_from_a_folder_needs_no_network(hub, copy):
    assert install("small", quietly, source=copy)
    assert hub.headers == []
    store.remove("small")
    (copy / WEIGHTS).write_bytes(b"something else")
    with pytest.raises(BoostError, match="is damaged, or is not tests/tiny's"):
        install("small", quietly, source=copy)


def test_a_damaged_install_is_named_and_mended(hub):
    install("small", quietly)
    with (prepared("small") / store.GRAPH_WEIGHTS).open("r+b") as weights:
        weights.write(b"flipped")
    with pytest.raises(BoostError, match="is damaged"):
        prepared("small")
    assert install("small", quietly)
    assert store.is_whole(prepared("small"))


@pytest.mark.parametrize("stored", ["boost-1", "boost-2"])
def test_each_format_is_read_and_a_newer_one_left_alone(hub, stored):
    place = store.place_of("small")
    shutil.copytree(Path(__file__).parents[2] / "formats" / stored, place)
    assert store.is_whole(place)
    (place / store.MANIFEST).write_text('{"format": 3}')
    with pytest.raises(BoostError, match="newer Foretype"):
        install("small", quietly)
    assert (place / store.MANIFEST).read_text() == '{"format": 3}'


def test_a_folder_is_prepared_once_and_never_written_to(copy):
    assert install(copy, quietly)
    assert not install(str(copy), quietly)
    assert sorted(path.name for path in copy.iterdir()) == sorted(SOURCE_FILES)


@pytest.mark.parametrize("name", SOURCE_FILES)
def test_a_folder_with_a_missing_or_cut_file(copy, name):
    (copy / name).write_bytes((copy / name).read_bytes()[:-20])
    with pytest.raises(BoostError, match=f"{name} is damaged"):
        install(copy, quietly)
    (copy / name).unlink()
    with pytest.raises(BoostError, match=f"lacks {name}"):
        install(copy, quietly)
    assert left_on_disk() == []


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"model_type": "gpt2"}, "its model_type is 'gpt2'"),
        ({"hidden_size": 128}, "different models"),
        ({"hidden_size": 100}, "sizes"),
        ({"num_attention_heads": 0}, "sizes"),
        ({"vocab_size": 5}, "tokeniser"),
        ({"rope_theta": None}, "describes no model"),
    ],
)
def test_a_folder_with_another_kind_of_model(copy, change, message):
    config = copy / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | change))
    with pytest.raises(BoostError, match=message):
        install(copy, quietly)
