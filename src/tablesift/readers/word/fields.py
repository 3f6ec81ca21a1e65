"""The fields that store no text, because Word draws it from their settings: check boxes, lists, symbols, equations."""

import re
import sys

from lxml import etree
from msgspec import Struct

from tablesift.readers.decoding import UNDECODED
from tablesift.readers.package import Element
from tablesift.readers.symbol_fonts import as_drawn
from tablesift.readers.word.equations import field_equation_text
from tablesift.readers.word.styles import OFF

_symbol = re.compile(r"\s*SYMBOL\s+(0x[0-9a-f]{1,4}|[0-9]{1,5})\b", re.IGNORECASE).match
_font = re.compile(r'\\f\s*"([^"]*)"', re.IGNORECASE).search
_equation = re.compile(r"\s*EQ\b(.{1,500})", re.IGNORECASE | re.DOTALL).fullmatch
_button = re.compile(r"\s*MACROBUTTON\s+\S+\s(.*)", re.IGNORECASE | re.DOTALL).fullmatch


class _Field(Struct):
    start: Element
    instruction: list[str] = []
    has_result: bool = False


def write_out_fields(body: Element, w: str) -> None:
    """Puts what each such field shows in a `t`."""
    for simple in list(body.iter(f"{w}fldSimple")):
        if simple.find(f".//{w}t") is None:
            etree.SubElement(simple, f"{w}t").text = instructed_text(simple.get(f"{w}instr", ""))
    if next(body.iter(f"{w}fldChar"), None) is None:
        return
    open_fields: list[_Field] = []
    for element in list(body.iter(f"{w}fldChar", f"{w}instrText", f"{w}t")):
        kind = element.get(f"{w}fldCharType")
        if kind == "begin":
            open_fields.append(_Field(element))
        elif not open_fields:
            continue
        elif kind == "end":
            field = open_fields.pop()
            if not field.has_result:
                element.tag = f"{w}t"
                element.text = _form_text(field.start, w) or instructed_text("".join(field.instruction))
        elif element.tag == f"{w}instrText":
            open_fields[-1].instruction.append(element.text or "")
        elif (element.text or "").strip():
            open_fields[-1].has_result = True


def _form_text(start: Element, w: str) -> str:
    if (box := start.find(f"{w}ffData/{w}checkBox")) is not None:
        states = (state.get(f"{w}val") for name in ("checked", "default") for state in box.iter(w + name))
        return check_box(next(states, "0") not in OFF)
    if (menu := start.find(f"{w}ffData/{w}ddList")) is not None:
        entries = {str(index): entry.get(f"{w}val", "") for index, entry in enumerate(menu.iter(f"{w}listEntry"))}
        choices = (choice.get(f"{w}val") for name in ("result", "default") for choice in menu.iter(w + name))
        return str(entries.get(next(choices, "0"), ""))
    return ""


def check_box(is_checked: bool) -> str:
    return "☒" if is_checked else "☐"


def instructed_text(instruction: str) -> str:
    """What a field shows by its instruction alone; nothing, for most."""
    if symbol := _symbol(instruction):
        font = _font(instruction)
        return symbol_text(int(symbol[1], 16 if "x" in symbol[1].lower() else 10), font and font[1])
    if equation := _equation(instruction):
        return field_equation_text(equation[1])
    return button[1] if (button := _button(instruction)) else ""


def symbol_text(code: int, font: str | None) -> str:
    """U+FFFD for a sign of a font that is not known here."""
    text = as_drawn(chr(code), font) if code <= sys.maxunicode else ""
    return text if text and (text.isprintable() or text.isspace()) and text >= " " else UNDECODED
