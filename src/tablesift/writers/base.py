"""What every output format provides."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar

from msgspec import Struct

from tablesift.core.atomic import Drafts, replacing_all
from tablesift.core.errors import UsageError
from tablesift.core.outcome import Outcome, outcome_of
from tablesift.core.rules import RuleSet, Selection

T = TypeVar("T")


class Plan(Struct, frozen=True):
    """What is known before the first document arrives."""

    output: Path
    rules: RuleSet | None
    files: Sequence[str]
    sheet_rows: int | None = None

    def __post_init__(self) -> None:
        if self.sheet_rows is not None and self.sheet_rows < 1:
            raise UsageError(f"--sheet-rows must be 1 or more, not {self.sheet_rows}")


class Writer(ABC, Generic[T]):
    """`encode` runs in the workers and does as much as can be done there; `add` gets its results in source order."""

    payload: ClassVar[Any]
    """The type `T`, for decoding."""
    to_folder: ClassVar[bool] = False
    drafts: Drafts

    @abstractmethod
    def __init__(self, draft: Path, plan: Plan, stack: ExitStack) -> None:
        """Starts writing to `draft`. What is put on `stack` is released whether or not the run succeeds."""

    @classmethod
    @abstractmethod
    def encode(cls, selection: Selection) -> T: ...

    @abstractmethod
    def add(self, outcome: Outcome, parts: Iterable[T]) -> None:
        """One document. A long one was encoded in several parts."""

    def write(self, selection: Selection) -> None:
        """One document, encoded in this process."""
        self.add(outcome_of(selection), [self.encode(selection)])

    def finish(self) -> None:
        """Called only if the run succeeds."""

    @classmethod
    def side_files(cls, plan: Plan) -> list[Path]:
        """What is written beside the output, to its path in `drafts`."""
        return []

    @classmethod
    @contextmanager
    def writing(cls, plan: Plan) -> Iterator[Self]:
        with replacing_all(plan.output, cls.side_files(plan), folder=cls.to_folder) as drafts, ExitStack() as stack:
            writer = cls(drafts[plan.output], plan, stack)
            writer.drafts = drafts
            yield writer
            writer.finish()


class StreamWriter(Writer[T]):
    """For a format in which the documents simply follow one another."""

    head: ClassVar[str] = ""
    foot: ClassVar[str] = ""

    def __init__(self, draft: Path, plan: Plan, stack: ExitStack) -> None:
        self._stream = stack.enter_context(draft.open("wb"))
        self._stream.write(self.head.encode())

    def finish(self) -> None:
        self._stream.write(self.foot.encode())


class TextWriter(StreamWriter[bytes]):
    """For such a format whose documents are wholly encoded in the workers."""

    payload = bytes

    def add(self, outcome: Outcome, parts: Iterable[bytes]) -> None:
        self._stream.writelines(parts)
