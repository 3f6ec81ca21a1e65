"""A copy of this process, handled like one that `subprocess` has started."""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from contextvars import Context
from subprocess import TimeoutExpired
from typing import IO

CAN_FORK = sys.platform == "linux"
"""On macOS the system's libraries do not survive it."""
_SECONDS_BETWEEN_LOOKS = 0.005


class Fork:
    """The copy runs `work` with pipes as its standard input and output, after `closing` what is not its own."""

    def __init__(self, work: Callable[[], None], closing: Iterable[IO[bytes]]) -> None:
        assert sys.platform != "win32"
        (its_input, our_output), (our_input, its_output) = os.pipe(), os.pipe()
        self.stdin, self.stdout = os.fdopen(our_output, "wb"), os.fdopen(our_input, "rb")
        self.returncode: int | None = None
        self.pid = os.fork()
        if not self.pid:
            try:
                nowhere = os.open(os.devnull, os.O_WRONLY)
                pipes: list[IO[bytes]] = [self.stdin, self.stdout, *closing]
                for pipe in pipes:
                    pipe.close()
                for standard, given in enumerate((its_input, its_output, nowhere)):
                    os.dup2(given, standard)
                    if given != standard:
                        os.close(given)
                Context().run(work)
            finally:
                os._exit(1)
        os.close(its_input)
        os.close(its_output)

    def kill(self) -> None:
        if sys.platform != "win32" and self.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)

    def wait(self, timeout: float | None = None) -> None:
        assert sys.platform != "win32"
        start = time.monotonic()
        while self.returncode is None:
            try:
                ended, status = os.waitpid(self.pid, 0 if timeout is None else os.WNOHANG)
            except ChildProcessError:  # Another thread has seen it end, or the caller ignores SIGCHLD.
                ended, status = self.pid, 0
            if ended:
                self.returncode = self.returncode or os.waitstatus_to_exitcode(status)
            elif timeout is not None and time.monotonic() - start > timeout:
                raise TimeoutExpired("worker", timeout)
            else:
                time.sleep(_SECONDS_BETWEEN_LOOKS)
