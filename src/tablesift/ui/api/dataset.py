"""The dataset, each figure's evidence, and the user's corrections."""

from collections.abc import Iterator
from typing import Literal

from flask import Blueprint, Response, request
from msgspec import Struct

from tablesift.batch.correcting import digest_of
from tablesift.core.corrections import Correction
from tablesift.corrections import correct_cell, correct_variable
from tablesift.facts.model import quantity_of
from tablesift.language.kinds import is_nil
from tablesift.meaning.numbers import parse_number
from tablesift.panel.model import Datum, Report
from tablesift.panel.sheets.dataset import doubts_of
from tablesift.ui.api.exchange import PAGE_OF_ROWS, number, reply, sent, session, state
from tablesift.ui.api.review import locate, requested_document, source_view
from tablesift.ui.dataset.rows import DatasetRow, dataset_row, written
from tablesift.ui.dataset.tracing import Printed, find_printed, first_figure, sums_with
from tablesift.ui.refusal import Refusal

routes = Blueprint("dataset", __name__)


class Verdict(Struct):
    action: Literal["confirm", "cell", "value", "undo"]
    text: str = ""
    """The cell as printed, or the value in base units."""


@routes.get("/dataset")
def list_dataset() -> Response:
    results, start, words = session().finished(), number("start"), request.args.get("name", "").casefold()
    shown_name = session().chosen().shown
    rows = [
        {"file": file, "row": row, "failure": outcome.failed and outcome.status}
        for file, row in results.dataset.items()
        for outcome in [results.files[file].outcome]
        if words in f"{shown_name(file)} {row.identity.code or ''} {row.identity.name or ''}".casefold()
        and ("doubted" not in request.args or any(_doubted(row)))
    ]
    variables = [
        {"name": name, "label": label, "count": results.variable_counts[name]} for name, label in _labels().items()
    ]
    page = {"rows": rows[start : start + PAGE_OF_ROWS], "total": len(rows), "step": PAGE_OF_ROWS}
    return reply(page | {"variables": variables})


@routes.get("/doubt")
def find_doubt() -> Response:
    """The doubted figure after the given one, or with `back` before it. The queue goes round."""
    results, step = session().finished(), -1 if "back" in request.args else 1
    files, names = list(results.dataset), list(results.variables.labels)[::step]
    file, name = request.args.get("file"), request.args.get("variable")
    at = files.index(file) if file in results.dataset else 0
    for turn in range(len(files) + 1):
        file = files[(at + turn * step) % len(files)]
        later = names[names.index(name) + 1 :] if name in names and not turn else names
        if doubted := set(_doubted(results.dataset[file])).intersection(later):
            return reply({"file": file, "variable": min(doubted, key=names.index)})
    return reply(None)


@routes.get("/figure")
def show_figure() -> Response:
    document, name = requested_document(), request.args["variable"]
    report, datum, printed = _trace()
    view: dict[str, object] = {"label": _labels()[name], "identity": report.identity, "source": source_view(document)}
    if datum is None:
        return reply(view | {"standing": "missing"})
    page, figure = printed.cell.page if printed else datum.page, first_figure(report, datum)
    view |= {
        "standing": dataset_row(report).values[name][1],
        "value": written(datum),
        "base_unit": figure.unit if figure else datum.unit,
        "doubts": doubts_of(report)[name],
        "item": datum.label,
        "text": datum.text,
        "formula": datum.formula,
        "page": page,
        "has_correction": any(_corrections_of(report, printed)),
    }
    if printed:
        table, cell, is_whole = printed
        view |= {"cell": cell, "table": table.id, "unit": table.unit, "is_whole": is_whole}
        view["sums"] = list(sums_with(table, cell))
    elif page:
        view["boxes"] = locate(document, page, datum.label) or locate(document, page, datum.text)
    return reply(view)


@routes.post("/figure")
def correct_figure() -> Response:
    file, name, verdict = requested_document().file, request.args["variable"], sent(Verdict)
    (report, datum, printed), text = _trace(), verdict.text.strip()
    if verdict.action == "undo":
        session().correct(file, remove=list(_corrections_of(report, printed)))
        return state()
    digest = digest_of(session().chosen().index.path, file)
    if verdict.action == "cell":
        if not (printed and printed.is_whole):
            raise Refusal("gone")
        if text and printed.cell.value is not None and not (is_nil(text) or parse_number(text)):
            raise Refusal("no number", text)
        fix = correct_cell(printed.table, printed.cell.row, printed.cell.col, text, digest=digest)
    else:
        text = written(datum) if datum and verdict.action == "confirm" else text
        if text and name not in session().finished().variables.in_words and quantity_of(text) is None:
            raise Refusal("no number", text)
        fix = correct_variable(file, name, text or None, digest=digest, page=datum.page if datum else None)
    session().correct(file, add=[fix])
    return state()


def _trace() -> tuple[Report, Datum | None, Printed | None]:
    results, name = session().finished(), request.args["variable"]
    if name not in results.variables.labels:
        raise Refusal("gone")
    selection, report = results.report(requested_document().file)
    datum = report.variables.get(name)
    return report, datum, find_printed(selection, report, datum) if datum else None


def _corrections_of(report: Report, printed: Printed | None) -> Iterator[Correction]:
    place = printed and (printed.table.id, (printed.cell.row, printed.cell.col))
    for fit in report.corrections:
        fix = fit.correction
        if fix.variable == request.args["variable"] or (fix.table, fix.cell) == place:
            yield fix


def _doubted(row: DatasetRow) -> Iterator[str]:
    return (name for name, (_, standing) in row.values.items() if standing == "doubted")


def _labels() -> dict[str, str]:
    return session().finished().variables.labels
