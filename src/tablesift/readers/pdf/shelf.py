"""Finished drafts wait here until their document is read: on disk, once there are many."""

from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from weakref import finalize

from msgspec import msgpack

from tablesift.model import Draft

_BYTES_IN_MEMORY = 2_000_000
_decode = msgpack.Decoder(Draft).decode


class Shelf:
    """Iterating gives the drafts in the order of their places."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        finalize(self, self._file.close)
        self._extents: dict[tuple[int, int], tuple[int, int]] = {}

    def put(self, place: tuple[int, int], draft: Draft) -> None:
        self._extents[place] = self._file.tell(), self._file.write(msgpack.encode(draft))

    def __iter__(self) -> Iterator[Draft]:
        for _, (start, length) in sorted(self._extents.items()):
            self._file.seek(start)
            yield _decode(self._file.read(length))
