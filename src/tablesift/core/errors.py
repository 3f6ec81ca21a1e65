"""What can become of a document, and the errors whose messages are written for the user."""

from enum import StrEnum


class Status(StrEnum):
    OK = "ok"
    NO_MATCH = "no match"
    NO_TEXT_LAYER = "no text layer"
    ENCRYPTED = "encrypted"
    DAMAGED = "damaged"
    UNSUPPORTED = "unsupported"
    TIMED_OUT = "timed out"
    TOO_LARGE = "too large"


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
