"""Names of files: short ones to show, and safe ones to write."""

import re
from collections import Counter
from collections.abc import Iterable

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
