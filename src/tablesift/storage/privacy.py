"""An index holds the text of its documents, so nobody may read it who could not read them."""

import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tablesift.core.errors import UsageError
from tablesift.core.names import real_path

_CLASSES = ((stat.S_IRWXG, stat.S_IRGRP, stat.S_IXGRP), (stat.S_IRWXO, stat.S_IROTH, stat.S_IXOTH))
"""For the group and for others: all their rights, that to read a file, and that to enter a folder."""


def create_privately(index: Path) -> None:
    """An empty file for its owner alone, unless there is one. On POSIX, SQLite gives its log the same rights."""
    path = real_path(index)
    try:
        if sys.platform != "win32":
            path.touch(0o600, exist_ok=False)
        elif not path.exists():
            # From Python 3.11.10 a temporary folder is its owner's alone, and a file keeps those rights when it moves.
            with TemporaryDirectory(prefix=".", dir=path.parent) as folder:
                Path(folder, "new").touch()
                Path(folder, "new").rename(path)
    except FileExistsError:
        pass
    except OSError as error:
        raise UsageError(f"cannot write {index}: {error.strerror or error}") from None


def keep_as_private_as(index: Path, documents: Iterable[Path], unlocked: bool) -> None:
    """Takes from an index that others can read the rights that a document denies them; all, if one was `unlocked`."""
    if sys.platform == "win32" or not index.is_file() or not (mode := index.stat().st_mode) & 0o077:
        return
    files = set(documents)
    # The folders above the index guard it as they guard the documents.
    folders = {folder for file in files for folder in file.parents} - set(real_path(index).parents)
    denied = 0o077 if unlocked else 0
    for path in files | folders:
        with suppress(OSError):
            granted = path.stat().st_mode
            denied |= sum(
                rights for rights, read, enter in _CLASSES if not granted & (read if path in files else enter)
            )
    if mode & denied:
        with suppress(PermissionError):  # It is somebody else's, who chose to share it.
            index.chmod(stat.S_IMODE(mode) & ~denied)
