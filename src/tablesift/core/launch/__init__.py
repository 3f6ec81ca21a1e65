"""Starting worker processes. It imports little, so that a command can start one before it loads the library."""

import gc
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module

from tablesift.core.launch.fork import Fork

Process = subprocess.Popen[bytes] | Fork

WORKER_FLAG = "--tablesift-worker"
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
_PDF_READER = ("tablesift.readers.paged", "tablesift.meaning.interpretation")
_started_ahead: list[Process] = []


def start_worker() -> Process:
    try:
        return _started_ahead.pop()
    except IndexError:
        return _start(())


def stop_worker(process: Process) -> None:
    process.kill()
    for pipe in filter(None, (process.stdin, process.stdout)):
        with suppress(OSError):
            pipe.close()
    process.wait()


@contextmanager
def worker_ahead(for_pdf: bool) -> Iterator[None]:
    """The first worker does its imports while this process does its own."""
    with _stopping_unused():
        _started_ahead.append(_start(_PDF_READER if for_pdf else ()))
        yield


@contextmanager
def workers_forked(serve: Callable[[], None], count: int, for_pdf: bool) -> Iterator[None]:
    """The first workers are copies of this process, so that they need not repeat its imports.

    It must have no other thread yet, and no open file.
    """
    for module in _PDF_READER if for_pdf else ():
        import_module(module)
    gc.freeze()
    with _stopping_unused():
        with suppress(OSError):  # A worker that is needed is tried again, and then reported.
            for _ in range(count):
                theirs = [pipe for process in _started_ahead for pipe in (process.stdin, process.stdout) if pipe]
                _started_ahead.append(Fork(serve, closing=theirs))
        yield


@contextmanager
def _stopping_unused() -> Iterator[None]:
    try:
        yield
    finally:
        while _started_ahead:
            stop_worker(_started_ahead.pop())


def _start(modules: tuple[str, ...]) -> subprocess.Popen[bytes]:
    # What the imports make lives as long as the process, so the cycle collector need never search it.
    imports = ", ".join((*modules, "tablesift.batch.workers as workers"))
    script = f"import gc; gc.disable(); import {imports}; gc.freeze(); gc.enable(); workers.serve()"
    return subprocess.Popen(
        [sys.executable, *([WORKER_FLAG] if getattr(sys, "frozen", False) else ["-P", "-c", script])],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | ONE_THREAD | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
