"""Files to take away. They are written from the index, by the same calls as on the command line."""

from collections.abc import Callable
from pathlib import Path

from flask import Blueprint, Response, request, send_from_directory

import tablesift
from tablesift.batch import Settings
from tablesift.ui.api.exchange import session, state
from tablesift.ui.api.review import requested_table
from tablesift.ui.refusal import Refusal

routes = Blueprint("downloads", __name__)


@routes.post("/export/tables")
def export_tables() -> Response:
    results = session().found()
    return _export(lambda path, settings: tablesift.extract(results.index, results.rules, path, **settings))


@routes.post("/export/panel")
def export_panel() -> Response:
    results = session().found()
    if (rules := results.rules) is None:
        raise Refusal("no rules")
    return _export(lambda path, settings: tablesift.build_panel(results.index, rules, path, **settings))


@routes.post("/export/table")
def export_table() -> Response:
    table = requested_table()
    return _export(lambda path, _: tablesift.write_tables([table], path))


@routes.post("/export/similar")
def export_similar() -> Response:
    index, example = session().chosen().index, requested_table()
    return _export(lambda path, _: index.stack(example, output=path, per_file=1))


@routes.post("/export/rules")
def export_rules() -> Response:
    if (rules := session().rulebook.rules) is None:
        raise Refusal("no rules")
    return _export(lambda path, _: tablesift.save_rules(rules, path))


@routes.post("/export/cancel")
def cancel_export() -> Response:
    session().cancel_export()
    return state()


@routes.get("/download/<name>")
def download(name: str) -> Response:
    if (folder := session().downloads) is None:
        raise Refusal("gone")
    return send_from_directory(folder, name, as_attachment=True)


def _export(write: Callable[[Path, Settings], object]) -> Response:
    """The workbook is named after the last part of the address."""
    kind = Path(request.path).name
    session().export(kind, lambda folder, settings: write(folder / f"{kind}.xlsx", settings))
    return state()
