"""Work that goes on in a thread while the page asks how far it has got."""

import logging
from collections.abc import Callable
from threading import Event, Thread
from time import monotonic
from typing import Any

from msgspec.structs import replace

from tablesift.batch import Progress, Settings, StoppedError
from tablesift.core.errors import TablesiftError
from tablesift.ui.refusal import Refusal, error_view


class Task:
    def __init__(self, kind: str, work: Callable[[Settings], object], jobs: int | None) -> None:
        """`work` gets the settings through which a library call reports progress and is cancelled."""
        self.kind = kind
        self.running = True
        self.succeeded = False
        self._error: Exception | None = None
        self._cancel = Event()
        self._first: Progress | None = None
        self._progress = Progress(0, 0, 0.0)
        self._start = monotonic()
        self._thread = Thread(target=self._run, args=(work, jobs), daemon=True)
        self._thread.start()

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    def stop(self) -> None:
        self._cancel.set()
        self.wait()

    def view(self) -> dict[str, Any]:
        progress = self._progress
        gained = progress.share - self._first.share if self._first else 0
        return {
            "kind": self.kind,
            "running": self.running,
            "succeeded": self.succeeded,
            "error": self._error and error_view(self._error),
            "done": progress.done,
            "total": progress.total,
            "recognised": progress.recognised,
            "share": progress.share,
            "latest": progress.latest and progress.latest.file,
            "seconds_left": (monotonic() - self._start) * (1 - progress.share) / gained if gained else None,
        }

    def _report(self, progress: Progress) -> None:
        self._first = self._first or progress
        self._progress = replace(progress, latest=progress.latest or self._progress.latest)

    def _run(self, work: Callable[[Settings], object], jobs: int | None) -> None:
        try:
            work({"progress": self._report, "cancel": self._cancel, "jobs": jobs})
            self.succeeded = True
        except StoppedError:
            pass
        except (TablesiftError, OSError) as error:
            self._error = error
        except Exception as error:
            logging.exception("The task “%s” failed", self.kind)
            self._error = Refusal("failed", repr(error))
        finally:
            self.running = False
