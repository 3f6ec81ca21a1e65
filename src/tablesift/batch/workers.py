"""Calls made in other processes, so that a hang or a crash costs only the file that caused it.

The processes are fresh interpreters rather than `multiprocessing` children: they behave alike on every system, never
run the caller's script again, and can be started from threads, notebooks and Dask workers. Only the command line,
whose process is our own, forks its first workers on Linux.
"""

import errno
import os
import pickle
import signal
import subprocess
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from io import BufferedReader
from pathlib import Path
from queue import LifoQueue
from threading import Lock
from typing import Any, BinaryIO, Protocol, TypeVar

from tablesift.batch.deadline import Deadline, ended_by_deadline
from tablesift.core import pulse
from tablesift.core.errors import Status, TablesiftError, UnreadableError, UsageError, is_out_of_memory
from tablesift.core.launch import Process, start_worker, stop_worker
from tablesift.core.scratch import temporary_folder_fault

T = TypeVar("T")

_SECONDS_A_PROCESS = 600
"""A fresh process now and then returns whatever native libraries have kept."""
_SECONDS_TO_DIE = 1
_SECONDS_A_PAGE = 60
"""The least that OCR is given for a page, however short the time limit is."""
_NEW_PAGE = b"."
"""Sent ahead of the reply. No pickle starts with it."""
_NO_MEMORY = "it needs more memory than is free; close other programs, or try fewer --jobs"
_EXITS_FOR_LACK_OF_MEMORY = (-9, 0xC0000017, 0xC000012D, 0xE0000008)
"""The kill by which Linux and macOS free memory; the codes of Windows, and of PDFium there."""


class Pool(Protocol):
    size: int

    def call(self, function: Callable[[], T], timeout: float) -> T:
        """Blocks until a worker has run the function. Safe to use from many threads."""

    def close(self) -> None:
        """Ends the calls under way."""


class StoppedError(TablesiftError):
    """The run was cancelled."""


class LocalPool:
    def __init__(self, size: int, on_page: Callable[[], None] = lambda: None) -> None:
        """`on_page` is called, in the thread that waits, whenever a worker begins to recognise a page."""
        self.size = size
        self._workers = [Worker(on_page) for _ in range(size)]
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

    def __init__(self, on_page: Callable[[], None] = lambda: None) -> None:
        self._on_page = on_page
        self._process: Process | None = None
        self._started = 0.0
        self._closed = False
        self._lock = Lock()

    def call(self, function: Callable[[], T], timeout: float) -> T:
        request = pickle.dumps((function, timeout))
        # A crash gets a second try, because something other than this file may have killed the process.
        for _ in range(2):
            process, reply = self._running(), b""
            assert process.stdin and isinstance(process.stdout, BufferedReader)
            try:
                process.stdin.write(request)
                process.stdin.flush()
                while (reply := process.stdout.peek(1)).startswith(_NEW_PAGE):
                    process.stdout.read(1)
                    self._on_page()
                result: T | TablesiftError = pickle.load(process.stdout)
            except (OSError, EOFError, ValueError, pickle.UnpicklingError):
                with suppress(subprocess.TimeoutExpired):  # Its own exit code tells why it ended.
                    process.wait(_SECONDS_TO_DIE)
                with self._lock:
                    self._stop()
                if ended_by_deadline(reply, process.returncode):
                    raise UnreadableError(Status.TIMED_OUT, f"not read within {timeout:g} s; see --timeout") from None
                continue
            if isinstance(result, TablesiftError):
                raise result
            return result
        self._refuse_if_closed()
        if process.returncode in _EXITS_FOR_LACK_OF_MEMORY:
            raise UnreadableError(
                Status.TOO_LARGE, f"the system ended the process that read it: most likely {_NO_MEMORY}"
            )
        raise UnreadableError(Status.DAMAGED, f"it crashed the process that read it (exit code {process.returncode})")

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._stop()

    def _running(self) -> Process:
        with self._lock:
            self._refuse_if_closed()
            if time.monotonic() - self._started > _SECONDS_A_PROCESS:
                self._stop()
            if self._process is None:
                try:
                    self._process, self._started = start_worker(), time.monotonic()
                except OSError as error:
                    raise UsageError(f"cannot start a worker process: {error}; try fewer --jobs") from None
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
        deadline = Deadline(replies)
        while requests.peek(1):
            function, timeout = pickle.load(requests)
            with deadline.after(timeout), pulse.listening(partial(_go_on, deadline, timeout, replies)):
                result = _attempt(function)
            pickle.dump(result, replies)
            replies.flush()
            del function, result


def _go_on(deadline: Deadline, timeout: float, replies: BinaryIO, is_new: bool) -> None:
    deadline.allow(max(timeout, _SECONDS_A_PAGE))
    if is_new:
        replies.write(_NEW_PAGE)
        replies.flush()


def _attempt(function: Callable[[], Any]) -> Any:
    try:
        return function()
    except Exception as error:
        if is_out_of_memory(error):
            return UnreadableError(Status.TOO_LARGE, _NO_MEMORY)
        if isinstance(error, TablesiftError):
            return error
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):  # Workers write nowhere else.
            return UnreadableError(Status.TOO_LARGE, temporary_folder_fault(error))
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{Path(frame.filename).name}:{frame.lineno}"
        return UnreadableError(Status.DAMAGED, f"reading it failed at {place} with {error!r:.200}")
