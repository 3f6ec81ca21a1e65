"""The time limit inside a worker. It ends the process, even in native code and with the parent gone."""

import builtins
import faulthandler
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any, BinaryIO

_SECONDS_FOR_AN_IMPORT = 120
_SHORTEST_WAIT = 0.001
_WATCHDOG_SAYS = b"T"
"""The first letter of `faulthandler`'s “Timeout”. No pickle starts with it."""


class Deadline:
    """Libraries are loaded when a file first needs them. That can take long and is no fault of the file, so the clock
    stands still meanwhile."""

    def __init__(self, replies: BinaryIO) -> None:
        self._replies = replies
        self._end: float | None = None
        self._import = builtins.__import__
        builtins.__import__ = self._import_off_the_clock

    @contextmanager
    def after(self, seconds: float) -> Iterator[None]:
        self._start(seconds)
        yield
        self._end = None
        self._set_alarm(0)

    def allow(self, seconds: float) -> None:
        """At least that much from now on."""
        if self._end is not None:
            self._start(max(seconds, self._end - monotonic()))

    def _start(self, seconds: float) -> None:
        self._end = monotonic() + seconds
        self._set_alarm(max(seconds, _SHORTEST_WAIT))

    def _import_off_the_clock(self, name: str, *arguments: Any, **keywords: Any) -> Any:
        if self._end is None or name in sys.modules:
            return self._import(name, *arguments, **keywords)
        left, self._end = self._end - monotonic(), None
        self._set_alarm(max(left, _SECONDS_FOR_AN_IMPORT))
        try:
            return self._import(name, *arguments, **keywords)
        finally:
            self._start(left)

    def _set_alarm(self, seconds: float) -> None:
        """0 turns it off."""
        if sys.platform != "win32":
            # Not the watchdog, which is a thread: once there is a second thread, every allocation takes a lock.
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGALRM])
            signal.setitimer(signal.ITIMER_REAL, seconds)
        elif seconds:
            faulthandler.dump_traceback_later(seconds, exit=True, file=self._replies)
        else:
            faulthandler.cancel_dump_traceback_later()


def ended_by_deadline(last_words: bytes, exit_code: int | None) -> bool:
    """From what a worker sent in place of a reply, and how it ended."""
    if sys.platform == "win32":
        return last_words.startswith(_WATCHDOG_SAYS)
    return exit_code == -signal.SIGALRM
