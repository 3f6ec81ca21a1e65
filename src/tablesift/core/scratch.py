"""The system's temporary folder, whose faults must not be taken for those of an output or a document."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from tablesift.core.errors import UsageError


def temporary_folder_fault(error: OSError) -> str:
    return (
        f"cannot write to the temporary folder {tempfile.tempdir or 'of this computer'}: {error.strerror or error};"
        f" make room there, or set {'TEMP' if os.name == 'nt' else 'TMPDIR'} to another folder"
    )


@contextmanager
def blaming_temporary_folder() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(temporary_folder_fault(error)) from None
