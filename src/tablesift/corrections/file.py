"""The corrections file: a sheet with a row for each correction."""

import csv
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, get_args

from msgspec.structs import asdict, replace

from tablesift import readers
from tablesift.core.atomic import replacing
from tablesift.core.corrections import Action, Correction, Corrections
from tablesift.core.errors import UnreadableError, UsageError
from tablesift.corrections.applying import stated_unit
from tablesift.language.text import fold
from tablesift.rules.build import as_key, unknown_key

StrPath = str | os.PathLike[str]

FORMAT_VERSION = 1
LARGEST_FILE = 50_000_000
KEYS = ("version", *(key for key in Correction.__struct_fields__ if key != "where"))
_SECONDS_TO_WAIT = 10
_FORMS = {
    "page": (r"([1-9]\d{0,6})(?:[.,]0+)?", "a page number"),
    "cell": (r"r([1-9]\d{0,6}) ?c([1-9]\d{0,6})", "a row and a column, such as R3C2"),
    "point": (r"x(-?\d+(?:\.\d+)?) y(-?\d+(?:\.\d+)?)", "a point, such as x310.5 y442"),
    "digest": (r"(sha256:[0-9a-f]{64})", "a digest; empty the cell to go by the file's name"),
}
_opens_formula = re.compile(r"'*[=+@]|'*-.*[^\d\s.,%]").match


def load_corrections(file: StrPath | Corrections) -> Corrections:
    """From a workbook or a CSV file."""
    if isinstance(file, Corrections):
        return file
    path = Path(file)
    if not path.is_file():
        raise UsageError(f"there is no corrections file “{file}”")
    if path.stat().st_size > LARGEST_FILE:
        raise UsageError(f"{file} is over {LARGEST_FILE // 10**6} MB, too large for a corrections file")
    try:
        sheets = readers.read_sheets(path) if path.stat().st_size else []
    except UnreadableError as error:
        raise UsageError(f"cannot read the corrections in {file}: {error.reason}") from None
    entries: list[Correction] = []
    is_titled = False
    for sheet in sheets:
        rows: dict[int, dict[int, str]] = {}
        for cell in sheet.cells:
            rows.setdefault(cell.row, {})[cell.col] = cell.text
        title_row = next((row for row, texts in rows.items() if _are_titles(texts.values())), None)
        if title_row is not None:
            where = f"{path.name}, sheet {sheet.name}" if len(sheets) > 1 else path.name
            entries += _read_rows(rows, title_row, where)
            is_titled = True
    if not is_titled and any(sheet.cells for sheet in sheets):
        raise UsageError(f"{file} is no corrections file: it needs column titles such as file, page, was and text")
    return Corrections(tuple(entries), str(path))


def save_corrections(corrections: Iterable[Correction], file: StrPath) -> None:
    with replacing(Path(file), patience=_SECONDS_TO_WAIT) as draft:
        _write(corrections, draft, file)


def add_correction(file: StrPath, correction: Correction) -> None:
    """Makes the file if there is none. An earlier correction for the same place gives way."""
    _check(replace(correction, where="the correction"))
    _rewrite(file, correction, [correction])


def remove_correction(file: StrPath, correction: Correction) -> None:
    """Removes whatever the file holds for that correction's place."""
    _rewrite(file, correction, [])


def _rewrite(file: StrPath, old: Correction, new: list[Correction]) -> None:
    # The file is read under the lock, so that two writers lose nothing of each other's.
    with replacing(Path(file), patience=_SECONDS_TO_WAIT) as draft:
        entries = load_corrections(file).entries if Path(file).exists() else ()
        _write([*(fix for fix in entries if _place(fix) != _place(old)), *new], draft, file)


def _place(fix: Correction) -> tuple[object, ...]:
    document = fix.digest or fix.file
    if fix.variable:
        return document, fix.variable
    spot = fix.point or (fix.table, fix.cell or (fix.caption, fix.row, fix.column, fix.was))
    return document, fix.page, spot, fix.is_for_table, bool(fix.unit), fix.rule


def _are_titles(texts: Iterable[str]) -> bool:
    keys = set(map(as_key, texts)).intersection(KEYS)
    return len(keys) > 1 and bool(keys & {"file", "digest"}) and bool(keys & {"action", "text", "unit", "was"})


def _read_rows(rows: Mapping[int, dict[int, str]], title_row: int, name: str) -> Iterator[Correction]:
    keys = {col: as_key(title) for col, title in rows[title_row].items()}
    filled = {row: texts for row, texts in rows.items() if row > title_row and texts != rows[title_row]}
    # The version comes first, since a newer file may have columns that are unknown here.
    for row, texts in filled.items():
        for version in (text for col, text in texts.items() if keys.get(col) == "version"):
            if not version[0].isdigit():
                raise UsageError(f"{name}, row {row + 1}: version is “{version}”, but must be {FORMAT_VERSION}")
            if not re.fullmatch(rf"{FORMAT_VERSION}(?:[.,]0+)?", fold(version)):
                advice = f"this tablesift reads version {FORMAT_VERSION}; upgrade it"
                raise UsageError(f"{name}, row {row + 1} is in version {version} of the format, and {advice}")
    for key in keys.values():
        if key not in KEYS:
            raise unknown_key(f"{name}, row {title_row + 1}", key, KEYS)
        if key != "note" and list(keys.values()).count(key) > 1:
            raise UsageError(f"{name}, row {title_row + 1}: two columns have the title “{key}”")
    for row, texts in filled.items():
        where = f"{name}, row {row + 1}"
        if stray := [text for col, text in texts.items() if col not in keys]:
            advice = "in a CSV file, put a text with commas in quotation marks"
            raise UsageError(f"{where}: “{stray[0]}” stands in a column that has no title; {advice}")
        values = {keys[col]: text for col, text in texts.items() if keys[col] != "version"}
        if values.keys() - {"note"}:
            yield _check(Correction(where=where, **{key: _parsed(key, text, where) for key, text in values.items()}))


def _parsed(key: str, text: str, where: str) -> Any:
    if key not in _FORMS:
        return fold(text) if key in ("action", "variable") else text.removeprefix("'" if _opens_formula(text) else "")
    pattern, meaning = _FORMS[key]
    if not (parts := re.fullmatch(pattern, fold(text))):
        raise UsageError(f"{where}: {key} is “{text}”, which is not {meaning}")
    if key == "cell":
        return int(parts[1]) - 1, int(parts[2]) - 1
    if key == "point":
        return float(parts[1]), float(parts[2])
    return int(parts[1]) if key == "page" else parts[1]


def _check(fix: Correction) -> Correction:
    names_cell = fix.was or fix.cell or fix.point or (fix.row and fix.column)
    names_table = fix.page or fix.table or fix.caption or fix.was or fix.row
    flaws = {
        f"action is “{fix.action}”, but must be one of {', '.join(get_args(Action))}": fix.action
        not in get_args(Action),
        "it needs the document's file name": not (fix.file or fix.digest),
        "it needs the right text; to empty a cell, write the action clear": fix.action == "change"
        and not (fix.text or fix.unit),
        f"the action {fix.action} takes no text": fix.action != "change" and fix.text,
        "give a text and a unit in a row each": fix.text and fix.unit,
        f"“{fix.unit}” is no known unit": fix.unit and not stated_unit(fix.unit),
        "a pick needs the rule that is to take the table": fix.action == "pick" and not fix.rule,
        "a variable is changed or cleared; to confirm one, give its value": fix.variable
        and (fix.is_for_table or fix.action == "confirm"),
        "it needs the table's page, caption or id": fix.is_for_table and not names_table,
        "it needs the text that was read (was), or the cell's row and column": not (
            fix.is_for_table or fix.variable or names_cell
        ),
    }
    if flaw := next((flaw for flaw, holds in flaws.items() if holds), None):
        raise UsageError(f"{fix.where}: {flaw}")
    return fix


def _texts(fix: Correction) -> list[str]:
    values = asdict(fix) | {
        "version": FORMAT_VERSION,
        "cell": fix.cell and f"R{fix.cell[0] + 1}C{fix.cell[1] + 1}",
        "point": fix.point and f"x{fix.point[0]:g} y{fix.point[1]:g}",
    }
    return [f"'{text}" if _opens_formula(text) else text for text in (str(values[key] or "") for key in KEYS)]


def _write(corrections: Iterable[Correction], draft: Path, file: StrPath) -> None:
    rows = [list(KEYS), *map(_texts, corrections)]
    if draft.suffix.lower() == ".csv":
        with draft.open("w", encoding="utf-8-sig", newline="") as stream:
            csv.writer(stream).writerows(rows)
    elif draft.suffix.lower() == ".xlsx":
        from tablesift.writers.excel import TITLE_STYLE, open_workbook

        with open_workbook(draft) as workbook:
            sheet = workbook.add_worksheet("corrections")
            # As text, so that Excel leaves 002099 and 1-2 as they are typed.
            sheet.set_column(0, len(KEYS) - 1, 16, workbook.add_format({"num_format": "@"}))
            sheet.freeze_panes(1, 0)
            for row, texts in enumerate(rows):
                sheet.write_row(row, 0, texts, None if row else workbook.add_format(TITLE_STYLE))
    else:
        raise UsageError(f"the name of a corrections file must end in .xlsx or .csv, which {file} does not")
