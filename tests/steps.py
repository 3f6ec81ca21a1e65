"""Steps for a batch. Workers import them, so they cannot live in a test module."""

import errno
import os
import threading
from pathlib import Path


def misbehave(selection):
    """As the file's name says, unless it has already failed."""
    document = selection.document
    name = Path(document.file).stem if document.tables else ""
    if name == "hang":
        threading.Event().wait()
    if name == "crash":
        os._exit(70)
    if name == "fault":
        raise KeyError("surprise")
    if name == "noisy":
        os.write(1, b"a library that prints")
    if name == "greedy":
        raise RuntimeError("parser failed") from MemoryError()
    if name == "killed":
        os.kill(os.getpid(), 9)
    if name == "full":
        raise OSError(errno.ENOSPC, "No space left on device")
    if name == "importing":
        import slow_library  # noqa: F401
    return name
