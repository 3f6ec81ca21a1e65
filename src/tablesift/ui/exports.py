"""Downloads. Each has a folder and a task of its own, so that none takes the place of another."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from secrets import token_hex
from typing import Any, NamedTuple

from tablesift.batch import Settings
from tablesift.ui.refusal import Refusal
from tablesift.ui.scratch import Scratch, remove
from tablesift.ui.tasks import Task

_MOST_KEPT = 20


class _Export(NamedTuple):
    task: Task
    folder: Path
    source: Path | None
    """The index that it is written from."""


class Exports:
    def __init__(self, scratch: Scratch, jobs: int | None) -> None:
        self._scratch, self._jobs = scratch, jobs
        self._exports: dict[str, _Export] = {}

    def start(self, kind: str, write: Callable[[Path, Settings], object], index: Path | None) -> str:
        """`write` gets the path of the workbook. Returns the name that the page asks for it by."""
        for old in [name for name, one in list(self._exports.items()) if not one.task.running][:-_MOST_KEPT]:
            self.discard(old)
        name, folder = token_hex(4), self._scratch.new_folder()
        self._exports[name] = _Export(Task(kind, partial(write, folder / f"{kind}.xlsx"), self._jobs), folder, index)
        return name

    def folder(self, name: str) -> Path:
        if not (export := self._exports.get(name)):
            raise Refusal("gone")
        return export.folder

    def discard(self, name: str) -> None:
        if export := self._exports.pop(name, None):
            export.task.stop()
            remove(export.folder)

    def discard_all(self, index: Path | None = None) -> None:
        """Those from one index, or all."""
        for name, export in list(self._exports.items()):
            if index in (None, export.source):
                self.discard(name)

    def view(self) -> dict[str, Any]:
        views = {}
        for name, (task, folder, _) in list(self._exports.items()):
            view = task.view()
            beside = [path.name for path in folder.glob("*.txt")] if view["succeeded"] else []
            views[name] = view | {"files": [f"{task.kind}.xlsx", *beside]}
        return views
