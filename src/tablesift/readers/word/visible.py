"""Reduces a .docx body to what Word shows with its changes accepted, with all its text in `t` elements."""

from collections.abc import Iterator

from lxml import etree

from tablesift.language.cleaning import raised
from tablesift.meaning.numbers import has_digit
from tablesift.readers.flow import struck_out
from tablesift.readers.package import Element
from tablesift.readers.symbol_fonts import as_drawn, is_symbol_font
from tablesift.readers.word.equations import equation_text
from tablesift.readers.word.fields import symbol_text, write_out_fields
from tablesift.readers.word.styles import OFF, Styles

_FORMER_SETTINGS = ("pPrChange", "rPrChange", "tcPrChange", "trPrChange")
_UNSEEN = ("del", "moveFrom", "rt", "sdtPr", "sdtEndPr", "tabs")
_WRAPPERS = ("sdt", "sdtContent", "customXml", "ins", "moveTo")
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_OWNERS = {"del": "tr", "moveFrom": "tr", "hidden": "tr", "cellDel": "tc", "vanish": "r"}
"""The marks that take something out of sight, and what they can take."""
_PRIVATE_USE = "\uf000"


def keep_visible(body: Element, w: str, styles: Styles) -> None:
    etree.strip_elements(body, "{*}Fallback", *(w + tag for tag in _FORMER_SETTINGS), with_tail=False)
    _apply_styles(body, w, styles)
    _settle_controls(body, w, styles)
    for merge in body.iter(f"{w}cellMerge"):
        merge.tag = f"{w}vMerge"
        merge.set(f"{w}val", "continue" if merge.get(f"{w}vMerge") == "cont" else "restart")
    run_on = _mark_unseen(body, w)
    etree.strip_elements(body, *(w + tag for tag in _UNSEEN), with_tail=False)
    etree.strip_tags(body, *(w + tag for tag in _WRAPPERS))
    _join_paragraphs(run_on, w)
    _spell_out(body, w)
    _lift_out_of_lines(body, w)


def _apply_styles(body: Element, w: str, styles: Styles) -> None:
    """Gives each run those settings of its styles that change its text, unless it has its own."""
    for kind in ("rStyle", "pStyle"):
        for use in list(body.iter(w + kind)):
            if settings := styles.text_settings(use.get(f"{w}val")):
                owner = use.getparent().getparent()
                for run in owner.iter(f"{w}r") if kind == "pStyle" or owner.tag == f"{w}r" else ():
                    if (own := run.find(f"{w}rPr")) is None:
                        run.insert(0, own := etree.Element(f"{w}rPr"))
                    for setting in settings:
                        if own.find(setting.tag) is None:
                            etree.SubElement(own, setting.tag, setting.attrib)


def _settle_controls(body: Element, w: str, styles: Styles) -> None:
    """A content control that was left blank shows a prompt, which is no answer."""
    for mark in list(body.iter(f"{w}showingPlcHdr")):
        if mark.get(f"{w}val") not in OFF:
            for use in mark.getparent().getparent().iterfind(f".//{w}r/{w}rPr/{w}rStyle"):
                if styles.is_for_prompts(use.get(f"{w}val")):
                    use.getparent().getparent().tag = f"{w}del"


def _mark_unseen(body: Element, w: str) -> list[Element]:
    """Renames what is deleted or hidden to `del`. Gives the paragraphs whose ends are deleted."""
    run_on, hidden_ends = [], set()
    for mark in list(body.iter(*(w + tag for tag in _OWNERS))):
        properties, name = mark.getparent(), mark.tag[len(w) :]
        if not properties.tag.endswith("Pr") or mark.get(f"{w}val") in OFF:
            continue
        owner = properties.getparent()
        if owner.tag == f"{w}pPr" and name == "vanish":
            hidden_ends.add(owner.getparent())
        elif owner.tag == f"{w}pPr":
            run_on.append(owner.getparent())
        elif owner.tag.rpartition("}")[2] == _OWNERS[name]:
            owner.tag = f"{w}del"
    for row in {row for paragraph in hidden_ends for row in paragraph.iterancestors(f"{w}tr")}:
        if hidden_ends.issuperset(row.iter(f"{w}p")) and row.find(f".//{w}r/{w}t") is None:
            row.tag = f"{w}del"
    return run_on


def _join_paragraphs(run_on: list[Element], w: str) -> None:
    """The joined paragraph has the settings of the last, whose end is left."""
    for paragraph in reversed(dict.fromkeys(run_on)):
        following = next(paragraph.itersiblings(f"{w}p", f"{w}tbl"), None)
        if following is not None and following.tag == f"{w}p":
            for child in reversed(paragraph):
                if child.tag != f"{w}pPr":
                    following.insert(0, child)
            paragraph.getparent().remove(paragraph)


def _spell_out(body: Element, w: str) -> None:
    for other in list(body.iter(f"{w}sym", "{*}symEx", *(w + tag for tag in _CHARACTERS))):
        space, _, name = other.tag.partition("}")
        code, font = other.get(f"{space}}}char") or "20", other.get(f"{space}}}font")
        other.text, other.tag = _CHARACTERS.get(name) or symbol_text(int(code, 16), font), f"{w}t"
        other.set("spelt", "")
    for fonts in body.iter(f"{w}rFonts"):
        if font := next(filter(is_symbol_font, fonts.values()), None):
            # Letters are drawn in the Western font only; a private code, in whichever has it.
            is_western = font == fonts.get(f"{w}ascii")
            for text in _texts_under(fonts, w):
                if text.get("spelt") is None and (is_western or text.text >= _PRIVATE_USE):
                    text.text = as_drawn(text.text, font)
    write_out_fields(body, w)
    for alignment in body.iter(f"{w}vertAlign"):
        if alignment.get(f"{w}val") == "superscript":
            for text in _texts_under(alignment, w):
                text.text = raised(text.text)
    _strike_out(body, w)
    for equation in list(body.iter("{*}oMath")):
        spelt, before = equation_text(equation), equation.getprevious()
        is_apart = before is not None and "".join(before.itertext())[-1:].isdigit() and spelt[:1].isdigit()
        equation.clear()
        equation.text, equation.tag = " " * is_apart + spelt, f"{w}t"


def _texts_under(setting: Element, w: str) -> Iterator[Element]:
    return (text for text in setting.getparent().itersiblings(f"{w}t") if text.text)


def _strike_out(body: Element, w: str) -> None:
    marks = (mark for mark in body.iter(f"{w}strike", f"{w}dstrike") if mark.get(f"{w}val") not in OFF)
    struck = {text for mark in marks for text in _texts_under(mark, w)}
    for paragraph in {next(text.iterancestors(f"{w}p"), body) for text in struck}:
        texts = list(paragraph.iter(f"{w}t"))
        if any(has_digit(text.text or "") for text in texts if text not in struck):
            for text in struck.intersection(texts):
                text.text = struck_out(text.text)


def _lift_out_of_lines(body: Element, w: str) -> None:
    """Text boxes and embedded objects follow the paragraphs that hold them."""
    for inner in reversed(list(body.iter(f"{w}txbxContent", f"{w}tbl", "{*}OLEObject"))):
        holder = next(inner.iterancestors(f"{w}p", f"{w}tc", f"{w}txbxContent"), None)
        if holder is not None and holder.tag == f"{w}p":
            holder.addnext(inner)
    etree.strip_tags(body, f"{w}txbxContent")
