"""Opens an Office file that is protected by a password. The plain copy stays in memory."""

from contextlib import suppress
from io import BytesIO

from tablesift.core.errors import Status, UnreadableError

_BUILT_IN_PASSWORD = "VelvetSweatshop"
"""Excel encrypts with this a workbook that is only protected against changes, and opens it without asking."""


def unlock(data: bytes, password: str | None) -> bytes:
    from msoffcrypto import OfficeFile  # type: ignore[import-untyped]
    from msoffcrypto.exceptions import InvalidKeyError  # type: ignore[import-untyped]

    try:
        for attempt in filter(None, (password, _BUILT_IN_PASSWORD)):
            with suppress(InvalidKeyError):
                locked, plain = OfficeFile(BytesIO(data)), BytesIO()
                locked.load_key(password=attempt)
                locked.decrypt(plain)
                return plain.getvalue()
    except MemoryError:
        raise
    except Exception as error:  # The library meets a scheme that it does not know with errors of any type.
        raise protected() from error
    reason = "the password is wrong" if password else "protected by a password: give it with --password"
    raise UnreadableError(Status.ENCRYPTED, reason)


def protected() -> UnreadableError:
    return UnreadableError(Status.ENCRYPTED, "encrypted in a way that cannot be opened: save a copy without a password")
