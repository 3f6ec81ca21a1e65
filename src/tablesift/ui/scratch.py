"""The app's temporary files: copies of dropped documents, and downloads."""

import shutil
from contextlib import ExitStack, suppress
from pathlib import Path
from secrets import token_hex
from tempfile import mkdtemp

from tablesift.core.lock import LockedError, holding


class Scratch:
    """A folder that is locked while its app runs, so that the next start can remove what a killed one left."""

    def __init__(self, home: Path) -> None:
        home.mkdir(mode=0o700, exist_ok=True)
        for left in filter(Path.is_dir, list(home.iterdir())):
            with suppress(LockedError, OSError), holding(left.with_suffix(".lock")):
                remove(left)
        self._folder = home.resolve() / token_hex(4)
        self._stack = ExitStack()
        self._stack.enter_context(holding(self._folder.with_suffix(".lock")))
        self._folder.mkdir()
        self._stack.callback(remove, self._folder)

    def new_folder(self) -> Path:
        return Path(mkdtemp(dir=self._folder))

    def close(self) -> None:
        self._stack.close()


def remove(folder: Path) -> None:
    """What another program holds open stays until the next start."""
    shutil.rmtree(folder, ignore_errors=True)
