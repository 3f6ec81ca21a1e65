"""Reads the data tables of a web page."""

import re

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from tablesift.core.model import Reading, ReadOptions
from tablesift.readers import limits
from tablesift.readers.flow import Block, Paragraph, read_flow
from tablesift.readers.html.layout import holds_data
from tablesift.readers.html.preformatted import preformatted_blocks
from tablesift.readers.html.table import read_table
from tablesift.readers.html.visible import BREAK, HEADING, TABLE, mark_structure, plain_text, visible_text

_find_nesting_tags = re.compile(
    r"<(/?)(?:(div|ul|ol|dl|section|blockquote|center|table)|(span|su[pb]|font)|(?<=/)(?:tr|p|li))[\s>]"
).findall
_tags_beyond_cells = re.compile(r"<(?!t[dr][ >])([a-z]+[1-6]?)").findall


def read_html(markup: str, options: ReadOptions) -> Reading:
    return read_flow(html_blocks(markup), options)


def html_blocks(markup: str) -> list[Block]:
    """Each data table, innermost first, is replaced by a mark; the page's text then gives the order of everything."""
    limits.MARKUP_SIZE.check(len(markup))
    for mark in (BREAK, HEADING, TABLE):
        markup = markup.replace(mark, "")
    lowered = markup.lower()
    tags = _tags_beyond_cells(lowered)
    _check_size(lowered, tags)
    page = LexborHTMLParser(markup, options=LexborDocumentOptions.WO_EVENTS)
    if (body := page.body) is None:
        return []
    mark_structure(page, body, lowered, set(tags))
    found: list[list[Block]] = []
    for node in reversed(body.css("pre")) if "pre" in tags else ():
        if node.css_first("td") is None and (blocks := preformatted_blocks(plain_text(node.text()))):
            found.append(blocks)
            node.replace_with(f"{BREAK}{TABLE}{len(found) - 1}{BREAK}")
    has_spans = "colspan" in lowered or "rowspan" in lowered
    tables = body.css("table")
    _check_nesting(tables)
    for node in reversed(tables):
        table = read_table(node, has_spans)
        if holds_data(table):
            found.append([table.draft, *(_blocks(text, found) for text in table.inner_texts)])
            node.replace_with(f"{BREAK}{TABLE}{len(found) - 1}{BREAK}")
        else:
            for row in table.rows:
                row.insert_after(BREAK)
                for cell in row.iter():
                    cell.insert_child(" ")
    return _blocks(body.text(), found)


def _blocks(text: str, tables: list[list[Block]]) -> list[Block]:
    blocks: list[Block] = []
    for piece in text.split(BREAK):
        if piece[:1] == TABLE:
            blocks += tables[int(piece[1:])]
        elif piece[:1] == HEADING:
            blocks.append(Paragraph(visible_text(piece), int(piece[1])))
        elif piece and not piece.isspace():
            blocks.append(Paragraph(visible_text(piece)))
    return blocks


def _check_size(lowered: str, tags: list[str]) -> None:
    """Before parsing, whose time grows with the square of the depth."""
    if len(lowered) > limits.CELLS.most * len("<td>"):
        limits.CELLS.check(lowered.count("<td"))
    if len(tags) <= limits.DEPTH.most:
        return
    blocks = inlines = 0
    for closes, block, inline in _find_nesting_tags(lowered):
        step = -1 if closes else 1
        if block:
            blocks = max(blocks + step, 0)
        if inline or closes:
            # The end of a block closes whatever was left open in it.
            inlines = max(inlines + step, 0) if inline else 0
        if not closes:
            limits.DEPTH.check(blocks + inlines)


def _check_nesting(tables: list[LexborNode]) -> None:
    if len(tables) > limits.NESTING.most:
        depths: dict[int, int] = {}
        for table in tables:
            outer, steps = table.parent, 0
            while outer is not None and outer.mem_id not in depths:
                outer, steps = outer.parent, steps + 1
            depths[table.mem_id] = 1 + (0 if outer is None else depths[outer.mem_id])
            limits.DEPTH.check(steps)
            limits.NESTING.check(depths[table.mem_id])
