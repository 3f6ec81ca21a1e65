"""Standard output and error, in the encoding that their reader expects."""

import codecs
import errno
import io
import os
import re
import stat
import sys
from contextlib import suppress

_BEYOND_ASCII = re.compile("[^\x00-\x7f]+")


def set_up_streams() -> None:
    """UTF-8, but for a pipe on Windows: `more`, `findstr` and PowerShell read that in the console's code page."""
    is_chosen = bool(os.environ.get("PYTHONIOENCODING") or sys.flags.utf8_mode)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if is_chosen or stream.isatty() else _code_page_of_pipe(stream) or "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def _code_page_of_pipe(stream: io.TextIOWrapper) -> str | None:
    if sys.platform == "win32":
        from ctypes import windll

        with suppress(OSError, LookupError):
            if stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode):
                return codecs.lookup(f"cp{windll.kernel32.GetConsoleOutputCP() or windll.kernel32.GetACP()}").name
    return None


def json_line(value: object) -> str:
    """With escapes in place of all but ASCII unless the output is UTF-8, so that any reader gets the same data."""
    from json import dumps

    from msgspec import json

    line = json.encode(value).decode()
    if codecs.lookup(sys.stdout.encoding or "utf-8").name == "utf-8":
        return line
    return _BEYOND_ASCII.sub(lambda found: dumps(found[0])[1:-1], line)


def is_closed_pipe(error: BaseException) -> bool:
    """Windows calls writing to one an invalid argument."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None and not sys.stdout.isatty()
    return isinstance(error, BrokenPipeError)
