"""Gives an editable install its compiled modules for as long as none of their sources has been edited."""

import os
import sys
from importlib.machinery import EXTENSION_SUFFIXES, ExtensionFileLoader, ModuleSpec

# Every start of Python imports this, so it does without pathlib.
# ruff: noqa: PTH110, PTH118, PTH120, PTH123
_HERE = os.path.dirname(__file__)


class _Finder:
    def __init__(self) -> None:
        self._is_current: bool | None = None

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if not name.startswith("tablesift."):
            return None
        if self._is_current is None:
            self._is_current = os.environ.get("TABLESIFT_COMPILE") != "0" and _is_unedited()
        path = os.path.join(_HERE, *name.split(".")) + EXTENSION_SUFFIXES[0]
        if not (self._is_current and os.path.exists(path)):
            return None
        spec = ModuleSpec(name, ExtensionFileLoader(name, path), origin=path)
        spec.has_location = True
        return spec


def _is_unedited() -> bool:
    from zlib import crc32

    root = os.path.dirname(sys.modules["tablesift"].__path__[0])
    try:
        with open(os.path.join(_HERE, "sources.txt")) as sums:
            for source, expected in map(str.split, sums):
                with open(os.path.join(root, source), "rb") as file:
                    if crc32(file.read()) != int(expected):
                        return False
    except FileNotFoundError:
        return False
    return True


sys.meta_path.insert(0, _Finder())
