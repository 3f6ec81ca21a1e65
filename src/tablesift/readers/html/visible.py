"""Reduces a page to what a reader sees, with marks in its text where lines break and headings start."""

import re

from selectolax.lexbor import LexborNode

from tablesift.readers.wording import one_line, raised

# Noncharacters, which Unicode sets aside for such use.
BREAK, HEADING, TABLE = "\ufdd0", "\ufdd1", "\ufdd2"

_MARKS = re.compile(rf"{HEADING}\d|{TABLE}\d+")
_UNSEEN = ["script", "style", "template", "select", "textarea", "svg", "iframe", "rt", "rp", "annotation", "title"]
_MAY_BE_HIDDEN = "[hidden],[style*=none i],[style*=hidden i]"
_hides = re.compile(r"(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.IGNORECASE).search
_BLOCKS = (
    "p,div,li,dt,dd,h1,h2,h3,h4,h5,h6,pre,blockquote,center,section,article,header,footer,nav,aside,address,"
    "figcaption,summary,table,br,hr"
)


def mark_structure(body: LexborNode) -> None:
    body.strip_tags(_UNSEEN)
    for node in reversed(body.css(_MAY_BE_HIDDEN)):
        if _is_hidden(node) and not _is_folded_away(node):
            node.decompose()
    for node in reversed(body.css("sup")):
        if (mark := raised(text := node.text())) != text:
            node.replace_with(mark)
    for node in body.css(_BLOCKS):
        tag = node.tag or ""
        if tag[0] == "h" and tag[1].isdigit():
            node.insert_before(BREAK + HEADING + tag[1])
        elif tag != "br":
            node.insert_before(BREAK)
        node.insert_after(BREAK)


def _is_hidden(node: LexborNode) -> bool:
    attributes = node.attributes
    return "hidden" in attributes or bool(_hides(attributes.get("style") or ""))


def _is_folded_away(node: LexborNode) -> bool:
    """Whole tables and rows are hidden behind tabs and "show more" buttons, and are still the page's data."""
    return node.tag in ("tr", "tbody", "table") or node.css_first("table") is not None


def visible_text(text: str) -> str:
    return one_line(" ".join(_MARKS.sub("", text).split()).replace(BREAK, "\n"))
