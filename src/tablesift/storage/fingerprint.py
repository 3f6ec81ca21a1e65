"""A fingerprint of the code that decides what an index holds, so that nobody has to raise a number by hand."""

from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib import metadata
from pathlib import Path

from tablesift import __version__

PACKAGE = Path(__file__).parent.parent
_CODE = (
    "core/model.py",
    "language/**/*",
    "readers/**/*",
    "meaning/**/*",
    "index/entry.py",
    "similarity/shape.py",
    "similarity/terms.py",
)
_LIBRARIES = (
    "chardetng-py",
    "firecrawl-anydoc",
    "msoffcrypto-tool",
    "opencc",
    "pypdfium2",
    "pystemmer",
    "rapidocr",
    "selectolax",
    "w3lib",
    "xlrd",
)


@cache
def fingerprint(package: Path = PACKAGE) -> str:
    """A release that leaves this code alone keeps indexes current. A frozen program has only its version to go by."""
    files = [path for pattern in _CODE for path in package.glob(pattern) if _is_code(path)]
    digest = sha256(b"" if any(path.suffix == ".py" for path in files) else __version__.encode())
    for path in sorted(files, key=Path.as_posix):
        # Git on Windows changes line ends.
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    for library in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            digest.update(metadata.version(library).encode())
    return digest.hexdigest()[:16]


def _is_code(path: Path) -> bool:
    """Not what is made from it, which differs between a compiled and a plain install."""
    is_made = path.parent.name == "__pycache__" or path.suffix in (".so", ".pyd")
    return not is_made and not path.name.startswith(".") and path.is_file()
