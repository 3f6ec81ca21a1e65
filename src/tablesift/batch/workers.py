"""Calls made in other processes, so that a hang or a crash costs only the file that caused it.

The processes are fresh interpreters rather than `multiprocessing` children: they behave alike on every system, never
run the caller's script again, and can be started from threads, notebooks and Dask workers.
"""

import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import LifoQueue
from threading import Lock
from typing import Any, Protocol, TextIO, TypeVar

from tablesift.core.errors import Status, TablesiftError, UnreadableError
from tablesift.core.launch import start_worker, stop_worker

T = TypeVar("T")

_SECONDS_A_PROCESS = 600
"""A fresh process now and then returns whatever native libraries have kept."""


class Pool(Protocol):
    size: int

    def call(self, function: Callable[[], T], timeout: float) -> T:
        """Blocks until a worker has run the function. Safe to use from many threads."""

    def close(self) -> None:
        """Ends the calls under way."""


class StoppedError(TablesiftError):
    """The run was cancelled."""


class LocalPool:
    def __init__(self, size: int) -> None:
        self.size = size
        self._workers = [Worker() for _ in range(size)]
        # Last in, first out: a process is started only when the running ones are all busy.
        self._idle = LifoQueue[Worker]()
        for worker in self._workers:
            self._idle.put(worker)

    def call(self, function: Callable[[], T], timeout: float) -> T:
        worker = self._idle.get()
        try:
            return worker.call(function, timeout)
        finally:
            self._idle.put(worker)

    def close(self) -> None:
        for worker in self._workers:
            worker.close()


class Worker:
    """One process, started when first needed and again after it dies."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._started = 0.0
        self._closed = False
        self._lock = Lock()

    def call(self, function: Callable[[], T], timeout: float) -> T:
        request = pickle.dumps((function, timeout))
        # A crash gets a second try, because something other than this file may have killed the process.
        for _ in range(2):
            process, start = self._running(), time.monotonic()
            assert process.stdin and process.stdout
            try:
                process.stdin.write(request)
                process.stdin.flush()
                result: T | TablesiftError = pickle.load(process.stdout)
            except (OSError, EOFError, ValueError, pickle.UnpicklingError):
                with self._lock:
                    self._stop()
                if time.monotonic() - start >= timeout:
                    raise UnreadableError(Status.TIMED_OUT, f"not read within {timeout:g} s; see --timeout") from None
                continue
            if isinstance(result, TablesiftError):
                raise result
            return result
        self._refuse_if_closed()
        raise UnreadableError(Status.DAMAGED, f"it crashed the process that read it (exit code {process.returncode})")

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._stop()

    def _running(self) -> subprocess.Popen[bytes]:
        with self._lock:
            self._refuse_if_closed()
            if time.monotonic() - self._started > _SECONDS_A_PROCESS:
                self._stop()
            if self._process is None:
                self._process, self._started = start_worker(), time.monotonic()
            return self._process

    def _refuse_if_closed(self) -> None:
        if self._closed:
            raise StoppedError("cancelled")

    def _stop(self) -> None:
        if process := self._process:
            self._process = None
            stop_worker(process)


def serve() -> None:
    """The worker's side. A frozen program calls this when its argument is `launch.WORKER_FLAG`."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with os.fdopen(0, "rb") as requests, os.fdopen(os.dup(1), "wb") as replies, Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), 1)
        while requests.peek(1):
            function, timeout = pickle.load(requests)
            with _deadline(timeout, nowhere):
                result = _attempt(function)
            pickle.dump(result, replies)
            replies.flush()
            del function, result


@contextmanager
def _deadline(seconds: float, nowhere: TextIO) -> Iterator[None]:
    """Ends the process when the time is up, even inside native code and with the parent gone."""
    if sys.platform == "win32":
        faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
        yield
        faulthandler.cancel_dump_traceback_later()
    else:
        # Not that watchdog, which is a thread: once there is a second thread, every allocation takes a lock.
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGALRM])
        signal.setitimer(signal.ITIMER_REAL, seconds)
        yield
        signal.setitimer(signal.ITIMER_REAL, 0)


def _attempt(function: Callable[[], Any]) -> Any:
    try:
        return function()
    except TablesiftError as error:
        return error
    except MemoryError:
        return UnreadableError(Status.TOO_LARGE, "it needs more memory than this computer has")
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{Path(frame.filename).name}:{frame.lineno}"
        return UnreadableError(Status.DAMAGED, f"reading it failed at {place} with {error!r:.200}")
