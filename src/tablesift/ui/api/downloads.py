"""Files to take away. They are written from the index, by the same calls as on the command line."""

from collections.abc import Callable
from pathlib import Path

from flask import Blueprint, Response, request, send_from_directory

import tablesift
from tablesift.batch import Settings, Source
from tablesift.rules import RuleSet
from tablesift.ui.api.exchange import sent, session, state
from tablesift.ui.api.review import requested_table
from tablesift.ui.refusal import Refusal

routes = Blueprint("downloads", __name__)


@routes.post("/export/tables")
def export_tables() -> Response:
    rules, sources = _seen_results()
    return _export(lambda path, settings: tablesift.extract(sources(), rules, path, **settings))


@routes.post("/export/panel")
def export_panel() -> Response:
    rules, sources = _seen_results()
    if rules is None:
        raise Refusal("no rules")
    return _export(lambda path, settings: tablesift.build_panel(sources(), rules, path, **settings))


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
    current, rulebook = session(), session().rulebook
    if rulebook.rules is None:
        raise Refusal("no rules")

    def write(path: Path, _: Settings) -> None:
        rulebook.write(path)
        current.mark_saved(rulebook)

    return state(started=current.exports.start("rules", write, None))


@routes.post("/export/discard")
def discard_export() -> Response:
    session().exports.discard(sent(str))
    return state()


@routes.get("/download/<export>/<name>")
def download(export: str, name: str) -> Response:
    return send_from_directory(session().exports.folder(export), name, as_attachment=True)


def _seen_results() -> tuple[RuleSet | None, Callable[[], list[Source]]]:
    """The rules and the documents of the results that the asking tab shows."""
    if request.args.get("revision", type=int) not in (None, session().revision):
        raise Refusal("other tab")
    rules, collection = session().found().rules, session().chosen()

    def sources() -> list[Source]:
        if not (found := collection.to_export([rules.file] if rules and rules.file else [])):
            raise Refusal("no documents in", str(collection.path))
        return found

    return rules, sources


def _export(write: Callable[[Path, Settings], object]) -> Response:
    """The workbook is named after the last part of the address."""
    return state(started=session().exports.start(Path(request.path).name, write, session().chosen().index.path))
