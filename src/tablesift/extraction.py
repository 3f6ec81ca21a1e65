"""The main job as library calls: one document, or a batch."""

import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Unpack

from msgspec import Struct
from msgspec.structs import replace

from tablesift.batch import Batch, Settings, Sources, StrPath
from tablesift.batch.correcting import tally
from tablesift.batch.job import select_source
from tablesift.batch.settings import ReadSettings, check_settings, read_options
from tablesift.batch.sources import find_sources, release
from tablesift.core.cells import Block, PackedCells
from tablesift.core.corrections import Corrections, Fit, Result
from tablesift.core.errors import UnreadableError, UsageError
from tablesift.core.model import Table, unpacked
from tablesift.core.outcome import Outcome, all_failed, outcome_of
from tablesift.core.rules import FACT
from tablesift.rules import PageHit, Rules, RuleSet, Selection, choose_rules
from tablesift.writers import Plan, choose_writer

_MOST_UNPACKED_CELLS = 500_000


class Extraction(Struct, frozen=True):
    """Iterating gives the tables. Tables and pages that went to an output are not kept here."""

    files: list[Outcome]
    tables: list[Table] = []
    pages: list[tuple[str, PageHit]] = []
    """Each with its file."""
    kept_earlier: bool = False
    """Whether an earlier output stays, because no file could be read."""
    corrections: list[Fit] = []
    """What became of each of the user's corrections."""

    def __iter__(self) -> Iterator[Table]:
        return iter(self.tables)


def read(
    source: StrPath,
    rules: Rules | None = None,
    *,
    caption: str | Sequence[str] | None = None,
    contains: str | Sequence[str] | None = None,
    corrections: StrPath | Corrections | None = None,
    **settings: Unpack[ReadSettings],
) -> list[Table]:
    """The tables of one document, read in this process. Raises `UnreadableError` if it cannot be read.

    A correction for it that no longer fits gives a warning.
    """
    check_settings(settings, ReadSettings)
    chosen = _without_facts(choose_rules(rules, caption, contains))
    found = find_sources(source)
    if len(found) != 1:
        raise UsageError(f"{source} holds {len(found)} documents; `read` takes one, `extract` any number")
    fixes = None
    if corrections is not None:
        from tablesift.corrections import load_corrections

        fixes = load_corrections(corrections)
    try:
        selection = select_source(found[0], read_options(settings), chosen, fixes, packed=True)
    finally:
        release(found)
    if (outcome := outcome_of(selection)).failed:
        raise UnreadableError(outcome.status, outcome.reason)
    for fit in outcome.corrections:
        if fit.result in (Result.MISFIT, Result.CHANGED):
            warnings.warn(str(fit), stacklevel=2)
    return _handed_over(selection.document.tables)


def extract(
    sources: Sources,
    rules: Rules | None = None,
    output: StrPath | None = None,
    *,
    caption: str | Sequence[str] | None = None,
    contains: str | Sequence[str] | None = None,
    format: str | None = None,
    sheet_rows: int | None = None,
    corrections: StrPath | Corrections | None = None,
    **settings: Unpack[Settings],
) -> Extraction:
    """Reads the sources in worker processes. A file that cannot be read gets its status and stops nothing.

    With an `output`, tables are written as they come, and the same call continues a run that was interrupted.
    """
    chosen = _without_facts(choose_rules(rules, caption, contains))
    if output is None:
        if format is not None:
            raise UsageError("--format needs an output: give a folder with -o")
        return _collect(Batch(sources, chosen, corrections=corrections, **settings))

    writer_type = choose_writer(output, format)
    batch = Batch(sources, chosen, corrections=corrections, **settings)
    outcomes = []
    plan = Plan(Path(output), chosen, [source.file for source in batch.sources], sheet_rows)
    batch.check(plan.output, *writer_type.side_files(plan))
    with writer_type.writing(plan) as writer:
        for outcome, parts in batch.run_in_parts(writer.encode, writer.payload, resume=plan.output):
            writer.add(outcome, parts)
            outcomes.append(outcome)
        if all_failed(outcomes):
            writer.drafts.prefer_earlier()
    return Extraction(outcomes, kept_earlier=not writer.drafts.wanted, corrections=tally(batch.corrections, outcomes))


def previews(
    sources: Sources, rules: Rules | None, corrections: Corrections | None = None, **settings: Unpack[Settings]
) -> Iterator[tuple[Outcome, str]]:
    """For each file, the first rows of its tables as text."""
    from tablesift.writers.preview import preview_selection

    batch = Batch(sources, _without_facts(choose_rules(rules)), corrections=corrections, **settings)
    batch.check()
    return batch.run(preview_selection, str, packed=True)


def _without_facts(rules: RuleSet | None) -> RuleSet | None:
    """Only the panel gives facts, so their pages need not be read here."""
    if rules and not rules.rules:
        raise UsageError("these rules hold only facts, which tablesift panel gives")
    return rules and replace(rules, extras={name: one for name, one in rules.extras.items() if name != FACT})


def _handed_over(tables: Sequence[Table]) -> list[Table]:
    """A document's tables for the caller, who gets packed cells only where tuples would take much memory."""
    return list(tables if sum(len(table.cells) for table in tables) > _MOST_UNPACKED_CELLS else map(unpacked, tables))


def _apart(selection: Selection) -> tuple[Selection, list[list[Block]]]:
    """Packed cells travel beside their tables."""
    tables = selection.document.tables
    blocks = [list(table.cells.blocks) if isinstance(table.cells, PackedCells) else [] for table in tables]
    rest = tuple(replace(table, cells=()) if own else table for table, own in zip(tables, blocks, strict=True))
    return replace(selection, document=replace(selection.document, tables=rest)).without_texts(), blocks


def _collect(batch: Batch) -> Extraction:
    batch.check()
    extraction = Extraction([])
    for outcome, (selection, blocks) in batch.run(_apart, tuple[Selection, list[list[Block]]], packed=True):
        tables = zip(selection.document.tables, blocks, strict=True)
        extraction.files.append(outcome)
        extraction.tables.extend(
            _handed_over([replace(one, cells=PackedCells(own)) if own else one for one, own in tables])
        )
        extraction.pages.extend((outcome.file, hit) for hit in selection.pages)
    extraction.corrections.extend(tally(batch.corrections, extraction.files))
    return extraction
