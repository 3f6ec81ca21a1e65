"""Results, tables and pages to look at."""

from collections.abc import Sequence

from flask import Blueprint, Response, request
from msgspec.structs import replace

from tablesift.core.model import Clues, PageText, Table
from tablesift.index.library import Hit
from tablesift.rules import RuleSet
from tablesift.rules.explain import explain_document
from tablesift.storage.catalogue import StoredDocument
from tablesift.storage.documents import load_document
from tablesift.ui.api.exchange import number, reply, session
from tablesift.ui.findings import ALL_TABLES, hit_of
from tablesift.ui.pictures import scale_of
from tablesift.ui.refusal import Refusal
from tablesift.ui.results import Item, table_item

routes = Blueprint("review", __name__)

_ROWS = 50
_ITEMS = 100
_CELLS = 5000
"""How many files, items and cells of a table are sent at a time."""


@routes.get("/rows")
def list_rows() -> Response:
    results, start, words = session().found(), number("start"), request.args.get("name", "").casefold()
    rows = [one for one in results.rows("problems" in request.args) if words in one.outcome.file.casefold()]
    shown = [results.row_view(one) for one in rows[start : start + _ROWS]]
    return reply({"rules": results.names, "total": len(rows), "step": _ROWS, "rows": shown})


@routes.get("/items")
def list_items() -> Response:
    """The stretch of a list that holds the place `at`, or else the file `focus` and its table `focus_id`."""
    at = number("at")
    items = _items(request.args.get("list", "results"), at + _ITEMS + 1)
    if "at" not in request.args and (focus := request.args.get("focus")):
        ids = {at: item.hit and item.hit.id for at, item in enumerate(items) if item.file == focus}
        at = min(ids, key=lambda at: ids[at] != request.args.get("focus_id"), default=0)
    at = min(at, max(0, len(items) - 1))
    start = at - at % _ITEMS
    return reply(
        {"start": start, "at": at, "items": items[start : start + _ITEMS], "more": len(items) > start + _ITEMS}
    )


@routes.get("/table")
def show_table() -> Response:
    document, table = _document(), requested_table()
    result = results.files.get(table.file) if (results := session().results) else None
    findings = result.findings.items() if result else ()
    taken = {rule: hit for rule, finding in findings for hit in finding.hits if hit.id == table.id}
    rows = max(1, _CELLS // table.n_cols, number("rows"))
    return reply(
        {
            "table": replace(table, cells=tuple(cell for cell in table.cells if cell.row < rows)),
            "rows": min(rows, table.n_rows),
            "remark": document.outcome.reason,
            "rules": list(filter(None, taken)),
            "hits": list(taken.values()) or [hit_of(table)],
            "source": _source_view(document),
        }
    )


@routes.get("/text")
def show_text() -> Response:
    document, page = _document(), number("page") or None
    text = next((one.text for one in _texts(document) if one.number == page), "")
    return reply({"text": text, "source": _source_view(document)})


@routes.get("/explain")
def explain() -> Response:
    document, name, explanation = _document(), request.args["rule"], None
    if name != ALL_TABLES:
        rules = RuleSet((session().rulebook.find(name),))
        explanation = explain_document(session().chosen().index.document(document.file), rules)
    result = session().found().files.get(document.file)
    finding = result and result.findings.get(name)
    return reply({"explanation": explanation, "finding": finding, "source": _source_view(document)})


@routes.get("/outcome")
def show_outcome() -> Response:
    document = _document()
    result = session().found().files.get(document.file)
    return reply((result or document).outcome)


@routes.get("/picture")
def draw_page() -> Response:
    if (source := session().chosen().pages_of(_document())) is None:
        raise Refusal("gone")
    picture = session().pictures.draw(source, number("page"), session().chosen().password)
    return Response(picture, mimetype="image/jpeg")


def requested_table() -> Table:
    return session().chosen().index.table(_document().file, request.args["id"])


def _document() -> StoredDocument:
    return session().chosen().document(request.args["file"])


def _texts(document: StoredDocument) -> tuple[PageText, ...]:
    return load_document(session().chosen().index.path, document.file, Clues()).texts


def _source_view(document: StoredDocument) -> dict[str, object]:
    if source := session().chosen().pages_of(document):
        return {"file": document.file, "pages": len(_texts(document)), "scale": scale_of(source)}
    return {"file": document.file, "changed": document.changed or not document.is_there}


def _items(kind: str, most: int) -> Sequence[Item]:
    index = session().chosen().index
    if kind == "search":
        return [_listed(hit.table) for hit in index.search(request.args["words"], limit=most)]
    if kind == "like":
        example = requested_table()
        return [_alike(hit, example) for hit in index.like(example, limit=most)]
    if kind == "file":
        return list(map(_listed, index.document(_document().file).tables))
    items = session().found().items(request.args.get("rule"))
    if kind == "finds":
        return sorted(items, key=lambda item: item.kind in ("miss", "file"))
    status = request.args.get("status")
    return [item for item in items if item.status == status] if status else items


def _listed(table: Table) -> Item:
    return table_item(table.file, hit_of(table))


def _alike(hit: Hit, example: Table) -> Item:
    def title(table: Table, col: int) -> str:
        return " / ".join(table.columns[col]) if table.columns else ""

    pairs = tuple((title(example, pair.example), title(hit.table, pair.column)) for pair in hit.columns)
    return replace(_listed(hit.table), score=hit.score, pairs=pairs)
