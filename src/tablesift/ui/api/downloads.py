"""Files to take away. They are written from the index, by the same calls as on the command line."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from flask import Blueprint, Response, request, send_from_directory

import tablesift
from tablesift.batch import Settings, Source
from tablesift.core.messages import speaking
from tablesift.corrections import Corrections
from tablesift.ui.api.exchange import language, sent, session, state
from tablesift.ui.api.lessons import requested_lesson
from tablesift.ui.api.review import requested_table
from tablesift.ui.refusal import Refusal
from tablesift.ui.results import Results

routes = Blueprint("downloads", __name__)


@routes.post("/export/tables")
def export_tables() -> Response:
    results, sources = _seen_results()
    extract = partial(tablesift.extract, rules=results.rules, corrections=_own_corrections(results))
    return _export(lambda path, settings: extract(sources(), output=path, **settings))


@routes.post("/export/panel")
def export_panel() -> Response:
    results, sources = _seen_results()
    if results.rules is None:
        raise Refusal("no rules")
    build = partial(tablesift.build_panel, rules=results.rules, corrections=_own_corrections(results))
    return _export(lambda path, settings: build(sources(), output=path, **settings))


@routes.post("/export/corrections")
def export_corrections() -> Response:
    file = session().memory.corrections_file
    return _export(lambda path, _: shutil.copyfile(file, path))


@routes.post("/export/table")
def export_table() -> Response:
    table = requested_table()
    return _export(lambda path, _: tablesift.write_tables([table], path))


@routes.post("/export/similar")
def export_similar() -> Response:
    lesson = requested_lesson()
    like, unlike = lesson.tables()
    return _export(lambda path, _: lesson.index.stack(like, unlike=unlike, output=path, per_file=1))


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


def _seen_results() -> tuple[Results, Callable[[], list[Source]]]:
    """The rules and the documents of the results that the asking tab shows."""
    if request.args.get("revision", type=int) not in (None, session().revision):
        raise Refusal("other tab")
    results, collection = session().found(), session().chosen()
    rules = results.rules

    def sources() -> list[Source]:
        if not (found := collection.to_export([rules.file] if rules and rules.file else [])):
            raise Refusal("no documents in", str(collection.path))
        return found

    return results, sources


def _own_corrections(results: Results) -> Corrections | None:
    return results.corrections if any(one.outcome.corrections for one in results.files.values()) else None


def _export(write: Callable[[Path, Settings], object]) -> Response:
    """The workbook is named after the last part of the address."""
    in_language = speaking(language())(write)
    return state(started=session().exports.start(Path(request.path).name, in_language, session().chosen().index.path))
