"""A lock on a file, which the system gives up when the process ends in any way."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_TAKEN = (errno.EAGAIN, errno.EACCES)


class LockedError(Exception):
    """Another process or thread holds the lock."""


@contextmanager
def holding(path: Path) -> Iterator[None]:
    """Makes the file for as long as the block lasts. Where the file system has no locks, the block runs without."""
    with path.open("ab") as file:
        try:
            _lock(file.fileno(), path)
        except OSError as error:
            if error.errno in _TAKEN:
                raise LockedError from None
        try:
            yield
        finally:
            if sys.platform == "win32":
                file.close()
            with suppress(OSError):
                path.unlink()


def _lock(descriptor: int, path: Path) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        # The last holder may have removed the file since it was opened.
        if not path.exists() or not os.path.samestat(os.fstat(descriptor), path.stat()):
            raise LockedError
