"""What each page gives with no knowledge of the others: its text, its numbered lines and, if wanted, its layout."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec import Struct

from tablesift.core.errors import Status, UnreadableError
from tablesift.meaning.sections import Numbered
from tablesift.readers.paged.detect.layout import lay_out
from tablesift.readers.paged.geometry.fragment import Layout
from tablesift.readers.paged.geometry.page import Page
from tablesift.readers.paged.sources.source import PAGE_FAILURES, PageSource

BATCH = 16
"""Pages that are loaded and then laid out together, which keeps each stage's code in the processor's cache."""


class PageSummary(Struct):
    text: str = ""
    numbered: list[Numbered] = []
    layout: Layout | None = None
    refusal: UnreadableError | None = None
    """Why the page cannot be read."""
    whole_text: str | None = None
    is_recognised: bool = False


Summaries = dict[int, PageSummary]


def summarise(source: PageSource, indexes: Iterable[int], needs_layout: Callable[[int, str], bool]) -> Summaries:
    """`needs_layout` is asked with each page's index and text."""
    summaries: Summaries = {}
    loaded: dict[int, list[Page]] = {}
    for index in indexes:
        try:
            page = source.read(index, partial(needs_layout, index))
        except PAGE_FAILURES as error:
            summaries[index] = _refused(index, error)
            continue
        summaries[index] = PageSummary(page.text, page.numbered, page.layout, None, page.whole_text, page.is_recognised)
        if page.views:
            loaded[index] = page.views
    for index, views in loaded.items():
        try:
            summaries[index].layout = lay_out(views)
        except PAGE_FAILURES as error:
            summaries[index] = _refused(index, error)
    return summaries


def _refused(index: int, error: Exception) -> PageSummary:
    if isinstance(error, UnreadableError):
        return PageSummary(refusal=error.with_traceback(None))
    # Geometry that defeats the analysis costs its page, which is named, and not the document.
    return PageSummary(refusal=UnreadableError(Status.DAMAGED, f"page {index + 1} cannot be laid out: {error!r}"))
