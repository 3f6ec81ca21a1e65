"""Many documents at once: sources, worker processes, statuses and resuming."""

from tablesift.batch.run import Batch
from tablesift.batch.settings import Settings
from tablesift.batch.sources import Source, Sources, StrPath
from tablesift.batch.workers import StoppedError
from tablesift.core.outcome import Outcome, Progress
from tablesift.core.rules import Selection

__all__ = ["Batch", "Outcome", "Progress", "Selection", "Settings", "Source", "Sources", "StoppedError", "StrPath"]
