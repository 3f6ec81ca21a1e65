"""Names of files: short ones to show, safe ones to write, and real ones to open."""

import os
import re
import sys
from collections import Counter
from collections.abc import Iterable
from itertools import count
from pathlib import Path

_UNSAFE = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*\u202a-\u202e\u2066-\u2069]+')


def path_parts(file: str) -> list[str]:
    """Whichever system wrote the path."""
    return re.split(r"[/\\]", file)


def short_names(files: Iterable[str]) -> dict[str, str]:
    """Each file's name without its folders, unless another file has that name too."""
    names = {file: path_parts(file)[-1] for file in files}
    counts = Counter(name.casefold() for name in names.values())
    return {file: name if name and counts[name.casefold()] == 1 else file for file, name in names.items()}


def safe_name(text: str, most_bytes: int) -> str:
    """A part of a file name that is valid on every system and leads to no other folder."""
    return _UNSAFE.sub("_", text).encode(errors="replace")[:most_bytes].decode(errors="ignore").strip(". ")


def numbered(name: str, number: int) -> str:
    return name if number == 1 else f"{name} ({number})"


def free_name(name: str, taken: Counter[str]) -> str:
    """The name, with a number before its extension if need be. `taken` counts the case-folded names so far."""
    stem, extension = os.path.splitext(name)  # noqa: PTH122
    numbers = count(max(1, taken[name.casefold()]))
    free = next(free for number in numbers if (free := numbered(stem, number) + extension).casefold() not in taken)
    taken.update({name.casefold(), free.casefold()})
    return free


def real_path(path: str | os.PathLike[str]) -> Path:
    """Absolute, with links followed. Unlike `Path.resolve`, it leaves a loop of links to whoever opens the file."""
    return Path(os.path.realpath(path))


def long_path(path: Path) -> Path:
    """The real path, in the form in which Windows takes more than 260 characters."""
    name = os.path.realpath(path)
    if sys.platform == "win32" and not name.startswith(("\\\\?\\", "\\\\.\\")):
        name = "\\\\?\\" + (f"UNC{name[1:]}" if name.startswith("\\\\") else name)
    return Path(name)


def archive_of(path: Path) -> Path | None:
    """The archive through which a path such as `reports.zip/a.pdf` leads."""
    return next((parent for parent in path.parents if parent.suffix.lower() == ".zip" and parent.is_file()), None)
