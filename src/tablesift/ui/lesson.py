"""“Get this from every report”: what an example table or sentence gives in each document, before it becomes a rule."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from tablesift.batch import Batch, Outcome, Selection, Settings
from tablesift.core.model import Table
from tablesift.core.rules import FACT, Rule, RulesEntry, RuleSet
from tablesift.index.library import Index
from tablesift.learning.learn import Finding, learn_from
from tablesift.learning.shelf import Shelf
from tablesift.panel.build import report_maker
from tablesift.panel.model import Report
from tablesift.storage.database import reading
from tablesift.ui.dataset.rows import written
from tablesift.ui.tasks import Task

IN_THE_APP = "the sentence"
"""Where an error places a fact that was made here."""
UNNAMED = "fact"


class Examples(Struct, frozen=True):
    """Tables by their file and id, or else the wordings of a fact."""

    like: tuple[tuple[str, str], ...] = ()
    unlike: tuple[tuple[str, str], ...] = ()
    says: tuple[str, ...] = ()


class Stated(Struct, frozen=True):
    value: str
    text: str
    sentence: str
    page: int | None
    remark: str


class Statement(Struct, frozen=True):
    """What a fact takes from one document."""

    outcome: Outcome
    taken: Stated | None


class Lesson:
    def __init__(self, index: Index, examples: Examples, jobs: int | None) -> None:
        self.index, self.examples = index, examples
        self.rule: Rule | None = None
        self.documents: list[Finding | Statement] = []
        """In source order, so that a row stays where it is when the rule is learned again."""
        self.task = Task("learn", self._find_fact if examples.says else self._learn_rule, jobs)

    def fact(self, name: str) -> RulesEntry:
        return RulesEntry(IN_THE_APP, {"name": (name,), "says": self.examples.says})

    def tables(self) -> list[list[Table]]:
        """The right examples, and the wrong ones."""
        return [[self.index.table(*one) for one in named] for named in (self.examples.like, self.examples.unlike)]

    def _learn_rule(self, _: Settings) -> None:
        like, unlike = self.tables()
        with reading(self.index.path) as db:
            learned = learn_from(Shelf(db), like, unlike)
        self.rule, self.documents = learned.rule, [*learned.documents]

    def _find_fact(self, settings: Settings) -> None:
        rules = RuleSet((), {FACT: [self.fact(UNNAMED)]})
        found = Batch(self.index.path, rules, **settings).run(partial(_stated, report_maker(rules)), list[Stated])
        self.documents = [Statement(outcome, next(iter(stated), None)) for outcome, stated in found]


def _stated(make_report: Callable[[Selection], Report], selection: Selection) -> list[Stated]:
    data = make_report(selection).variables.values()
    return [Stated(written(one), one.text, one.label, one.page, "; ".join(one.doubts)) for one in data]
