"""The options that every batch takes, in the library and on the command line alike."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from threading import Event
from typing import TypedDict, get_args

from tablesift.core.errors import UsageError
from tablesift.core.model import Ocr, ReadOptions
from tablesift.core.names import real_path
from tablesift.core.outcome import Progress
from tablesift.language.text import fold

SECONDS_A_FILE = 300


class ReadSettings(TypedDict, total=False):
    pages: str | int | None
    """Such as `1-5,9`, or `10-` for page 10 onwards."""
    stitch: bool
    password: str | None
    encoding: str | None
    ocr: Ocr
    """`auto` recognises what has no text of its own, `always` every page, and `off` nothing."""


class Settings(ReadSettings, total=False):
    jobs: int | None
    timeout: float | None
    """Seconds a file."""
    cluster: str | None
    """The address of a Dask scheduler."""
    progress: Callable[[Progress], None] | None
    """Called at the start, whenever a file is finished, and whenever OCR takes up a page."""
    left_out: Callable[[list[str]], None] | None
    """Called with the files of other types that the folders and archives hold, if there are any."""
    cancel: Event | None
    """Once it is set, the run ends with a `StoppedError`."""


def check_settings(settings: ReadSettings, kind: type[ReadSettings] = Settings) -> None:
    if unknown := settings.keys() - kind.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    for name in ("jobs", "timeout"):
        if isinstance(number := settings.get(name), int | float) and not 0 < number < 10**6:
            raise UsageError(f"--{name} must be above 0 and below a million, not {number}")


def read_options(settings: ReadSettings) -> ReadOptions:
    if encoding := settings.get("encoding"):
        try:
            "".encode(encoding)
        except (LookupError, UnicodeError):
            raise UsageError(f"unknown encoding “{encoding}”; try utf-8, gb18030 or windows-1251") from None
    if (ocr := settings.get("ocr", "auto")) not in get_args(Ocr):
        raise UsageError(f"--ocr takes auto, off or always; not “{ocr}”")
    pages = settings.get("pages")
    return ReadOptions(
        pages=None if pages is None else _page_ranges(str(pages)),
        stitch=settings.get("stitch", True),
        password=settings.get("password"),
        encoding=encoding,
        ocr=ocr,
    )


def report_left_out(others: list[str], output: Path | None, settings: Settings) -> None:
    """An earlier output among the documents is not worth a word."""
    own = output and real_path(output)
    names = [name for name in others if not (own and name.endswith(own.name) and real_path(name) == own)]
    if names and (report := settings.get("left_out")):
        report(names)


def count_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _page_ranges(text: str) -> tuple[tuple[int, int], ...]:
    ranges = []
    for part in re.split("[,、;]", fold(text).strip(",")):
        ends = re.fullmatch(r" ?(\d{1,9}) ?(?:([-–—~]) ?(\d{1,9})?)? ?", part)
        first, last = (int(ends[1]), int(ends[3] or (10**9 if ends[2] else ends[1]))) if ends else (0, 0)
        if not 1 <= first <= last:
            raise UsageError(f"--pages takes pages from 1 up, such as 1-5,9; not “{text}”")
        ranges.append((first, last))
    return tuple(ranges)
