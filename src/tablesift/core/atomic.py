"""An output appears whole or not at all, and an earlier one stays until then."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tablesift.core.errors import UsageError
from tablesift.core.mark import FOLDER_MARK, written_into
from tablesift.core.names import safe_name


def work_folder(output: Path) -> Path:
    """Holds the unfinished output and the results that a run can resume from; removed once the output is in place."""
    output = output.resolve()
    name = f".{safe_name(output.name, 200)}.partial"
    return output / name if output.is_dir() else output.with_name(name)


@contextmanager
def replacing(output: Path, *, folder: bool = False) -> Iterator[Path]:
    """Gives a path to write to, which becomes `output` if the block succeeds. Scratch files may go beside it."""
    work, target = work_folder(output), output.resolve()
    check_writable(output, folder)
    try:
        work.mkdir(exist_ok=True)
        for killed_run in work.glob("*/"):
            shutil.rmtree(killed_run, ignore_errors=True)
        scratch = Path(tempfile.mkdtemp(dir=work))
    except OSError as error:
        raise _cannot_write(output, error) from None
    try:
        draft = scratch / f"output{target.suffix}"
        if folder:
            draft.mkdir()
        yield draft
        _move_in(draft, target)
    except OSError as error:
        raise _cannot_write(output, error) from None
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
        with suppress(OSError):
            work.rmdir()
    shutil.rmtree(work, ignore_errors=True)


def check_writable(output: Path, folder: bool = False) -> None:
    if not output.parent.is_dir():
        raise UsageError(f"cannot write {output}: there is no folder {output.parent}")
    if not output.exists():
        return
    if not (output.is_dir() if folder else output.is_file()):
        raise UsageError(f"cannot write {output}: it is not a {'folder' if folder else 'file'}")
    if not folder:
        try:
            output.open("r+b").close()  # Windows refuses this while Excel has the file open.
        except OSError as error:
            raise _cannot_write(output, error) from None


def _move_in(draft: Path, target: Path) -> None:
    if draft.is_file():
        if target.exists():
            shutil.copymode(target, draft)
        with draft.open("r+b") as written:
            os.fsync(written)
        draft.replace(target)
        return
    names = written_into(target) | {path.name for path in draft.iterdir()}
    (draft / FOLDER_MARK).write_text("\n".join(sorted(names)), encoding="utf-8")
    if target.exists():
        for path in draft.iterdir():
            path.replace(target / path.name)
    else:
        draft.replace(target)


def _cannot_write(output: Path, error: OSError) -> UsageError:
    advice = "; if it is open in Excel or another program, close it" if isinstance(error, PermissionError) else ""
    return UsageError(f"cannot write {output}: {error.strerror or error}{advice}")
