"""Word's equations, and its older EQ fields, as a line of text: 3/4, 10³, √(a+b)."""

import re

from tablesift.language.cleaning import raised
from tablesift.readers.package import Element

_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_is_term = re.compile(r"[-−]?[\w.,′%]*|\([^()]*\)").fullmatch
_SEPARATORS = {"m": "; ", "eqArr": "; ", "mr": ", "}
_FRACTION = re.compile(r"\\f\s*\(([^(),;]*)[,;]([^()]*)\)", re.IGNORECASE)
_ROOT = re.compile(r"\\r\s*\((?:([^(),;]*)[,;])?([^()]*)\)", re.IGNORECASE)
_OVERLAY = re.compile(r"\\o\s*(?:\\a[lcr]\s*)?\((.)[,;]([^()]*)\)", re.IGNORECASE)
_RUBY = re.compile(r".*\\o\s*\\a\w\s*\(\\s\s*\\up.*\)[,;](.*)\)", re.IGNORECASE)
_SWITCH = re.compile(r"\\[a-z]+ ?[0-9]*", re.IGNORECASE)
_OVERLAID = {("□", "√"): "☑", ("□", "✓"): "☑", ("□", "×"): "☒"} | {
    ("○", str(n + 1)): chr(ord("①") + n) for n in range(20)
}


def equation_text(element: Element) -> str:
    """Of an `m:oMath`, or any part of one."""
    name = element.tag.rpartition("}")[2]
    if name == "t":
        return str(element.text or "")
    if name.endswith("Pr"):
        return ""
    parts = [(child.tag.rpartition("}")[2], equation_text(child)) for child in element]
    named = dict(parts)
    base, below, above = named.get("e", ""), _below(named.get("sub", "")), _above(named.get("sup", ""))
    match name:
        case "f":
            return _fraction(named.get("num", ""), named.get("den", ""))
        case "sSup" | "sSub" | "sSubSup":
            return base + below + above
        case "sPre":
            return below + above + base
        case "limLow" | "limUpp":
            return base + (_below if name == "limLow" else _above)(named.get("lim", ""))
        case "rad":
            return _root(named.get("deg", ""), base)
        case "nary":
            return f"{_setting(element, 'chr', '∫')}{below}{above} {base}"
        case "func":
            return f"{named.get('fName', '')} {base}"
        case "acc" | "bar":
            return base + _setting(element, "chr", "\u0302" if name == "acc" else "\u0305")
        case "d":
            inside = _setting(element, "sepChr", "|").join(text for kind, text in parts if kind == "e")
            return _setting(element, "begChr", "(") + inside + _setting(element, "endChr", ")")
    if name in _SEPARATORS:
        return _SEPARATORS[name].join(text for _, text in parts if text)
    return _in_a_row(parts)


def field_equation_text(instruction: str) -> str:
    """What follows EQ in a field. Chinese Word also writes ticked boxes, circled numbers and readings that way."""
    text = _RUBY.sub(r"\1", instruction.strip())
    text = _OVERLAY.sub(lambda found: _OVERLAID.get((found[1], found[2].strip()), found[1] + found[2]), text)
    text = _ROOT.sub(lambda found: _root(found[1] or "", found[2]), text)
    text = _FRACTION.sub(lambda found: " " + _fraction(found[1].strip(), found[2].strip()), text)
    return _SWITCH.sub("", text).strip()


def _in_a_row(parts: list[tuple[str, str]]) -> str:
    """A fraction stands apart from the digits beside it: 1 3/4."""
    text, last = "", ""
    for kind, part in parts:
        if part:
            is_apart = "f" in (last, kind) and text[-1:].isalnum() and part[0].isalnum()
            text, last = text + " " * is_apart + part, kind
    return text


def _setting(element: Element, name: str, default: str) -> str:
    setting = element.find(f"{element.tag}Pr/{{*}}{name}")
    return default if setting is None else str(next(iter(setting.values()), ""))


def _grouped(text: str) -> str:
    return text if _is_term(text) else f"({text})"


def _fraction(over: str, under: str) -> str:
    return f"{_grouped(over)}/{_grouped(under)}" if over or under else ""


def _root(degree: str, base: str) -> str:
    return f"{raised(degree)}√{_grouped(base)}"


def _above(text: str) -> str:
    return text and (mark if (mark := raised(text)) != text else f"^{_grouped(text)}")


def _below(text: str) -> str:
    return text and (text.translate(_LOWERED) if text.isdigit() else f"_{_grouped(text)}")
