"""Whether a region of aligned text is a table."""

from tablesift.language.kinds import is_period
from tablesift.readers.paged.detect.charts import is_chart
from tablesift.readers.paged.detect.running_text import is_running_text
from tablesift.readers.paged.geometry.fragment import Fragment
from tablesift.readers.paged.geometry.page import Page
from tablesift.readers.paged.geometry.phrases import is_amount
from tablesift.readers.paged.structure.aligned import Region, aligned_fragment

# Counts.
_FULL_ROWS = 4


def plausible_fragment(page: Page, region: Region) -> Fragment | None:
    """The region's table, marked weak where there is too little of it; None where it is something else."""
    fragment = aligned_fragment(page, region)
    if fragment is None:
        return None
    framed = region.frame is not None
    verdict = is_running_text(fragment, framed)
    if verdict.answer or (verdict := is_chart(page, fragment)).answer:
        page.reject(fragment.box, verdict.reason)
        return None
    fragment.weak = _is_slight(fragment, framed)
    return fragment


def _is_slight(fragment: Fragment, framed: bool) -> bool:
    """Whether an aligned fragment has too few rows to be told from text that happens to line up."""
    counts, figures = [0] * fragment.n_rows, [0] * fragment.n_rows
    for cell in fragment.cells:
        for row in range(cell.row, min(cell.row + cell.rowspan, fragment.n_rows)):
            counts[row] += 1
        figures[cell.row] += cell.col > 0 and is_amount(cell.text)
    split, numeric = sum(count > 1 for count in counts), sum(count > 0 for count in figures)
    if framed:
        return split < 2 and not (numeric and fragment.n_rows > 1)
    if fragment.header_rows and numeric:
        if sum(count > 2 for count in counts) >= _FULL_ROWS:
            return False  # a table of words, which a lone figure or cross does not weaken
        titles = max(counts[: fragment.header_rows])
        return numeric < 2 and (max(figures) < 2 or titles < 2) and not is_period(fragment.cells[0].text)
    if numeric > 1:
        return numeric < 3 and max(figures) < 2
    is_underlined = sum(fragment.ys[0] < ruling.at < fragment.ys[1] for ruling in fragment.rulings) == fragment.n_cols
    return split < (3 if fragment.n_cols > 2 or is_underlined else 4)
