"""What the property tests share."""

from hypothesis import HealthCheck, settings


def quick(examples):
    """Settings that give the same examples on every run, time nothing and save nothing.

    The examples of a test share its `tmp_path`: each writes its file anew.
    """
    unchecked = (HealthCheck.too_slow, HealthCheck.function_scoped_fixture)
    return settings(
        max_examples=examples, derandomize=True, deadline=None, database=None, suppress_health_check=unchecked
    )


def assert_sound(table):
    """Its cells are in order, inside the grid, and do not overlap."""
    slots = [(c.row + i, c.col + j) for c in table.cells for i in range(c.rowspan) for j in range(c.colspan)]
    assert len(set(slots)) == len(slots) >= len(table.cells)
    assert all(0 <= row < table.n_rows and 0 <= col < table.n_cols for row, col in slots)
    assert list(table.cells) == sorted(table.cells, key=lambda cell: (cell.row, cell.col))
