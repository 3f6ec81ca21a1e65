"""Starting worker processes. It imports little, so that a command can start one before it loads the library."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

WORKER_FLAG = "--tablesift-worker"
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
_started_ahead: list[subprocess.Popen[bytes]] = []


def start_worker() -> subprocess.Popen[bytes]:
    try:
        return _started_ahead.pop()
    except IndexError:
        return _start("")


def stop_worker(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    # Leaving the block closes the pipes and waits for the process.
    with suppress(OSError), process:
        pass


@contextmanager
def worker_ahead(for_pdf: bool) -> Iterator[None]:
    """The first worker does its imports while this process does its own."""
    _started_ahead.append(_start("import tablesift.readers.paged; " if for_pdf else ""))
    try:
        yield
    finally:
        while _started_ahead:
            stop_worker(_started_ahead.pop())


def _start(imports: str) -> subprocess.Popen[bytes]:
    # What the imports make lives as long as the process, so the cycle collector need never search it.
    imports += "import tablesift.batch.job, tablesift.batch.workers as workers"
    script = f"import gc; gc.disable(); {imports}; gc.freeze(); gc.enable(); workers.serve()"
    return subprocess.Popen(
        [sys.executable, *([WORKER_FLAG] if getattr(sys, "frozen", False) else ["-P", "-c", script])],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
