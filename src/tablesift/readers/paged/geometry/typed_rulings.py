"""Rulings that are typed: rows of dashes, and box-drawing characters."""

import re
from unicodedata import name

from tablesift.readers.paged.geometry.page import Glyphs, Page, Ruling, Run
from tablesift.readers.paged.geometry.rulings import join_pieces

# In font sizes.
_ARM = 0.8

# Shares and ratios.
_WHOLE_RUN = 0.9
_find_typed = re.compile(r"[─-╬]+|-{8,}|={8,}|_{8,}|—{6,}").finditer
_TELLTALES = ("│", "┃", "║", "──", "━━", "══", "-" * 8, "=" * 8, "_" * 8, "—" * 6)


def draw_typed_rulings(page: Page) -> None:
    """Take them out of the page's text and into its drawing."""
    text = page.glyphs.text
    if not any(typed[0] in text and typed in text for typed in _TELLTALES):
        return
    runs: list[Run] = []
    across, down = [*page.drawing.horizontals], [*page.drawing.verticals]
    for run in page.runs:
        start = run.start
        for found in _find_typed(run.text):
            if not found[0].isascii() or len(found[0]) > _WHOLE_RUN * len(run.text) or found[0][0] != "_":
                runs += _text_between(page.glyphs, run, start, run.start + found.start())
                start = run.start + found.end()
                for at in range(run.start + found.start(), start):
                    _add_arms(page.glyphs, run, at, across, down)
        runs += _text_between(page.glyphs, run, start, run.stop)
    page.runs = runs
    page.drawing.horizontals, page.drawing.verticals = join_pieces(across), join_pieces(down)


def _text_between(glyphs: Glyphs, run: Run, start: int, stop: int) -> list[Run]:
    return [glyphs.part(run, start, stop)] if glyphs.text[start:stop].strip() else []


def _add_arms(glyphs: Glyphs, run: Run, at: int, across: list[Ruling], down: list[Ruling]) -> None:
    """A box-drawing character is named after its arms, such as DOWN AND RIGHT."""
    character = glyphs.text[at]
    arms = name(character) if "─" <= character <= "╬" else "HORIZONTAL"
    left, right = float(glyphs.lefts[at]), float(glyphs.rights[at])
    x, y = (left + right) / 2, run.bottom if character == "_" else run.middle
    reach = _ARM * run.size  # far enough to meet the next line's
    west, east = (any(word in arms for word in (side, "HORIZONTAL")) for side in ("LEFT", " RIGHT"))
    north, south = (any(word in arms for word in (side, "VERTICAL")) for side in (" UP", "DOWN"))
    if west or east:
        across.append(Ruling(y, left if west else x, right if east else x))
    if north or south:
        down.append(Ruling(x, y - reach * north, y + reach * south))
