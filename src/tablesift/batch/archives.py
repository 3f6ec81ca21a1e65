"""ZIP archives of documents. A member is unpacked only to be read, and never under its own name."""

import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from chardetng_py import detect  # type: ignore[import-untyped, unused-ignore]

from tablesift.core.errors import Status, UnreadableError
from tablesift.core.names import free_name, path_parts, safe_name
from tablesift.core.scratch import temporary_folder_fault
from tablesift.readers import DOCUMENT_SUFFIXES, limits

MEMBERS = limits.Limit(100_000, "files in an archive")
SWELLING = limits.Limit(100, "times its own size when unpacked")
NAME_PARTS = limits.Limit(100, "folders inside one another in an archive")
_BYTES_NEVER_SUSPECT = 1000 * 2**20
_LONGEST_PART = 1000
_BLOCK = 2**20
_IS_ENCRYPTED, _HAS_UTF8_NAME = 0x1, 0x800
_PARTS_OF_A_DOCUMENT = {"[Content_Types].xml", "META-INF/manifest.xml"}


class Member(NamedTuple):
    name: str
    """Relative, with `/` between folders, and distinct in its archive."""
    entry: int
    size: int


def list_members(archive: Path) -> list[Member] | None:
    """Its files in the order of their names; None for an Office file under the wrong name. Raises `UnreadableError`."""
    with limits.reporting_damage("ZIP archive"), ZipFile(archive) as opened:
        entries, size = opened.infolist(), archive.stat().st_size
    if any(entry.filename in _PARTS_OF_A_DOCUMENT for entry in entries):
        return None
    MEMBERS.check(len(entries))
    taken: Counter[str] = Counter()
    members = [
        Member(free_name(_harmless(name), taken), at, entries[at].file_size)
        for at, name in enumerate(_names(entries))
        if not name.endswith(("/", "\\"))
    ]
    unpacked_size = sum(member.size for member in members if Path(member.name).suffix.lower() in DOCUMENT_SUFFIXES)
    if unpacked_size > _BYTES_NEVER_SUSPECT:
        SWELLING.check(unpacked_size // size)
    return sorted(members, key=lambda member: member.name.split("/"))


def _names(entries: list[ZipInfo]) -> list[str]:
    """Windows writes names in its own code page and does not say which; `zipfile` has taken them for code page 437."""
    raw = {
        at: one.orig_filename.encode("cp437") for at, one in enumerate(entries) if not one.flag_bits & _HAS_UTF8_NAME
    }
    sample = b"\n".join(raw.values())
    # A few short names are little to go by, so all but Russian ones are expected to be Chinese.
    encoding = "cp866" if detect(sample, allow_utf8=True) == "IBM866" else detect(sample, allow_utf8=True, tld=b"cn")
    return [raw[at].decode(encoding, "replace") if at in raw else one.orig_filename for at, one in enumerate(entries)]


def _harmless(name: str) -> str:
    """It leads nowhere outside the archive. A hidden name stays one."""
    parts = [part for part in path_parts(name) if part.strip(". ")]
    NAME_PARTS.check(len(parts))
    return "/".join("." * part.startswith(".") + safe_name(part, _LONGEST_PART) for part in parts) or "_"


@contextmanager
def unpacked(archive: Path, entry: int, suffix: str, password: str | None) -> Iterator[Path]:
    """A temporary copy of a member."""
    with TemporaryDirectory(prefix="tablesift-", ignore_cleanup_errors=True) as folder:
        copy = Path(folder, f"member{suffix}")
        try:
            with copy.open("wb") as stream:
                stream.writelines(read_member(archive, entry, suffix, password))
        except OSError as error:
            raise UnreadableError(Status.TOO_LARGE, temporary_folder_fault(error)) from None
        yield copy


def read_member(archive: Path, entry: int, suffix: str, password: str | None) -> Iterator[bytes]:
    """Block by block. The archive stays open for its next member, until `close_archive`."""
    with limits.reporting_damage("ZIP archive"):
        status = archive.stat()
        opened = _opened(archive, status.st_size, status.st_mtime_ns)
        member = opened.infolist()[entry]
        # `zipfile` gives no more than this size; but it unpacks the other methods with no bound on memory.
        (limits.PDF_SIZE if suffix.lower() == ".pdf" else limits.FILE_SIZE).check(member.file_size)
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise UnreadableError(Status.UNSUPPORTED, "packed with AES or a rare method: unpack the archive first")
        try:
            with _open_member(opened, member, password) as stream:
                while block := stream.read(_BLOCK):
                    yield block
        except (BadZipFile, zlib.error):
            if member.flag_bits & _IS_ENCRYPTED:  # One wrong password in 256 passes the first check.
                raise _locked(password) from None
            raise


def close_archive() -> None:
    """Windows lets nobody move or delete a file that is open."""
    _opened.cache_clear()


@lru_cache(maxsize=1)
def _opened(archive: Path, size: int, modified: int) -> ZipFile:
    """Reading its directory anew for each member would take time in the square of their number."""
    return ZipFile(archive)


def _open_member(archive: ZipFile, member: ZipInfo, password: str | None) -> IO[bytes]:
    for encoding in ("utf-8", "gb18030", "cp866"):
        with suppress(RuntimeError, UnicodeError):
            return archive.open(member, pwd=password.encode(encoding) if password else None)
    raise _locked(password)


def _locked(password: str | None) -> UnreadableError:
    reason = "the password does not open its archive" if password else "its archive needs a password; see --password"
    return UnreadableError(Status.ENCRYPTED, reason)
