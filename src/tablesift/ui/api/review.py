"""Results, tables and pages to look at."""

from collections.abc import Sequence
from contextlib import suppress

from flask import Blueprint, Response, request
from msgspec.structs import replace

from tablesift.core.errors import Status, UnreadableError
from tablesift.core.model import Box, Clues, PageText, Table
from tablesift.index.library import Hit
from tablesift.index.words import holding_words, rows_holding
from tablesift.language.text import squeeze
from tablesift.readers.unlocking import protected
from tablesift.rules import Rule, RuleSet
from tablesift.rules.explain import explain_document
from tablesift.rules.match import Candidate, any_found, is_title
from tablesift.storage.catalogue import StoredDocument
from tablesift.storage.database import reading
from tablesift.storage.documents import load_document
from tablesift.ui.api.exchange import PAGE_OF_ROWS, number, reply, session
from tablesift.ui.findings import ALL_TABLES, hit_of
from tablesift.ui.pictures import scale_of
from tablesift.ui.refusal import Refusal
from tablesift.ui.results import Item, table_item

routes = Blueprint("review", __name__)

_ITEMS = 100
_CELLS = 5000
"""How many items, and cells of a table are sent at a time."""


@routes.get("/rows")
def list_rows() -> Response:
    results, start, words = session().found(), number("start"), request.args.get("name", "").casefold()
    shown_name = session().chosen().shown
    rows = [one for one in results.rows("problems" in request.args) if words in shown_name(one.outcome.file).casefold()]
    shown = [results.row_view(one) for one in rows[start : start + PAGE_OF_ROWS]]
    return reply({"rules": results.names, "total": len(rows), "step": PAGE_OF_ROWS, "rows": shown})


@routes.get("/items")
def list_items() -> Response:
    """The stretch of a list that holds the place `at`, or else the item nearest to `focus`, its id and its rule."""
    at, kind = number("at"), request.args.get("list", "results")
    items = _items(kind, at + _ITEMS + 1)
    if "at" not in request.args and (focus := request.args.get("focus")):
        wanted_id, wanted_rule = request.args.get("focus_id"), request.args.get("focus_rule")
        distances = {
            at: (not (item.hit and item.hit.id == wanted_id), item.rule != wanted_rule)
            for at, item in enumerate(items)
            if item.file == focus
        }
        at = min(distances, key=distances.__getitem__, default=0)
    at = min(at, max(0, len(items) - 1))
    start = at - at % _ITEMS
    stretch = {"start": start, "at": at, "items": items[start : start + _ITEMS], "more": len(items) > start + _ITEMS}
    return reply(stretch | {"total": _total(kind, items)})


@routes.get("/table")
def show_table() -> Response:
    document, table = requested_document(), requested_table()
    result = results.files.get(table.file) if (results := session().results) else None
    findings = result.findings.items() if result else ()
    taken = {rule: hit for rule, finding in findings for hit in finding.hits if hit.id == table.id}
    marked = _cells_holding(table, words) if (words := request.args.get("words")) else []
    rows = max(1, _CELLS // table.n_cols, number("rows"), *(row + 1 for row, _ in marked[:1]))
    rules = results.rules.rules if results and results.rules else ()
    return reply(
        {
            "table": replace(table, cells=tuple(cell for cell in table.cells if cell.row < rows)),
            "rows": min(rows, table.n_rows),
            "remark": document.outcome.reason,
            "rules": list(filter(None, taken)),
            "hits": list(taken.values()) or [hit_of(table)],
            "matched": list({_matched_line(rule, table) for rule in rules if rule.name in taken} - {None}),
            "marked": marked,
            "source": source_view(document),
        }
    )


@routes.get("/text")
def show_text() -> Response:
    document = requested_document()
    return reply({"text": _text_of(document, number("page") or None), "source": source_view(document)})


@routes.get("/explain")
def explain() -> Response:
    document, name, explanation = requested_document(), request.args["rule"], None
    if name != ALL_TABLES:
        rules = RuleSet((session().rulebook.find(name),))
        explanation = explain_document(session().chosen().index.document(document.file), rules)
    result = session().found().files.get(document.file)
    finding = result and result.findings.get(name)
    return reply({"explanation": explanation, "finding": finding, "source": source_view(document)})


@routes.get("/outcome")
def show_outcome() -> Response:
    document = requested_document()
    result = session().found().files.get(document.file)
    outcome = (result or document).outcome
    takes_password = outcome.status is Status.ENCRYPTED and outcome.reason != protected().reason
    return reply({"outcome": outcome, "takes_password": takes_password})


@routes.get("/picture")
def draw_page() -> Response:
    if (source := session().chosen().pages_of(requested_document())) is None:
        raise Refusal("gone")
    picture = session().pictures.draw(source, number("page"), session().chosen().passwords)
    return Response(picture, mimetype="image/jpeg")


@routes.get("/rest")
def locate_rest() -> Response:
    """Where the next page prints the end of a cell's `text` that a page break cuts. A cell keeps only its first box."""
    document, page, text = requested_document(), number("page"), squeeze(request.args["text"])
    own, following = (squeeze(_text_of(document, at)) for at in (page, page + 1))
    cuts = range(len(text) - 1, 0, -1) if text not in own else ()
    rest = next((text[cut:] for cut in cuts if text[:cut] in own and text[cut:] in following), "")
    return reply(locate(document, page + 1, rest))


def locate(document: StoredDocument, page: int, text: str) -> list[Box]:
    collection = session().chosen()
    with suppress(UnreadableError):
        if text and (source := collection.pages_of(document)):
            return session().pictures.locate(source, page, collection.passwords, text)
    return []


def requested_table() -> Table:
    """As the downloads have it: with the user's corrections."""
    file, table_id, results = requested_document().file, request.args["id"], session().results
    corrected = results and file in results.files and results.files[file].outcome.corrections
    tables = results.select(file, None).document.tables if results and corrected else ()
    return next((one for one in tables if one.id == table_id), None) or session().chosen().index.table(file, table_id)


def requested_document() -> StoredDocument:
    return session().chosen().document(request.args["file"])


def _texts(document: StoredDocument) -> tuple[PageText, ...]:
    return load_document(session().chosen().index.path, document.file, Clues()).texts


def _text_of(document: StoredDocument, page: int | None) -> str:
    return next((one.text for one in _texts(document) if one.number == page), "")


def _matched_line(rule: Rule, table: Table) -> str | None:
    candidate = Candidate(table)
    lines = candidate.titles | (candidate.headings if rule.title else {})
    return next((line for line in lines if is_title(rule, line) or any_found(rule.title, lines[line])), None)


def _cells_holding(table: Table, words: str) -> list[tuple[int, int]]:
    one_a_row = replace(table, header_rows=0, cells=tuple(replace(cell, row=at) for at, cell in enumerate(table.cells)))
    return [(table.cells[at].row, table.cells[at].col) for at in rows_holding(one_a_row, words)]


def _total(kind: str, items: Sequence[Item]) -> int | None:
    """Nearly every table is a little like any other, so those have no number."""
    if kind == "search":
        with reading(session().chosen().index.path) as db:
            return len(holding_words(db, request.args["words"]))
    return None if kind == "like" else len(items)


def source_view(document: StoredDocument) -> dict[str, object]:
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
        return list(map(_listed, index.document(requested_document().file).tables))
    items = session().found().items(request.args.get("rule"))
    if kind == "finds":
        return sorted(items, key=lambda item: item.kind != "miss")
    status = request.args.get("status")
    return [item for item in items if item.status == status] if status else items


def _listed(table: Table) -> Item:
    return table_item(table.file, hit_of(table))


def _alike(hit: Hit, example: Table) -> Item:
    def title(table: Table, col: int) -> str:
        return " / ".join(table.columns[col]) if table.columns else ""

    pairs = tuple((title(example, pair.example), title(hit.table, pair.column)) for pair in hit.columns)
    return replace(_listed(hit.table), score=hit.score, pairs=pairs)
