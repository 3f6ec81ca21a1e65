"""Values that wait for their turn: in memory while they are few, then in a temporary file."""

from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Generic, NamedTuple, TypeVar
from weakref import finalize

from msgspec import msgpack

from tablesift.core.scratch import blaming_temporary_folder

T = TypeVar("T")

_BYTES_IN_MEMORY = 2_000_000


class Ticket(NamedTuple):
    start: int
    size: int


class Spool(Generic[T]):
    """`put` gives a ticket, for which `get` gives a copy of the value."""

    def __init__(self, kind: type[T]) -> None:
        self._file = SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        finalize(self, _close, self._file)
        self._decode = msgpack.Decoder(kind).decode
        self._end = 0

    def put(self, value: T) -> Ticket:
        with blaming_temporary_folder():
            self._file.seek(self._end)
            ticket = Ticket(self._end, self._file.write(msgpack.encode(value)))
            self._file.flush()
        self._end += ticket.size
        return ticket

    def get(self, ticket: Ticket) -> T:
        self._file.seek(ticket.start)
        return self._decode(self._file.read(ticket.size))


def _close(file: IO[bytes]) -> None:
    with suppress(OSError):  # What a full disk refused is tried once more.
        file.close()
