"""What a page's own styles do to its text, on a desktop screen. Style sheets in other files are not fetched."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from tablesift.readers import limits
from tablesift.readers.symbol_fonts import is_symbol_font

_SCREEN_WIDTH = 1280
_EM = 16
_EFFECTS: dict[str, Callable[[str], object]] = {
    "display": re.compile("none|block").fullmatch,
    "visibility": re.compile("hidden|collapse").fullmatch,
    "opacity": re.compile(r"0?\.?0+%?").fullmatch,
    "clip": re.compile(r"rect\((?:[01](?:px)?[, ]*){4}\)").fullmatch,
    "left": re.compile(r"-[0-9]{4,}px|-[0-9]{3,}em").fullmatch,
    "font-size": re.compile("0[a-z%]*").fullmatch,
    "vertical-align": re.compile("super").fullmatch,
    "font-family": is_symbol_font,
    "before": re.compile(r"""(["']).*\1""").fullmatch,
    "after": re.compile(r"""(["']).*\1""").fullmatch,
}
"""The properties that can change the text, and the values with which they do. The last two are generated content."""
_MENTIONS = (
    "none",
    "block",
    "hidden",
    "collapse",
    "opacity",
    "clip",
    "left:-",
    "left: -",
    "size:0",
    "size: 0",
    "super",
    "symbol",
    "dings",
)
_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_NOISE = re.compile(rf"({_STRING})|/\*.*?(?:\*/|$)|<!--|-->", re.DOTALL)
_pieces = re.compile(rf"((?:{_STRING}|[^{{}}])*+)([{{}}]|$)").findall
_declarations = re.compile(
    rf"(?:^|;)\s*({'|'.join(_EFFECTS)}|content)\s*:((?:{_STRING}|[^;!])*+)(!?)", re.IGNORECASE
).findall
_selectors = re.compile(r"(?:[^,(\[]|\([^()]*+\)|\[[^\[\]]*+\])++").findall
_generated = re.compile("(.*?)::?(before|after)").fullmatch
_ARGUMENTS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_names = re.compile(r"[.#]([\w-]++)(?!\\)").findall
_types = re.compile(r"(?:^|[\s>+~])[a-zA-Z]").findall
_widths = re.compile(r"(min|max)-(?:device-)?width\s*:\s*([0-9]*\.?[0-9]+)(r?em)?").findall
_compared_widths = re.compile(r"width\s*([<>])=?\s*([0-9]*\.?[0-9]+)(r?em)?").findall


class Effect(NamedTuple):
    node: LexborNode
    property: str
    value: str


class _Rule(NamedTuple):
    rank: tuple[bool, int, int, int, int]
    """Importance, being inline, the selector's ids, classes and types. The highest wins; of equals, the last."""
    selector: str
    property: str
    value: str


def style_effects(page: LexborHTMLParser, body: LexborNode, lowered: str, has_sheets: bool) -> list[Effect]:
    """Each selector costs a pass over the page, so only those are tried that may match and may matter."""
    rules = _applicable_rules(page) if has_sheets else []
    winners: dict[tuple[int, str], tuple[_Rule, LexborNode]] = {}
    changing = {rule.property for rule in rules if _has_effect(rule)}
    limits.STYLE_RULES.check(sum(rule.property in changing for rule in rules))

    def offer(rule: _Rule, node: LexborNode) -> None:
        winner = winners.get((node.mem_id, rule.property))
        if winner is None or rule.rank >= winner[0].rank:
            winners[node.mem_id, rule.property] = rule, node

    for rule in rules:
        if rule.property in changing:
            for node in _matching(body, rule.selector):
                offer(rule, node)
    if "style" in lowered and (winners or any(word in lowered for word in _MENTIONS)):
        inline: dict[str, list[_Rule]] = {}
        for node in body.css("[style]"):
            if (style := node.attrs.sget("style")) not in inline:
                inline[style] = [rule for rule in _rules("", style) if rule.property in changing or _has_effect(rule)]
            for rule in inline[style]:
                offer(rule, node)
    return [Effect(node, rule.property, rule.value) for rule, node in winners.values() if _has_effect(rule)]


def _has_effect(rule: _Rule) -> bool:
    return bool(_EFFECTS[rule.property](rule.value))


def _matching(body: LexborNode, selector: str) -> list[LexborNode]:
    """As a browser does, passes over a selector that it cannot parse."""
    try:
        return body.css(selector)
    except SelectolaxError:
        return []


def _applicable_rules(page: LexborHTMLParser) -> list[_Rule]:
    sheets = (style.text() for style in page.tags("style") if _suits_screen(style.attrs.sget("media")))
    rules = [rule for css in dict.fromkeys(sheets) for rule in _sheet_rules(css)]
    if not any(map(_has_effect, rules)):
        return []
    named = (f"{node.attrs.sget('class')} {node.attrs.sget('id')}" for node in page.css("[class],[id]"))
    names = set(" ".join(set(named)).lower().split())
    return [rule for rule in rules if names.issuperset(_names(_ARGUMENTS.sub("", rule.selector).lower()))]


def _sheet_rules(css: str) -> Iterator[_Rule]:
    heads: list[str] = []
    shut = None  # the depth from which nothing applies
    for text, brace in _pieces(_NOISE.sub(r"\1", css)):
        if brace == "{":
            head = text.rpartition(";")[2].strip()
            is_nested = bool(heads) and not heads[-1].startswith("@")
            if shut is None and (is_nested or not _applies(head)):
                shut = len(heads)
            heads.append(head)
        elif heads:
            head = heads.pop()
            if shut is None and not head.startswith("@") and _declarations(text):
                for selector in _selectors(head):
                    yield from _rules(selector.strip() or ":not(*)", text)
            shut = None if shut == len(heads) else shut


def _applies(head: str) -> bool:
    if head.lower().startswith("@media"):
        return _suits_screen(head[len("@media") :])
    return not head.startswith("@") or (head.startswith(("@layer", "@supports")) and "not" not in head)


def _suits_screen(queries: str) -> bool:
    return any(_query_holds(query.strip()) for query in queries.lower().split(","))


def _query_holds(query: str) -> bool:
    bounds = [*_widths(query), *_compared_widths(query)]
    holds = len(bounds) == query.count("(") and not any(kind in query for kind in ("print", "speech", "handheld"))
    for side, amount, in_ems in bounds:
        width = float(amount) * (_EM if in_ems else 1)
        holds = holds and (width <= _SCREEN_WIDTH if side in ("min", ">") else width >= _SCREEN_WIDTH)
    return holds != query.startswith("not ")


def _rules(selector: str, block: str) -> Iterator[_Rule]:
    """With no selector, those of a `style` attribute."""
    generated = _generated(selector)
    bare = _ARGUMENTS.sub("", selector)
    weight = bare.count("#"), bare.count(".") + bare.count(":") + selector.count("["), len(_types(bare))
    for name, stated, important in _declarations(block):
        name, value = name.lower(), stated.strip()
        rank = (bool(important), not selector, *weight)
        if generated and (name == "content" or (name, value) == ("display", "none")):
            yield _Rule(rank, generated[1], generated[2], value)
        elif not generated and name not in ("content", "before", "after"):
            yield _Rule(
                rank, selector, name, value.partition(",")[0].strip("\"' ") if name == "font-family" else value.lower()
            )
