"""Folders of recognised pages: one for each document, with a file for each page."""

import hashlib
import os
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from msgspec import DecodeError, msgpack

_is_own_name = re.compile(r"[0-9a-f]{32}|[0-9]+\.[0-9]+").fullmatch


def folder_for(document: Path, root: Path) -> Path:
    """Named by content, so that a document keeps its pages when it is moved, and loses them when it is changed."""
    status = document.stat()
    return root / _digest(document, status.st_size, status.st_mtime_ns)


@lru_cache(maxsize=1)
def _digest(document: Path, *_version: int) -> str:
    with document.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()[:32]


def write_page(path: Path, content: bytes) -> None:
    """Whole or not at all. A page that cannot be kept is only recognised again."""
    with suppress(OSError):
        for folder in (path.parent.parent, path.parent):
            folder.mkdir(0o700, exist_ok=True)
        unfinished = path.with_name(f"{path.name}.{os.getpid()}.part")
        unfinished.write_bytes(content)
        unfinished.replace(path)


def pack_folder(folder: Path) -> bytes | None:
    """None if it has no pages."""
    pages = {path.name: path.read_bytes() for path in sorted(folder.glob("*")) if _is_own_name(path.name)}
    return msgpack.encode((folder.name, pages)) if pages else None


def unpack_folder(packed: bytes, root: Path) -> None:
    with suppress(DecodeError):
        folder, pages = msgpack.decode(packed, type=tuple[str, dict[str, bytes]])
        for name, content in pages.items():
            if _is_own_name(folder) and _is_own_name(name) and not (root / folder / name).exists():
                write_page(root / folder / name, content)
