"""What a grid means, whatever format held it: header levels, numbers, captions and units."""

from tablesift.model import Draft, Reading, Table


def interpret(reading: Reading, file: str) -> tuple[Table, ...]:
    return tuple(_interpret(draft, file) for draft in reading.drafts)


def _interpret(draft: Draft, file: str) -> Table:
    return Table(
        file=file,
        id=draft.id,
        pages=draft.pages,
        sheet=draft.sheet,
        range=draft.range,
        kind=draft.kind,
        caption=draft.caption,
        section=draft.section,
        lines_above=draft.lines_above,
        confidence=draft.confidence,
        incomplete=draft.incomplete,
        n_rows=draft.n_rows,
        n_cols=draft.n_cols,
        header_rows=draft.header_rows or 0,
        cells=tuple(draft.cells),
    )
