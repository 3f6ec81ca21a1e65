"""Downloads a document, within limits of time and size."""

import mimetypes
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from gzip import GzipFile
from http.client import HTTPException
from pathlib import Path, PurePosixPath
from string import punctuation
from tempfile import TemporaryDirectory
from time import monotonic
from typing import IO, Any
from urllib import request
from urllib.error import HTTPError, URLError
from urllib.parse import quote, urlsplit

from tablesift.core.errors import Status, UnreadableError
from tablesift.core.scratch import temporary_folder_fault
from tablesift.readers import limits
from tablesift.readers.identify import DOCUMENT_SUFFIXES

SILENCE_SECONDS = 30.0
TOTAL_SECONDS = 300.0
_BLOCK = 2**16
_HEADERS = {"User-Agent": "Mozilla/5.0 (compatible; tablesift)", "Accept": "*/*"}


@contextmanager
def downloaded(url: str) -> Iterator[tuple[Path, str | None]]:
    """A temporary copy, under the extension that the address or the server gives it, and its content type."""
    with TemporaryDirectory(prefix="tablesift-", ignore_cleanup_errors=True) as folder:
        with _reporting_failure(), _open(url) as response:
            path = Path(folder, "download" + _suffix(response))
            with path.open("wb") as copy:
                _copy(response, copy)
        yield path, response.headers.get("Content-Type")


def _open(url: str) -> Any:
    # Only these handlers, so that no redirect leads to another scheme.
    opener = request.OpenerDirector()
    for handler in (
        request.ProxyHandler(),
        request.HTTPHandler(),
        request.HTTPSHandler(),
        request.HTTPCookieProcessor(),
        request.HTTPRedirectHandler(),
        request.HTTPDefaultErrorHandler(),
        request.HTTPErrorProcessor(),
        request.UnknownHandler(),
    ):
        opener.add_handler(handler)
    parts = urlsplit(url)
    address = parts._replace(
        netloc=parts.netloc.encode("idna").decode(),
        path=quote(parts.path, punctuation),
        query=quote(parts.query, punctuation),
        fragment="",
    )
    return opener.open(request.Request(address.geturl(), headers=_HEADERS), timeout=SILENCE_SECONDS)


def _suffix(response: Any) -> str:
    for name in (response.headers.get_filename(""), urlsplit(response.url).path):
        if (suffix := PurePosixPath(name).suffix.lower()) in DOCUMENT_SUFFIXES:
            return suffix
    return mimetypes.guess_extension(response.headers.get_content_type()) or ""


def _copy(response: Any, copy: IO[bytes]) -> None:
    deadline = monotonic() + TOTAL_SECONDS
    limits.DOWNLOAD_SIZE.check(response.length or 0)
    body = GzipFile(fileobj=response) if response.headers.get("Content-Encoding") == "gzip" else response
    while block := body.read1(_BLOCK):
        try:
            copy.write(block)
        except OSError as error:
            raise UnreadableError(Status.TOO_LARGE, temporary_folder_fault(error)) from None
        limits.DOWNLOAD_SIZE.check(copy.tell())
        if monotonic() > deadline:
            raise UnreadableError(Status.TIMED_OUT, f"the download took more than {TOTAL_SECONDS:g} s")
    if response.length:
        raise UnreadableError(Status.DAMAGED, "the download broke off before the end")


@contextmanager
def _reporting_failure() -> Iterator[None]:
    try:
        yield
    except HTTPError as error:
        error.close()
        reason = " ".join(error.reason.split())
        raise UnreadableError(Status.DAMAGED, f"the server answered {error.code} {reason}") from None
    except (OSError, HTTPException, ValueError, EOFError, zlib.error) as error:
        cause = error.reason if isinstance(error, URLError) else error
        if isinstance(cause, TimeoutError):
            raise UnreadableError(Status.TIMED_OUT, f"the server was silent for {SILENCE_SECONDS:g} s") from None
        raise UnreadableError(Status.DAMAGED, f"could not be downloaded: {cause}") from None
