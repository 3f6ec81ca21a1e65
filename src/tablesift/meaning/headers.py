"""How many rows of a table are its header, and the path of titles over each column."""

from tablesift.model import Draft


def count_header_rows(draft: Draft) -> int:
    if draft.header_rows is not None:
        return draft.header_rows
    depth = 1
    for cell in draft.cells:
        if cell.row >= depth:
            break
        depth = max(depth, cell.row + cell.rowspan)
    return depth if depth < draft.n_rows else 0


def column_paths(draft: Draft, header_rows: int) -> tuple[tuple[str, ...], ...]:
    """Each column's titles, top level first."""
    paths: list[list[str]] = [[] for _ in range(draft.n_cols)]
    for cell in draft.cells:
        if cell.row >= header_rows:
            break
        if cell.text:
            for path in paths[cell.col : cell.col + cell.colspan]:
                path.append(cell.text)
    return tuple(map(tuple, paths))
