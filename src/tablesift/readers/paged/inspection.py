"""What was seen on one page, as data and as a picture."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from tablesift.core.model import Box, Ocr, ReadOptions, Table
from tablesift.meaning.interpretation import interpret
from tablesift.readers.paged import gather, render_page
from tablesift.readers.paged.assemble.assembly import Assembler
from tablesift.readers.paged.assemble.page_cache import PageBody, PageCache
from tablesift.readers.paged.geometry.barriers import FULL_WIDTH
from tablesift.readers.paged.geometry.fragment import Fragment
from tablesift.readers.paged.geometry.lines import Line
from tablesift.readers.paged.geometry.page import View
from tablesift.readers.paged.opening import open_pages

if TYPE_CHECKING:
    from PIL.Image import Image

_SCALE = 2.0
_COLOURS = {
    "ruling": (230, 30, 30),
    "table": (0, 70, 230),
    "cell": (0, 150, 220),
    "header": (255, 170, 0),
    "caption": (0, 170, 60),
    "furniture": (130, 130, 130),
    "rejected": (170, 60, 200),
}


def inspect_page(path: Path, number: int, password: str | None = None, ocr: Ocr = "auto") -> dict[str, Any]:
    """Rulings, tables, captions and furniture, in points on the page as displayed."""
    # A scan takes long to recognise, and far pages change little on this one.
    options = ReadOptions(password=password, ocr=ocr, pages=((number - 1, number + 1),))
    with open_pages(path, options) as opened:
        opened.require_page(number)
        pages = PageCache(opened.source, set(range(opened.file.page_count)), lambda _: False)
        assembler = Assembler(pages, stitch=True)
        body = pages.body(number - 1)
        assembler.take_all(number - 1)
        joins = assembler.explain(number - 1)
        reading = gather(pages, list(range(pages.count)), assembler.drafts(), opened.scans)
        seen: dict[str, Any] = {
            "file": str(path),
            "page": number,
            "unreadable": pages.summary(number - 1).refusal is not None,
        }
    if body is None:
        return seen | {"rulings": [], "furniture": [], "tables": [], "rejected": [], "joins": []}
    tables = interpret(reading, str(path))
    view, drawing = body.page.view, body.page.drawing
    boxes = [(ruling.start, ruling.at, ruling.end, ruling.at) for ruling in drawing.horizontals]
    boxes += [(ruling.at, ruling.start, ruling.at, ruling.end) for ruling in drawing.verticals]
    return seen | {
        "rulings": [view.displayed(box) for box in boxes],
        "furniture": [{"text": line.text, "bbox": _line_box(line, view)} for line in body.header + body.footer],
        "tables": [_describe(table, number, body) for table in tables if any(c.page == number for c in table.cells)],
        "rejected": [{"bbox": box, "reason": reason} for box, reason in dict(body.page.rejections).items()],
        "joins": joins,
    }


def _line_box(line: Line, view: View) -> Box:
    return view.displayed((line.left, line.top, line.right, line.bottom))


def _describe(table: Table, number: int, body: PageBody) -> dict[str, Any]:
    cells = [cell for cell in table.cells if cell.page == number and cell.bbox]
    lefts, tops, rights, bottoms = zip(*(cell.bbox or () for cell in cells), strict=True)
    box = min(lefts), min(tops), max(rights), max(bottoms)
    caption = (table.caption or "").replace(" ", "")
    lines = [item for item in body.items if isinstance(item, Line) and len(item.text) > 2]
    described: dict[str, Any] = {
        name: getattr(table, name) for name in ("id", "pages", "kind", "confidence", "caption")
    }
    described |= {
        "caption_bboxes": [_line_box(line, body.page.view) for line in lines if line.text.replace(" ", "") in caption],
        "bbox": box,
        "header_rows": table.header_rows,
        "cells": msgspec.to_builtins(cells),
    }
    boxes = {cell.bbox for cell in cells}
    for fragment in (item for item in body.items if isinstance(item, Fragment) and item.cells[0].bbox in boxes):
        if table.kind == "three-line":
            described["three_line"] = _three_rulings(fragment, table.header_rows)
        if fragment.reasons:
            described["header_reason"] = fragment.reasons.header
            described["lines"] = [
                {"baseline": round(base, 1), "joined": joined, "reason": reason}
                for base, joined, reason in fragment.reasons.lines
            ]
    return described


def _three_rulings(fragment: Fragment, header_rows: int) -> dict[str, float | None]:
    """None for a ruling that is on another page. On a turned table these are x, not y."""
    width = fragment.xs[-1] - fragment.xs[0]
    full = [ruling.at for ruling in fragment.rulings if ruling.end - ruling.start > FULL_WIDTH * width]
    borders = {
        "top": fragment.ys[0],
        "header": fragment.ys[min(header_rows, fragment.n_rows)],
        "bottom": fragment.ys[-1],
    }
    found: dict[str, float | None] = {}
    for name, y in borders.items():
        at = min(full, key=lambda ruling: abs(ruling - y), default=-1e9)
        found[name] = (
            fragment.view.displayed((at, at, at, at))[1 - fragment.view.turns % 2]
            if abs(at - y) < fragment.size
            else None
        )
    return found


def draw_page(path: Path, seen: dict[str, Any], password: str | None = None) -> "Image":
    from PIL import Image, ImageDraw

    page = render_page(path, seen["page"], password, _SCALE)
    scale = page.info["scale"]
    image = Image.new("RGB", (page.width, page.height + 30), "white")
    image.paste(page)
    pen = ImageDraw.Draw(image, "RGBA")

    def mark(box: Box, what: str, fill: int = 0, width: int = 1, margin: float = 0) -> None:
        left, top, right, bottom = (side * scale for side in box)
        corners = left - margin, top - margin, max(left, right) + margin, max(top, bottom) + margin
        pen.rectangle(corners, (*_COLOURS[what], fill), _COLOURS[what], width)

    for line in seen["furniture"]:
        mark(line["bbox"], "furniture", fill=70)
    for region in seen["rejected"]:
        mark(region["bbox"], "rejected")
        left, top, *_ = region["bbox"]
        pen.text((left * scale, top * scale), region["reason"], _COLOURS["rejected"], anchor="ld")
    for table in seen["tables"]:
        for cell in table["cells"]:
            is_header = cell["row"] < table["header_rows"]
            mark(cell["bbox"], "header" if is_header else "cell", fill=70 if is_header else 22 + 26 * (cell["row"] % 2))
        for box in table["caption_bboxes"]:
            mark(box, "caption", fill=60)
        mark(table["bbox"], "table", width=2, margin=4)
        label = f"{table['id']} {table['kind']} {table['confidence']}"
        pen.text(
            (table["bbox"][2] * _SCALE, table["bbox"][3] * _SCALE + 6),
            label,
            _COLOURS["table"],
            anchor="ra",
            font_size=15,
        )
    for ruling in seen["rulings"]:
        mark(ruling, "ruling")
    for i, (what, colour) in enumerate(_COLOURS.items()):
        pen.text((12 + 100 * i, page.height + 4), what, colour, font_size=18)
    return image
