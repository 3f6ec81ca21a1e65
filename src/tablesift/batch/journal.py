"""Finished results wait on disk: for their turn in the output, and for a run that resumes."""

import pickle
from contextlib import nullcontext
from hashlib import sha256
from pathlib import Path

import msgspec

from tablesift import __version__
from tablesift.batch.job import decode_result
from tablesift.batch.sources import Source
from tablesift.core.outcome import Outcome
from tablesift.core.scratch import blaming_temporary_folder


class Journal:
    """A file a result, named after all that the result depends on, so that a stale one is never found."""

    def __init__(self, folder: Path, work: object, is_temporary: bool) -> None:
        self._folder = folder
        self._is_temporary = is_temporary
        self._work = sha256(pickle.dumps((__version__, work))).digest()

    def put(self, source: Source, result: bytes) -> Outcome:
        with blaming_temporary_folder() if self._is_temporary else nullcontext():
            self.path(source).write_bytes(result)
        return decode_result(result, object)[0]

    def finished(self, source: Source) -> Outcome | None:
        """From an earlier run. A failure is tried again, as its cause may have passed; a URL may have changed."""
        try:
            outcome = decode_result(self.path(source).read_bytes(), object)[0]
        except (OSError, msgspec.DecodeError):  # Not there, or cut off when the run was.
            return None
        return None if outcome.failed or source.kind != "file" else outcome

    def path(self, source: Source) -> Path:
        return self._folder / sha256(self._work + repr(source).encode()).hexdigest()[:32]
