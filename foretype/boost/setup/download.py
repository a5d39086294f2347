"""Fetch a model's files and check them. This is Foretype's only use of the network."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import httpx2
import huggingface_hub as hub
from huggingface_hub import constants, logging
from huggingface_hub.errors import (
    FileMetadataError,
    HfHubHTTPError,
    LocalEntryNotFoundError,
    OfflineModeIsEnabled,
)
from socksio import SOCKSError
from tqdm import tqdm

from foretype.boost.setup.catalogue import BoostError, File, ModelSpec

_OFFLINE_REMEDY = "or install the boost from a folder that holds its files"


class DownloadError(BoostError):
    """The server could not be reached, or did not give the files whole."""


def download(spec: ModelSpec, folder: Path, progress: Callable[[float], None]) -> None:
    """Fetch into ``folder`` those of the model's files that an earlier attempt did not finish."""
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    constants.HF_HUB_DISABLE_TELEMETRY = True  # in a program that imported it before us
    _check_proxy()
    done = 0
    for file in spec.files:
        if not file.is_in(folder):
            (folder / file.name).unlink(missing_ok=True)
            _fetch(spec, file, folder, _meter(done, spec.download_size, progress))
            if not file.is_in(folder):
                (folder / file.name).unlink()
                raise _damaged(file)
        done += file.size
        progress(done / spec.download_size)


def _fetch(spec: ModelSpec, file: File, folder: Path, meter: "type[tqdm[Any]]") -> None:
    # token=False: a Hugging Face login that the user has for other work is not sent.
    try:
        # With no network this fails at once, where the download would retry for half a minute.
        address = hub.hf_hub_url(spec.repository, file.name, revision=spec.revision)
        hub.get_hf_file_metadata(address, token=False)
        hub.hf_hub_download(
            spec.repository,
            file.name,
            revision=spec.revision,
            local_dir=folder,
            token=False,
            tqdm_class=meter,
        )
    except HfHubHTTPError as error:
        raise DownloadError(
            f"The server refused {spec.repository} (HTTP {error.response.status_code}). "
            f"Try again later, {_OFFLINE_REMEDY}."
        ) from error
    except OfflineModeIsEnabled as error:
        raise DownloadError(
            f"HF_HUB_OFFLINE forbids downloads. Unset it, {_OFFLINE_REMEDY}."
        ) from error
    except (httpx2.HTTPError, SOCKSError, FileMetadataError, LocalEntryNotFoundError) as error:
        raise DownloadError(
            "huggingface.co could not be reached. "
            f"Check the connection and any proxy, {_OFFLINE_REMEDY}."
        ) from error
    except OSError as error:
        if error.errno:  # the disk's fault; the hub's own error for a wrong length has no number
            raise
        raise _damaged(file) from error


def _check_proxy() -> None:
    try:
        hub.get_session()  # it reads the proxy settings, and connects to nothing
    except (ValueError, httpx2.InvalidURL) as error:  # its message may quote the proxy's password
        raise DownloadError(
            "The proxy in HTTPS_PROXY or ALL_PROXY cannot be used. Give it an address that starts "
            f"with http://, https:// or socks5://, {_OFFLINE_REMEDY}."
        ) from error


def _damaged(file: File) -> DownloadError:
    return DownloadError(f"The download of {file.name} was damaged on its way. Try again.")


def _meter(done: int, total: int, progress: Callable[[float], None]) -> "type[tqdm[Any]]":
    """A progress bar for the hub to drive, which draws nothing and reports to ``progress``."""

    class Meter(tqdm):  # type: ignore[type-arg]
        def __init__(self, **options: Any) -> None:
            super().__init__(**options, disable=True)

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            progress((done + self.n) / total)

    return Meter
