"""An output appears whole or not at all, and an earlier one stays until then."""

import errno
import os
import shutil
import stat
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tablesift.core.errors import UsageError
from tablesift.core.lock import LockedError, holding
from tablesift.core.mark import FOLDER_MARK, checksum, folder_mark, is_our_output, own_files, written_into
from tablesift.core.names import free_name, long_path, real_path, safe_name

_LOCK = "lock"
_SECONDS_BETWEEN_TRIES = 0.02
# On Windows, an owner-only folder would pass its rights on to the output.
_WORK_MODE = 0o777 if sys.platform == "win32" else 0o700


class Drafts(dict[Path, Path]):
    """For the output and each file beside it, the path to write to. Scratch files may go beside those."""

    def __init__(self, paths: Mapping[Path, Path], has_earlier: bool) -> None:
        super().__init__(paths)
        self._has_earlier = has_earlier
        self.wanted = True

    def prefer_earlier(self) -> None:
        """If there is an earlier output, it stays and these are dropped."""
        self.wanted = not self._has_earlier


def work_folder(output: Path) -> Path:
    """Holds the unfinished output and the results that a run can resume from; removed once the output is in place."""
    output = long_path(output)
    name = f".{safe_name(output.name, 200)}.partial"
    return output / name if output.is_dir() else output.with_name(name)


@contextmanager
def replacing(output: Path, *, patience: float = 0) -> Iterator[Path]:
    """Gives a path to write to, which becomes `output` if the block succeeds."""
    with replacing_all(output, patience=patience) as drafts:
        yield drafts[output]


@contextmanager
def replacing_all(
    output: Path, beside: Iterable[Path] = (), *, folder: bool = False, patience: float = 0
) -> Iterator[Drafts]:
    """If the block succeeds, all the drafts take their places, or none does.

    The user did not name the files `beside` the output, so they may replace only what tablesift wrote. Another run that
    writes the same output is given `patience` seconds to end.
    """
    others = [path for path in dict.fromkeys(beside) if path != output]
    _check_places(output, others, folder)
    with sole_writer(output, patience) as work, _blaming(output):
        scratch = work / "draft"
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir()
        try:
            paths = {path: scratch / f"{at}{path.suffix}" for at, path in enumerate([output, *others])}
            if folder:
                paths[output].mkdir()
            drafts = Drafts(paths, bool(written_into(output)) if folder else output.exists())
            yield drafts
            if drafts.wanted and folder:
                _fill_folder(output, paths[output])
            elif drafts.wanted:
                _check_places(output, others, folder)
                _place_files(output, paths)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
        for result in work.iterdir():
            if result.name != _LOCK:
                with suppress(OSError):
                    result.unlink() if result.is_file() else shutil.rmtree(result)


def refuse_inputs(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Files are compared as the system knows them, whatever links or letter case lead to them."""
    at_risk = {
        _identity(path): path
        for output in outputs
        for path in ([output / name for name in written_into(output)] if output.is_dir() else [output])
        if path.is_file()
    }
    for path in inputs if at_risk else ():
        with suppress(OSError, ValueError, KeyError):
            raise UsageError(f"{at_risk[_identity(path)]} is an input of this run; choose another name for the output")


def _identity(path: Path) -> object:
    status = path.stat()
    # Some network drives number no files.
    return (status.st_dev, status.st_ino) if status.st_ino else real_path(path)


def _check_places(output: Path, others: list[Path], folder: bool) -> None:
    _check_writable(output, folder)
    for path in [output / name for name in own_files(long_path(output))] if folder else others:
        _check_writable(path)
    for path in others:
        if path.exists() and not is_our_output(path):
            raise UsageError(f"this run would replace {path}, which tablesift did not write; move or rename that file")


def _check_writable(path: Path, folder: bool = False) -> None:
    with _blaming(path), suppress(FileNotFoundError):
        if not (stat.S_ISDIR if folder else stat.S_ISREG)(long_path(path).stat().st_mode):
            raise UsageError(f"cannot write {path}: it is not a {'folder' if folder else 'file'}")
        if not folder:
            long_path(path).open("r+b").close()  # Windows refuses this while Excel has the file open.


@contextmanager
def sole_writer(output: Path, patience: float = 0) -> Iterator[Path]:
    """Keeps other runs from the output, or refuses this one. Gives the work folder."""
    if not output.parent.is_dir():
        raise UsageError(f"cannot write {output}: there is no folder {output.parent}")
    work, end = work_folder(output), time.monotonic() + patience
    with ExitStack() as stack:
        stack.callback(_remove_if_empty, work)
        while True:
            with _blaming(output):
                work.mkdir(_WORK_MODE, exist_ok=True)
                with suppress(LockedError, FileNotFoundError):  # The folder goes when the other run ends.
                    stack.enter_context(holding(work / _LOCK))
                    break
            if time.monotonic() >= end:
                raise UsageError(f"another run is writing {output}; let it end, or choose another name")
            time.sleep(_SECONDS_BETWEEN_TRIES)
        yield work


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _place_files(output: Path, drafts: Mapping[Path, Path]) -> None:
    for path, draft in drafts.items():
        with draft.open("r+b") as written:
            os.fsync(written)
        if path.exists():
            shutil.copymode(path, draft)
    others = {path: draft for path, draft in drafts.items() if path != output}
    with _exchanging([path for path in others if path.exists()], others, drafts[output].parent):
        drafts[output].replace(long_path(output))


def _fill_folder(output: Path, draft: Path) -> None:
    """The last run's files go, unless they were changed since. No other file is touched."""
    target = long_path(output)
    earlier = own_files(target)
    staying = {path.name for path in target.iterdir()} - earlier.keys() if target.exists() else set()
    taken = Counter(name.casefold() for name in staying)
    new = {free_name(path.name, taken): path for path in sorted(draft.iterdir())}
    entries = [(name, checksum(path)) for name, path in new.items()]
    changed = [(name, "changed") for name in written_into(target) & staying]
    if not target.exists():
        (draft / FOLDER_MARK).write_bytes(folder_mark(entries))
        draft.replace(target)
        return

    def set_mark(entries: Iterable[tuple[str, str]]) -> None:
        (draft / FOLDER_MARK).write_bytes(folder_mark(entries))
        (draft / FOLDER_MARK).replace(target / FOLDER_MARK)

    with ExitStack() as undo:
        # Should the run be killed now, the next one knows the files of both.
        set_mark([*earlier.items(), *changed, *entries])
        undo.callback(set_mark, [*earlier.items(), *changed])
        with _exchanging([output / name for name in earlier], {output / name: new[name] for name in new}, draft.parent):
            set_mark([*changed, *entries])
        undo.pop_all()


@contextmanager
def _exchanging(old: Iterable[Path], new: Mapping[Path, Path], scratch: Path) -> Iterator[None]:
    """Moves the old files out and each new one in from its draft. If that or the block fails, all are moved back."""
    with ExitStack() as undo:
        for at, path in enumerate(old):
            with _blaming(path):
                _move(place := long_path(path), aside := scratch / f"old{at}")
            undo.callback(_move, aside, place)
        for path, draft in new.items():
            with _blaming(path):
                _move(draft, place := long_path(path))
            undo.callback(place.unlink)
        yield
        undo.pop_all()


def _move(source: Path, target: Path) -> None:
    try:
        source.replace(target)
    except OSError as error:
        if error.errno != errno.EXDEV:  # A link may lead to another drive.
            raise
        shutil.move(source, target)


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        advice = "; if it is open in Excel or another program, close it" if isinstance(error, PermissionError) else ""
        raise UsageError(f"cannot write {path}: {error.strerror or error}{advice}") from None
