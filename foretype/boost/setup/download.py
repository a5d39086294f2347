"""Fetch a model's files and check them. This is Foretype's only use of the network."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

import httpx2
from socksio import SOCKSError

from foretype.boost.setup.catalogue import BoostError, File, ModelSpec

SERVER = "https://huggingface.co"  # HF_ENDPOINT names a mirror, as it does for other programs
TIMEOUT = httpx2.Timeout(15, read=300)  # seconds; a mirror may fetch a whole file before it answers

_OFFLINE_REMEDY = "or install the boost from a folder that holds its files"


class DownloadError(BoostError):
    """The server could not be reached, or did not give the files whole."""


def download(spec: ModelSpec, folder: Path, progress: Callable[[float], None]) -> None:
    """Fetch the model's files into ``folder``, going on from where an earlier attempt stopped."""
    server = os.environ.get("HF_ENDPOINT") or SERVER
    address = f"{server.rstrip('/')}/{spec.repository}/resolve/{spec.revision}"
    done = 0
    with _client() as client:
        for file in spec.files:
            try:
                for size in _fetch(client, f"{address}/{file.name}", folder, file):
                    progress((done + size) / spec.download_size)
            except httpx2.HTTPStatusError as error:
                raise DownloadError(
                    f"The server refused {spec.repository} (HTTP {error.response.status_code}). "
                    f"Try again later, {_OFFLINE_REMEDY}."
                ) from error
            except (httpx2.HTTPError, httpx2.InvalidURL, SOCKSError) as error:
                raise DownloadError(
                    "huggingface.co could not be reached. "
                    f"Check the connection and any proxy, {_OFFLINE_REMEDY}."
                ) from error
            done += file.size
            progress(done / spec.download_size)


def _client() -> httpx2.Client:
    """A client that uses the system's proxy settings. It connects to nothing yet."""
    if os.environ.get("HF_HUB_OFFLINE", "").lower() in ("1", "on", "true", "yes"):
        raise DownloadError(f"HF_HUB_OFFLINE forbids downloads. Unset it, {_OFFLINE_REMEDY}.")
    try:
        # A range counts the bytes as they are sent, so they must not be compressed.
        headers = {"Accept-Encoding": "identity"}
        return httpx2.Client(headers=headers, timeout=TIMEOUT, follow_redirects=True)
    except (ValueError, httpx2.InvalidURL) as error:  # its message may quote the proxy's password
        raise DownloadError(
            "The proxy in HTTPS_PROXY or ALL_PROXY cannot be used. Give it an address that starts "
            f"with http://, https:// or socks5://, {_OFFLINE_REMEDY}."
        ) from error


def _fetch(client: httpx2.Client, address: str, folder: Path, file: File) -> Iterator[int]:
    """Complete one file and check it. Each item is the number of its bytes that are there.

    A connection that breaks is opened again, as long as each one brings the end nearer.
    """
    path = folder / file.name
    while (size_before := _size(path)) < file.size:
        try:
            yield from _append(client, address, path, file.size)
            break
        except httpx2.TransportError:
            if _size(path) <= size_before:
                raise
    if not file.is_in(folder):
        path.unlink()
        raise DownloadError(f"The download of {file.name} was damaged on its way. Try again.")


def _append(client: httpx2.Client, address: str, path: Path, full_size: int) -> Iterator[int]:
    """Ask for the rest of a file, and add it to ``path``. Each item is its size by then."""
    size = _size(path)
    headers = {"Range": f"bytes={size}-"} if size else {}
    with client.stream("GET", address, headers=headers) as response:
        response.raise_for_status()
        is_rest = response.status_code == httpx2.codes.PARTIAL_CONTENT  # or else it is all of it
        with path.open("ab" if is_rest else "wb") as output:
            for chunk in response.iter_bytes():
                output.write(chunk)
                if output.tell() > full_size:  # it is another file, and might fill the disk
                    return
                yield output.tell()


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
