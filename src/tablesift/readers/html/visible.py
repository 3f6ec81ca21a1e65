"""Reduces a page to what a reader sees, with marks in its text where lines break and headings start."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import TypeVar

from selectolax.lexbor import LexborHTMLParser, LexborNode

from tablesift.language.cleaning import one_line, raised
from tablesift.readers.flow import struck_out
from tablesift.readers.html.styles import Effect, style_effects
from tablesift.readers.symbol_fonts import as_drawn, is_symbol_font

# Noncharacters, which Unicode sets aside for such use.
BREAK, HEADING, TABLE = "\ufdd0", "\ufdd1", "\ufdd2"

_Item = TypeVar("_Item")
_MARKS = re.compile(rf"{HEADING}\d|{TABLE}\d+")
_UNSEEN = ("script", "style", "template", "select", "textarea", "svg", "iframe", "rt", "rp", "annotation", "title")
_BLOCKS = (
    *("p", "div", "li", "dt", "dd", "h1", "h2", "h3", "h4", "h5", "h6", "pre", "blockquote", "center", "section"),
    *("article", "header", "footer", "nav", "aside", "address", "figcaption", "summary", "table", "br", "hr"),
)
_CELLS = ("td", "th")
_HIDING_CLASSES = (".sortkey", ".sort-key")
_SPOKEN_CLASSES = (".sr-only", ".visually-hidden")
"""By these, style sheets (which are not fetched) commonly hide text, or keep it for screen readers."""
_ICONS = {"img": "img[alt]", "svg": "svg", "i": "i[title],i[aria-label]", "span": "span[role=img][aria-label]"}
_DEEPEST_IN_CELL = 8
_LONGEST_LABEL = 60
_LARGEST_ICON = 48
_is_citation = re.compile(r"\s*\[[^\]]{1,20}\]\s*").fullmatch
_is_decoration = re.compile(
    r".*\.(?:gif|png|jpe?g|svg|webp)|spacer|blank|pixel|image|icon|logo", re.IGNORECASE
).fullmatch
_names_a_font = re.compile(r"font(?:-family)?\s*:", re.IGNORECASE).search
_digits = re.compile(r"\d").findall
_CSS_ESCAPE = re.compile(r"\\([0-9a-fA-F]{1,4}) ?")


def mark_structure(page: LexborHTMLParser, body: LexborNode, lowered: str, tags: set[str]) -> None:
    """Every selector costs a pass over the page, so only what its markup, in lower case, mentions is sought."""
    effects = style_effects(page, body, lowered, "style" in tags)
    spoken = _select(body, _SPOKEN_CLASSES if "class" in lowered else ())
    spoken += [node for node, name, _ in effects if name in ("clip", "left")]
    _hide(body, effects, lowered)
    icons = _select(body, [selector for tag, selector in _ICONS.items() if tag in tags])
    labels = [(_cell_of(node), _label(node)) for node in icons if not _is_picture(node)]
    labels += [(_cell_of(node), node.text()) for node in spoken]
    for node in spoken:
        _remove(node)
    for control in _select(body, [f"td {tag}" for tag in tags.intersection(("input", "select", "textarea"))]):
        control.insert_after(f" {_entry(control)} ")
    body.strip_tags(list(tags.intersection(_UNSEEN)))
    _restyle(body, effects, tags)
    _label_blank_cells(labels)
    for node in _select(body, tags.intersection(_BLOCKS)):
        tag = node.tag or ""
        if tag[0] == "h" and tag[1].isdigit():
            node.insert_before(BREAK + HEADING + tag[1])
        elif tag != "br":
            node.insert_before(BREAK)
        node.insert_after(BREAK)


def _select(body: LexborNode, selectors: Collection[str]) -> list[LexborNode]:
    return body.css(",".join(selectors)) if selectors else []


def _cell_of(node: LexborNode) -> LexborNode | None:
    outer: LexborNode | None = node
    for _ in range(_DEEPEST_IN_CELL):
        if outer is None or outer.tag in _CELLS:
            return outer
        outer = outer.parent
    return None


def _hide(body: LexborNode, effects: list[Effect], lowered: str) -> None:
    selectors = [*(["[hidden]"] if "hidden" in lowered else []), *(_HIDING_CLASSES if "class" in lowered else ())]
    for node in _select(body, selectors):
        _remove(node)
    for node, name, value in effects:
        if (name, value) == ("display", "none"):
            _remove(node)
        elif name in ("visibility", "opacity") and not _is_folded_away(node):
            # It keeps its place, and so a cell its column.
            for child in list(node.iter(include_text=True)):
                child.remove(recursive=False)
        elif name == "font-size":
            # The elements inside are usually given a size again.
            for text in [child for child in node.iter(include_text=True) if child.is_text_node]:
                text.replace_with(" " if (text.text_content or "").isspace() else "")


def _remove(node: LexborNode) -> None:
    if node.parent is not None and not _is_folded_away(node):
        node.remove(recursive=False)


def _is_folded_away(node: LexborNode) -> bool:
    """Whole tables and rows are hidden behind tabs and "show more" buttons, and are still the page's data."""
    return node.tag in ("tr", "tbody", "thead", "tfoot", "body") or node.css_first("table,pre") is not None


def _restyle(body: LexborNode, effects: list[Effect], tags: set[str]) -> None:
    """Spells out what type shows: symbol fonts, generated signs, struck figures and superscripts."""
    fonts = [(node, value) for node, name, value in effects if name == "font-family"]
    fonts += [(node, node.attrs.sget("face")) for node in _select(body, ["font[face]"] if "font" in tags else ())]
    for node, font in {node.mem_id: (node, font) for node, font in fonts if is_symbol_font(font)}.values():
        for run in list(_texts_in_its_font(node)):
            run.replace_with(as_drawn(run.text_content or "", font))
    for node, name, value in effects:
        if name in ("before", "after", "display") and value != "none" and _cell_of(node):
            _add_generated(node, name, value)
    struck = _select(body, [f"td {tag}" for tag in tags.intersection(("s", "del", "strike"))])
    for cell, nodes in _by_cell((_cell_of(node), node) for node in struck):
        if len(_digits(cell.text())) > sum(len(_digits(node.text())) for node in nodes):
            for node in nodes:
                node.replace_with(struck_out(node.text()))
    styled = [node for node, name, _ in effects if name == "vertical-align" and node.tag in ("span", "font", "a")]
    for node in reversed(styled + _select(body, tags.intersection(["sup"]))):
        text = node.text()
        if _is_citation(text) and node.css_first("a[href*='#']"):
            _remove(node)
        elif (mark := raised(text)) != text and node.parent is not None:
            node.replace_with(mark)


def _texts_in_its_font(node: LexborNode) -> Iterator[LexborNode]:
    waiting = list(node.iter(include_text=True))
    while waiting:
        if (child := waiting.pop()).is_text_node:
            yield child
        elif child.is_element_node and "face" not in child.attrs and not _names_a_font(child.attrs.sget("style")):
            waiting += child.iter(include_text=True)


def _add_generated(node: LexborNode, name: str, value: str) -> None:
    """A style may supply a figure's sign or unit, or set a part of a cell on a line of its own."""
    text = BREAK if name == "display" else _CSS_ESCAPE.sub(lambda code: chr(int(code[1], 16)), value[1:-1])
    if (first := node.first_child) is not None and (text == BREAK or (text.isprintable() and '"' not in text)):
        if name != "after":
            first.insert_before(text)
        if name != "before":
            node.insert_child(text)


def _entry(control: LexborNode) -> str:
    """What a field of a form shows."""
    if control.tag == "select":
        chosen = control.css_first("option[selected]") or control.css_first("option")
        return chosen.text() if chosen else ""
    if control.tag == "textarea":
        return control.text()
    kind = control.attrs.sget("type").lower() or "text"
    if kind in ("checkbox", "radio"):
        return "☑" if "checked" in control.attrs else "☐"
    return control.attrs.sget("value") if kind in ("text", "number", "date", "email", "tel", "url") else ""


def _is_picture(node: LexborNode) -> bool:
    sizes = (node.attrs.sget(name).removesuffix("px") for name in ("width", "height"))
    return any(size.isdecimal() and len(size) < 9 and int(size) > _LARGEST_ICON for size in sizes)


def _label(icon: LexborNode) -> str:
    title = icon.css_first("title")
    stated = (icon.attrs.sget(name) for name in ("alt", "aria-label", "title"))
    return next(filter(None, stated), title.text() if title else "")


def _by_cell(items: Iterable[tuple[LexborNode | None, _Item]]) -> Iterable[tuple[LexborNode, list[_Item]]]:
    groups: dict[int, tuple[LexborNode, list[_Item]]] = {}
    for cell, item in items:
        if cell is not None:
            groups.setdefault(cell.mem_id, (cell, []))[1].append(item)
    return groups.values()


def _label_blank_cells(labels: list[tuple[LexborNode | None, str]]) -> None:
    """A cell with only an icon says what the icon's label does. Beside text, such as a flag's country, it repeats."""
    trimmed = ((cell, label.strip()) for cell, label in labels)
    telling = (pair for pair in trimmed if 0 < len(pair[1]) <= _LONGEST_LABEL and not _is_decoration(pair[1]))
    has_text: dict[int, bool] = {}
    for cell, texts in _by_cell(telling):
        if (row := cell.parent) is not None and not cell.text().strip():
            if row.mem_id not in has_text:
                has_text[row.mem_id] = bool(row.text().strip())
            # A row of nothing but pictures is a banner or a bar of buttons, unless it titles the columns.
            if has_text[row.mem_id] or cell.tag == "th":
                cell.insert_child(" ".join(dict.fromkeys(texts)))


def plain_text(text: str) -> str:
    """With its own spaces and line breaks."""
    return _MARKS.sub("", text).replace(BREAK, "\n")


def visible_text(text: str) -> str:
    text = " ".join((_MARKS.sub("", text) if HEADING in text or TABLE in text else text).split())
    return one_line(text.strip(BREAK + " ").replace(BREAK, "\n"))
