"""The state of the app: the chosen documents and rules, their results, and the work under way."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Event, RLock, Thread
from typing import Any

from msgspec.structs import replace

from tablesift.batch import Settings, StoppedError
from tablesift.batch.correcting import digest_of
from tablesift.core.errors import TablesiftError
from tablesift.core.messages import translate
from tablesift.corrections import Correction, add_correction, correct_variable, remove_correction
from tablesift.rules import RuleSet, presets
from tablesift.ui.collection import Collection
from tablesift.ui.exports import Exports
from tablesift.ui.lesson import Examples, Lesson
from tablesift.ui.memory import Memory, delete_index
from tablesift.ui.pictures import Pictures
from tablesift.ui.refusal import Question, Refusal
from tablesift.ui.results import Results
from tablesift.ui.rulebook import Rulebook
from tablesift.ui.scratch import Scratch, remove
from tablesift.ui.tasks import Task

_SECONDS_FOR_AN_ANSWER = 1.0
"""Rules that are applied within this time come back with their results, and no progress bar shows."""


class Session:
    def __init__(self, folder: Path, jobs: int | None = None) -> None:
        self.memory = Memory(folder)
        self.pictures = Pictures()
        self.collection: Collection | None = None
        self.results: Results | None = None
        self.lesson: Lesson | None = None
        self.quit = Event()
        self.scratch = Scratch(folder / "temporary")
        self.exports = Exports(self.scratch, jobs)
        self._jobs = jobs
        self._lock = RLock()
        self._run: Task | None = None
        self.revision = 0
        """Counts the runs, and so tells one set of results from the next."""

    @property
    def rulebook(self) -> Rulebook:
        return self.memory.kept.rulebook or Rulebook()

    def chosen(self) -> Collection:
        if self.collection is None:
            raise Refusal("no documents")
        return self.collection

    def found(self) -> Results:
        if self.results is None:
            raise Refusal("gone")
        return self.results

    def finished(self) -> Results:
        if not self.found().summary:
            raise Refusal("gone")
        return self.found()

    def choose_folder(self, path: Path, is_sure: bool = False) -> None:
        collection = Collection(path, self.memory.index_of(str(path)))
        if not collection.sources:
            raise Refusal("no documents in", str(path))
        if collection.sources[0].kind == "index":
            raise Refusal("an index", str(path))
        with self._lock:
            if not (self.collection and self.collection.path == path and self._is_running):
                self._choose(collection, is_sure)

    def drops(self, is_sure: bool = False) -> Collection:
        """What is dropped joins what was dropped before."""
        with self._lock:
            if not (self.collection and self.collection.dropped):
                self._ask_before_leaving(is_sure)
                home = self.scratch.new_folder()
                (home / "dropped").mkdir()
                self._choose(Collection(home / "dropped", home / "index.db", dropped=True))
            return self.chosen()

    def remove_dropped(self, name: str) -> None:
        with self._lock:
            collection, had_run = self.chosen(), self._run is not None
            if (path := collection.dropped_files().get(name)) is None:
                raise Refusal("gone")
            self._stop()
            self.exports.discard_all(collection.index.path)
            path.unlink()
            collection.take_stock()
            if not collection.sources:
                self._choose(None)
            elif had_run:
                self.run()

    def forget(self, source: str) -> None:
        with self._lock:
            if self.collection and str(self.collection.path) == source:
                self._choose(None)
            self.exports.discard_all(self.memory.index_of(source))
            self.memory.forget(source)

    def mark_saved(self, rulebook: Rulebook) -> None:
        """Unless the rules were edited while they were being written."""
        if self.rulebook is rulebook:
            self.memory.kept.rulebook = replace(rulebook, saved=True)
            self.memory.save()

    def change_rules(self, change: Callable[[Rulebook], Rulebook]) -> None:
        with self._lock:
            self.memory.kept.rulebook = change(self.rulebook)
            self.memory.save()
            # A run that is still reading takes the rules as they are when it is done.
            if self.results:
                self._stop()
                self._match(self.results)
        self._wait_briefly()

    def learn(self, examples: Examples) -> None:
        with self._lock:
            collection = self.chosen()
            for file, _ in (*examples.like, *examples.unlike):
                collection.document(file)
            if not (self.lesson and self.lesson.examples == examples):
                self._drop_lesson()
                self.lesson = Lesson(collection.index, examples, self._jobs)
            task = self.lesson.task
        task.wait(_SECONDS_FOR_AN_ANSWER)

    def keep(self, lesson: Lesson, name: str, unticked: Sequence[str]) -> str:
        """Adds its rule or fact, once however often it is asked. Returns the name."""
        with self._lock:
            if rule := lesson.rule:
                rule = replace(rule, name=name or rule.name, note=translate(rule.note))
                if not (self.rulebook.rules and rule in self.rulebook.rules.rules):
                    rule = self.rulebook.with_free_name(rule)
                    self.change_rules(partial(Rulebook.with_rule, rule=rule))
                return rule.name
            rulebook = self.rulebook.with_fact(lesson.fact(name))
            for file in (self.chosen().document(file).file for file in unticked):
                emptied = correct_variable(file, name, None, digest=digest_of(lesson.index.path, file))
                add_correction(self.memory.corrections_file, emptied)
            self.change_rules(lambda _: rulebook)
            return name

    def correct(self, file: str, add: Sequence[Correction] = (), remove: Sequence[Correction] = ()) -> None:
        with self._lock:
            results = self.finished()
            for fix in remove:
                remove_correction(self.memory.corrections_file, fix)
            for fix in add:
                add_correction(self.memory.corrections_file, fix)
            results.correct(file, self.memory.corrections())
            self.revision += 1

    def run(self, password: str | None = None, afresh: bool = False) -> None:
        """Reads what is new or changed, then applies the rules."""
        with self._lock:
            collection = self.chosen()
            self._stop()
            self._drop_lesson()
            self.results = self._run = None
            if afresh:
                self.exports.discard_all(collection.index.path)
                delete_index(collection.index.path)
            if password:
                collection.passwords.insert(0, password)
            self._start("read", partial(self._read, collection, password))

    def cancel(self) -> None:
        """After a cancelled reading, the files that were finished get their results."""
        with self._lock:
            was_reading = self.results is None and self._run is not None
            self._stop()
            if was_reading and self.results is None and self.chosen().documents:
                self._match()
        self._wait_briefly()

    def view(self) -> dict[str, Any]:
        # The task is looked at before the results, and again if it handed over, so that it never seems to have ended
        # without them.
        task = self._run
        run = task and task.view()
        if task is not self._run:
            return self.view()
        kept, collection, results = self.memory.kept, self.collection, self.results
        return {
            "language": kept.language,
            "recent": kept.recent,
            "presets": list(presets()),
            "documents": collection and collection.view(),
            "rulebook": kept.rulebook and kept.rulebook.view(),
            "run": run,
            "exports": self.exports.view(),
            "lesson": (lesson := self.lesson) and lesson.task.view(),
            "results": results and results.summary,
            "revision": self.revision,
        }

    def close(self) -> None:
        with self._lock:
            self._choose(None)
            self.exports.discard_all()
            self.pictures.close()
            self.scratch.close()

    @property
    def _is_running(self) -> bool:
        return bool(self._run and self._run.running)

    def _ask_before_leaving(self, is_sure: bool) -> None:
        if not is_sure and self.collection and self.collection.dropped_files():
            raise Question("discard dropped")
        if not is_sure and self._is_running:
            raise Question("stop run")

    def _choose(self, collection: Collection | None, is_sure: bool = True) -> None:
        with self._lock:
            self._ask_before_leaving(is_sure)
            self._stop()
            self._drop_lesson()
            old, self.collection, self.results, self._run = self.collection, collection, None, None
            if old and old.dropped:
                self.exports.discard_all(old.index.path)
                remove(old.path.parent)

    def _rules(self) -> RuleSet | None:
        """With their file, if it lies among the documents, so that it is not taken for one."""
        rulebook = self.rulebook
        own = next(filter(rulebook.is_read_from, self.chosen().sources), None)
        return replace(rulebook.rules, file=str(own.path)) if rulebook.rules and own else rulebook.rules

    def _read(self, collection: Collection, password: str | None, settings: Settings) -> None:
        Thread(target=self._warm_up, daemon=True).start()
        collection.take_stock()
        # An index keeps the documents of a folder that it cannot see, and they would pass for current.
        if not collection.sources:
            raise Refusal("no documents in" if collection.path.exists() else "no such folder", str(collection.path))
        if not collection.dropped:
            self.memory.remember(str(collection.path))
        try:
            collection.read(settings | {"password": password or None})
        finally:
            collection.take_stock()
        # Whoever holds the lock may be waiting for this task to stop.
        while not self._lock.acquire(timeout=0.05):
            if (cancel := settings["cancel"]) and cancel.is_set():
                raise StoppedError("cancelled")
        try:
            self._match()
        finally:
            self._lock.release()

    def _match(self, earlier: Results | None = None) -> None:
        self.results = Results(self.chosen().index.path, self._rules(), self.memory.corrections(), earlier)
        self._start("match", self.results.fill)

    def _drop_lesson(self) -> None:
        if self.lesson:
            self.lesson.task.stop()
        self.lesson = None

    def _warm_up(self) -> None:
        with suppress(TablesiftError):
            self.pictures.warm_up()

    def _start(self, kind: str, work: Callable[[Settings], object]) -> None:
        self.revision += 1
        self._run = Task(kind, work, self._jobs)

    def _stop(self) -> None:
        if self._run:
            self._run.stop()

    def _wait_briefly(self) -> None:
        if (task := self._run) and task.kind == "match":
            task.wait(_SECONDS_FOR_AN_ANSWER)
