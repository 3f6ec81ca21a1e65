"""What can become of a document, and the errors whose messages are written for the user."""

import errno
import re
from enum import StrEnum

# How the system's loader, libxml2, zlib, C++ and Windows say it.
_tells_of_memory = re.compile(
    r"failed to map segment|memory allocation|allocate memory|out of memory|bad_alloc|\[WinError (?:8|14|1455)\]",
    re.IGNORECASE,
).search

NEEDS_TESSERACT = (
    "its scanned text is in neither Chinese nor Latin script; for Russian, install Tesseract with its language rus "
    "(Debian: apt install tesseract-ocr-rus; macOS: brew install tesseract-lang; Windows: tick Russian in its setup)"
)


class Status(StrEnum):
    OK = "ok"
    NO_MATCH = "no match"
    NO_TEXT_LAYER = "no text layer"
    ENCRYPTED = "encrypted"
    DAMAGED = "damaged"
    UNSUPPORTED = "unsupported"
    TIMED_OUT = "timed out"
    TOO_LARGE = "too large"
    NOT_READ = "not read"
    """In the app's downloads: a document that is new or changed, or that a cancelled run did not reach."""


class TablesiftError(Exception):
    """An error whose message is written for the user."""


class UsageError(TablesiftError):
    """A wrong call or wrong rules: nothing is read."""


class UnreadableError(TablesiftError):
    """One document cannot be read."""

    def __init__(self, status: Status, reason: str) -> None:
        super().__init__(status, reason)
        self.status = status
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.status}: {self.reason}"


def is_out_of_memory(error: BaseException) -> bool:
    """Whether that lies behind the error. Libraries report it in errors of their own."""
    is_lack = isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno == errno.ENOMEM)
    cause = error.__cause__ or error.__context__
    return is_lack or bool(_tells_of_memory(str(error))) or (cause is not None and is_out_of_memory(cause))
