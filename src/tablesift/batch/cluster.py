"""The pool as an existing Dask cluster. Each of its threads keeps a worker process, so limits hold there too."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import TypeVar

from tablesift import __version__
from tablesift.batch.workers import StoppedError, Worker
from tablesift.core.errors import Status, TablesiftError, UnreadableError, UsageError

T = TypeVar("T")

_SECONDS_TO_CONNECT = 15
_CLIENT_LOGS = logging.getLogger("distributed.client"), logging.getLogger("distributed.batched")
_this_thread = threading.local()


class ClusterPool:
    def __init__(self, address: str, size: int | None) -> None:
        try:
            from distributed import Client
            from distributed.comm.addressing import resolve_address
        except ImportError:
            raise UsageError("--cluster needs Dask: install tablesift with its extra [cluster]") from None
        try:
            resolve_address(address)  # Given a malformed one, the client hangs when it is closed.
            self._client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError) as error:
            raise UsageError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        for log in _CLIENT_LOGS:
            log.addFilter(_keep_quiet)
        try:
            versions = set(self._client.run(_version, on_error="return").values())
            if versions != {__version__}:
                raise UsageError(f"the cluster at {address} needs workers, each with tablesift {__version__}")
            # Twice the threads, so that no worker waits for the round trip to the scheduler.
            self.size: int = size or 2 * sum(self._client.nthreads().values())
        except BaseException:
            self.close()
            raise

    def call(self, function: Callable[[], T], timeout: float) -> T:
        from distributed import KilledWorker

        try:
            result: T | TablesiftError = self._client.submit(_call, function, timeout, pure=False).result()
        except KilledWorker:
            raise UnreadableError(Status.DAMAGED, "every cluster worker that read it died") from None
        except Exception as error:
            # Dask has many errors for it, depending on when it notices.
            if isinstance(error, CancelledError | OSError) or self._client.status != "running":
                raise StoppedError("the connection to the cluster was lost") from None
            raise
        if isinstance(result, TablesiftError):
            raise result
        return result

    def close(self) -> None:
        try:
            self._client.close()
        finally:
            for log in _CLIENT_LOGS:
                log.removeFilter(_keep_quiet)


def _keep_quiet(record: logging.LogRecord) -> bool:
    """The client logs its failure to send or to reconnect, which the run reports in a line of its own."""
    return False


def _version() -> str:
    return __version__


def _call(function: Callable[[], T], timeout: float) -> T | TablesiftError:
    if not hasattr(_this_thread, "worker"):
        _this_thread.worker = Worker()
    worker: Worker = _this_thread.worker
    try:
        return worker.call(function, timeout)
    except TablesiftError as error:
        return error
