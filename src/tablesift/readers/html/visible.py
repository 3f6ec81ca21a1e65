"""Reduces a page to what a reader sees, with marks in its text where lines break and headings start."""

import re
from collections.abc import Collection, Iterable, Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from tablesift.language.cleaning import one_line, raised

# Noncharacters, which Unicode sets aside for such use.
BREAK, HEADING, TABLE = "\ufdd0", "\ufdd1", "\ufdd2"

_MARKS = re.compile(rf"{HEADING}\d|{TABLE}\d+")
_UNSEEN = ("script", "style", "template", "select", "textarea", "svg", "iframe", "rt", "rp", "annotation", "title")
_BLOCKS = (
    *("p", "div", "li", "dt", "dd", "h1", "h2", "h3", "h4", "h5", "h6", "pre", "blockquote", "center", "section"),
    *("article", "header", "footer", "nav", "aside", "address", "figcaption", "summary", "table", "br", "hr"),
)
_HIDING_CLASSES = (".sortkey", ".sort-key", ".sr-only", ".visually-hidden")
"""By these, style sheets (which are not fetched) commonly hide text."""
_is_class_selector = re.compile(r"[a-z]*\.[a-zA-Z][\w-]*", re.ASCII).fullmatch
_is_citation = re.compile(r"\s*\[[^\]]{1,20}\]\s*").fullmatch
_hides = re.compile(r"(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.IGNORECASE).search


def mark_structure(page: LexborHTMLParser, body: LexborNode, lowered: str, tags: set[str]) -> None:
    """Every selector costs a pass over the page, so only what its markup, in lower case, mentions is sought."""
    styles = [style.text() for style in page.tags("style")] if "style" in tags else []
    body.strip_tags(list(tags.intersection(_UNSEEN)))
    for node in _hidden(body, styles, lowered):
        node.remove(recursive=False)
    for node in reversed(body.css("sup")) if "sup" in tags else ():
        text = node.text()
        if _is_citation(text) and node.css_first("a[href*='#']"):
            node.remove(recursive=False)
        elif (mark := raised(text)) != text:
            node.replace_with(mark)
    for node in _select(body, tags.intersection(_BLOCKS)):
        tag = node.tag or ""
        if tag[0] == "h" and tag[1].isdigit():
            node.insert_before(BREAK + HEADING + tag[1])
        elif tag != "br":
            node.insert_before(BREAK)
        node.insert_after(BREAK)


def _select(body: LexborNode, selectors: Collection[str]) -> list[LexborNode]:
    return body.css(",".join(selectors)) if selectors else []


def _hidden(body: LexborNode, styles: Iterable[str], lowered: str) -> list[LexborNode]:
    selectors = ["[hidden]"] if "hidden" in lowered else []
    if "class" in lowered:
        selectors += {*_HIDING_CLASSES, *(selector for css in styles for selector in _hiding_selectors(css))}
    nodes = _select(body, selectors)
    if "none" in lowered or "hidden" in lowered:
        nodes += [node for node in body.css("[style]") if _hides(node.attrs.sget("style"))]
    return [node for node in {node.mem_id: node for node in nodes}.values() if not _is_folded_away(node)]


def _hiding_selectors(css: str) -> Iterator[str]:
    """The plain class selectors that the page's own styles hide on every screen."""
    depth = 0
    for rule in css.split("}"):
        selectors, _, declarations = rule.rpartition("{")
        depth += rule.count("{") - 1
        if not depth and _hides(declarations):
            yield from filter(_is_class_selector, map(str.strip, selectors.split(",")))


def _is_folded_away(node: LexborNode) -> bool:
    """Whole tables and rows are hidden behind tabs and "show more" buttons, and are still the page's data."""
    return node.tag in ("tr", "tbody", "table") or node.css_first("table") is not None


def visible_text(text: str) -> str:
    text = " ".join((_MARKS.sub("", text) if HEADING in text or TABLE in text else text).split())
    return one_line(text.strip(BREAK + " ").replace(BREAK, "\n"))
