"""What is kept from one start of the app to the next."""

import time
from hashlib import sha256
from pathlib import Path

from msgspec import DecodeError, Struct, json

from tablesift.core.atomic import replacing, work_folder
from tablesift.core.messages import Language
from tablesift.corrections import Corrections, load_corrections
from tablesift.ui.refusal import Refusal
from tablesift.ui.rulebook import Rulebook
from tablesift.ui.scratch import remove

_SECONDS_FOR_ANOTHER_SAVE = 10
_TRIES_TO_DELETE = 20
_SECONDS_BETWEEN_TRIES = 0.1


class Remembered(Struct):
    language: Language | None = None
    """None follows the browser."""
    recent: list[str] = []
    """The folders that have an index, the latest first."""
    rulebook: Rulebook | None = None


class Memory:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._folder = folder
        self._file = folder / "app.json"
        self.corrections_file = folder / "corrections.xlsx"
        """One for all folders: a correction knows its document by its content, wherever that lies."""
        try:
            self.kept = json.decode(self._file.read_bytes(), type=Remembered)
        except FileNotFoundError:
            self.kept = Remembered()
        except DecodeError:
            # Set aside and not overwritten, since it may hold the only copy of some rules.
            self._file.replace(folder / "app.unreadable.json")
            self.kept = Remembered()
        self.kept.rulebook = self.kept.rulebook and self.kept.rulebook.renewed()

    def save(self) -> None:
        with replacing(self._file, patience=_SECONDS_FOR_ANOTHER_SAVE) as draft:
            draft.write_bytes(json.encode(self.kept))

    def corrections(self) -> Corrections:
        return load_corrections(self.corrections_file) if self.corrections_file.exists() else Corrections()

    def index_of(self, source: str) -> Path:
        return self._folder / f"{sha256(source.encode()).hexdigest()[:16]}.db"

    def remember(self, source: str) -> None:
        self.kept.recent = list(dict.fromkeys([source, *self.kept.recent]))
        self.save()

    def forget(self, source: str) -> None:
        delete_index(self.index_of(source))
        self.kept.recent = [other for other in self.kept.recent if other != source]
        self.save()


def delete_index(index: Path) -> None:
    """With its log and what OCR had finished. Windows deletes no open file, and a request may have it open."""
    for _ in range(_TRIES_TO_DELETE):
        try:
            for path in sorted(filter(Path.is_file, index.parent.glob(f"{index.name}*"))):
                path.unlink(missing_ok=True)
        except PermissionError:
            time.sleep(_SECONDS_BETWEEN_TRIES)
        else:
            return remove(work_folder(index))
    raise Refusal("in use", str(index))
