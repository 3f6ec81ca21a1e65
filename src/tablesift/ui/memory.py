"""What is kept from one start of the app to the next."""

from hashlib import sha256
from pathlib import Path
from typing import Literal

from msgspec import DecodeError, Struct, json

from tablesift.core.atomic import replacing
from tablesift.ui.rulebook import Rulebook

Language = Literal["en", "zh"]
_SECONDS_FOR_ANOTHER_SAVE = 10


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

    def index_of(self, source: str) -> Path:
        return self._folder / f"{sha256(source.encode()).hexdigest()[:16]}.db"

    def remember(self, source: str) -> None:
        self.kept.recent = list(dict.fromkeys([source, *self.kept.recent]))
        self.save()

    def forget(self, source: str) -> None:
        for path in self._folder.glob(f"{self.index_of(source).name}*"):
            path.unlink()
        self.kept.recent = [other for other in self.kept.recent if other != source]
        self.save()
