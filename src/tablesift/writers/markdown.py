"""Markdown. Its tables have one header row and no merged cells, so header levels are joined."""

import re
from collections import Counter
from collections.abc import Sequence

from tablesift.core.model import Table
from tablesift.core.rules import Selection
from tablesift.core.views.text import facts_of, printable
from tablesift.writers.base import TextWriter

_MARKUP = re.compile(r"[\\`*_\[\]|~#$@]|:(?=//)|(?<=www)\.")
_may_be_markup = re.compile(r"[\\`*_\[\]|~#$@&<>]|://|www\.").search
_LIST_OR_RULE = re.compile(r"^\s*(\d*)(?=[-+=.)])")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


class MarkdownWriter(TextWriter):
    @classmethod
    def encode(cls, selection: Selection) -> bytes:
        blocks = [block for table in selection.document.tables for block in _blocks(table)]
        for hit in selection.pages:
            text = "  \n".join(map(_paragraph, hit.page.text.splitlines()))
            blocks += [f"## {_plain(hit.place(selection.document.file))}", text]
        return "".join(f"{block}\n\n" for block in blocks).encode()


def _blocks(table: Table) -> list[str]:
    titles = [" / ".join(path) for path in table.columns] or [""] * table.n_cols
    votes: Counter[int] = Counter()
    for cell in table.cells:
        if cell.row >= table.header_rows and len(cell.text) > 1:
            votes[cell.col] += -1 if cell.value is None else 1
    lines = [_row(titles), _row(["---:" if votes[col] > 0 else "---" for col in range(table.n_cols)])]
    lines += map(_row, table.to_rows()[table.header_rows :])
    above = [_paragraph(line) for line in (facts_of(table), table.unit) if line]
    return [f"## {_plain(table.caption or table.id)}", *above, "\n".join(lines), *map(_paragraph, table.notes)]


def _row(texts: Sequence[str]) -> str:
    together = " ".join(texts)
    is_plain = together.isprintable() and not _may_be_markup(together)
    return f"| {' | '.join(texts if is_plain else map(_plain, texts))} |"


def _paragraph(text: str) -> str:
    return _LIST_OR_RULE.sub(r"\1\\", _plain(text).strip())


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text)).translate(_ENTITIES)
