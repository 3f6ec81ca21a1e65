"""A recognised table held against its own sums and the form of its columns, with a closer look where they disagree."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from tablesift.core.model import Cell, Draft
from tablesift.meaning.headers import count_header_rows
from tablesift.meaning.numbers import Notation, parse_number
from tablesift.meaning.sums import Failure, Place, Sums, find_sums
from tablesift.readers.paged.geometry.page import Floats, overlapping
from tablesift.readers.paged.sources.raster.scan import ILLEGIBLE, Patch, Scan
from tablesift.readers.paged.sources.raster.scans import Scans

_SURE_FIGURE = 0.8
_BEYOND_DOUBT = 0.98
_SURE_WORDS = 0.3
_FEWEST_FIGURES = 2
_USUAL_SHARE = 0.7
_FAR_LARGER = 3
_MOST_ROUNDS = 3
_MOST_SUSPECTS = 40
_is_like_digits = re.compile("[sSoOlI|BzZОоЗзб]{1,2}").fullmatch


class _Source(NamedTuple):
    """Where a cell's text was recognised."""

    page: int
    scan: Scan
    at: int

    @property
    def patch(self) -> Patch:
        return self.scan.patches[self.at]

    @property
    def is_sealed(self) -> bool:
        return bool(overlapping(self.scan.seals, self.patch.box))


def check(draft: Draft, scans: Scans, recognised: set[int], notation: Notation) -> Draft:
    """Gives each cell that OCR read its confidence, and its doubt if it has one. `recognised` are page numbers."""
    if recognised.isdisjoint(draft.pages):
        return draft
    return _Check(draft, scans, recognised, notation).run()


class _Check:
    def __init__(self, draft: Draft, scans: Scans, recognised: set[int], notation: Notation) -> None:
        self._draft, self._scans, self._notation = draft, scans, notation
        self._cells = {(cell.row, cell.col): cell for cell in draft.cells}
        self._sources: dict[Place, list[_Source]] = {}
        for page in recognised.intersection(draft.pages):
            sources = [_Source(page, scan, at) for scan in scans.known(page - 1) for at in range(len(scan.patches))]
            sources = [source for source in sources if source.patch.words]
            left, top, right, bottom = _displayed(sources).T
            x, y = (left + right) / 2, (top + bottom) / 2
            for place, cell in self._cells.items():
                if cell.page == page and (box := cell.bbox):
                    # A patch may run through several cells of its line, which is upright on a page fed sideways.
                    across = (np.minimum(right, box[2]) - np.maximum(left, box[0])) / (bottom - top)
                    down = (np.minimum(bottom, box[3]) - np.maximum(top, box[1])) / (right - left)
                    inside = ((x > box[0]) & (x < box[2]) | (across > 1)) & ((y > box[1]) & (y < box[3]) | (down > 1))
                    if inside.any():
                        self._sources[place] = [sources[at] for at in np.flatnonzero(inside)]
        self._doubts: dict[Place, str] = {}
        self._repaired: set[Place] = set()

    def run(self) -> Draft:
        if not self._sources:
            return self._draft
        self._header_rows = count_header_rows(self._draft)
        self._count_in_chinese()
        self._check_forms()
        sums = self._check_sums()
        proved = {
            place
            for found in sums.sums
            for at in found.holds
            if at not in found.rounded
            for place, _ in found.terms(at)
        }
        for place, sources in self._sources.items():
            cell = self._cells[place]
            confidence = _confidence(cell, sources)
            doubt = None if place in proved and cell.text else self._doubts.get(place) or self._doubt(place, confidence)
            self._cells[place] = replace(cell, confidence=confidence, doubt=cell.doubt or doubt)
        self._draft.cells, self._draft.ocr = list(self._cells.values()), True
        return self._draft

    def _doubt(self, place: Place, confidence: float) -> str | None:
        text = self._cells[place].text
        if ILLEGIBLE in text:
            return "OCR could not read what is printed here"
        if (value := self._value(text)) is None:
            return "OCR is unsure of this text" if text and confidence < _SURE_WORDS else None
        others = [rival for rival in self._rivals(place) if self._value(rival) not in (None, value)]
        if others and place not in self._repaired:
            return f"OCR also read it as {others[0]}"
        if any(source.is_sealed for source in self._sources[place]) and place[0] >= self._header_rows:
            return "read by OCR from under a seal"
        return "OCR is unsure of this figure" if confidence < _SURE_FIGURE else None

    def _value(self, text: str) -> float | None:
        number = parse_number(text, self._notation)
        return float(number.value) if number else None

    def _rivals(self, place: Place) -> Iterator[str]:
        """The cell's text with a patch of it read otherwise."""
        text = self._cells[place].text
        for source in self._sources.get(place, ()):
            own = source.patch.text
            if own in text and (own or not text):
                yield from (text.replace(own, rival, 1) for rival in source.patch.rivals)

    def _study(self, places: list[Place]) -> None:
        for source in sorted((s for place in places for s in self._sources.get(place, ())), key=lambda s: s.page):
            self._scans.study(source.page - 1, source.scan, [source.at])

    def _repair(self, place: Place, fits: Callable[[str], bool]) -> bool:
        """Takes another reading that fits, if a look at the picture gave one."""
        if text := next(filter(fits, self._rivals(place)), None):
            self._cells[place] = replace(self._cells[place], text=text)
        return bool(text)

    def _count_in_chinese(self) -> None:
        """Alone, 一 cannot be told from a dash, but it can when 二 comes next in its column."""
        above: dict[int, Cell] = {}
        for cell in list(self._cells.values()):
            if cell.text == "二" and (first := above.get(cell.col)) and first.text == "—":
                self._cells[first.row, first.col] = replace(first, text="一")
            above[cell.col] = cell if cell.text else above.get(cell.col, cell)

    def _check_forms(self) -> None:
        """A cell among figures that is no number, or has other decimals than nearly all of them."""
        columns: dict[int, list[Place]] = defaultdict(list)
        for place, cell in self._cells.items():
            if cell.row >= self._header_rows and place in self._sources and _may_be_figure(cell.text):
                columns[cell.col].append(place)
        for places in columns.values():
            forms = {place: self._decimals(self._cells[place].text) for place in places}
            figures = Counter(form for form in forms.values() if form is not None)
            if figures.total() < max(_FEWEST_FIGURES, len(places) / 2):
                continue
            usual, count = figures.most_common(1)[0]
            is_uniform = count >= max(_USUAL_SHARE * figures.total(), _FEWEST_FIGURES + 1)
            self._check_points(forms)
            for place, form in forms.items():
                text = self._cells[place].text
                is_broken = (
                    form is None
                    and sum(map(str.isdigit, text)) > len(text) / 2
                    and not _is_date(text)
                    and text[0] not in "±<>≤≥~≈"
                )
                if _is_like_digits(text) and form is None:
                    self._study([place])
                    self._repair(place, lambda text: self._decimals(text) is not None)
                elif is_broken or (is_uniform and form not in (None, usual) and "%" not in text):
                    self._mend_form(place, usual if is_uniform else None, is_broken)

    def _check_points(self, forms: dict[Place, int | None]) -> None:
        """A point is the first thing that a coarse picture loses: 765 among 55.9 and 131.4."""
        sizes = {at: abs(self._value(self._cells[at].text) or 0) for at, form in forms.items() if form is not None}
        others = [size for at, size in sizes.items() if forms[at]]
        for place, size in sizes.items():
            if (
                not forms[place]
                and len(others) >= max(_FEWEST_FIGURES, len(sizes) / 2)
                and size > _FAR_LARGER * max(others)
            ):
                self._doubts[place] = "OCR may have missed a decimal point"

    def _mend_form(self, place: Place, decimals: int | None, is_broken: bool) -> None:
        def fits(text: str) -> bool:
            return (form := self._decimals(text)) is not None and decimals in (None, form)

        cell = self._cells[place]
        is_plain = self._confidence(place) > _BEYOND_DOUBT and not _confuses_marks(cell.text, decimals)
        if is_broken or not is_plain or place in self._doubts:
            self._study([place])
        if self._repair(place, fits):
            self._repaired.update([place] * is_broken)
            self._doubts.pop(place, None)
        elif is_broken and decimals is not None and (text := _repunctuated(cell.text, decimals, self._notation)):
            self._cells[place] = replace(cell, text=text)
        elif is_broken and (re.search(r"[,. ]\d{3}|[^\d.]", cell.text) or self._confidence(place) < _SURE_FIGURE):
            self._doubts[place] = "OCR read no number here, among figures"
        elif not is_broken and _confuses_marks(cell.text, decimals):
            self._doubts[place] = "OCR may have confused a comma and a point"

    def _decimals(self, text: str) -> int | None:
        number = parse_number(text, self._notation)
        return len(number.value.partition(".")[2]) if number else None

    def _check_sums(self) -> Sums:
        sums, failures = self._failures()
        for _ in range(_MOST_ROUNDS):
            if not sum(self._mend_sum(failure.suspects) for failure in failures):
                break
            sums, failures = self._failures()
        for failure in failures:
            for place in self._to_blame(failure):
                self._doubts.setdefault(place, "read by OCR, and a sum that it is part of does not hold")
        return sums

    def _to_blame(self, failure: Failure) -> list[Place]:
        """The cells that were hard to read, or else those that one wrong digit would explain, or else any."""
        suspects = [place for place in failure.suspects if place in self._sources]
        shaky = [at for at in suspects if self._doubts.get(at) or self._doubt(at, self._confidence(at))]
        near = [at for at in suspects if _is_one_digit_off(self._value(self._cells[at].text), failure.suspects[at])]
        return shaky + near or suspects

    def _holds_codes(self, col: int, sums: Sums) -> bool:
        """Bare digits of about one length, such as the line codes of a form, that seldom add up."""
        body = [cell.text for cell in self._cells.values() if cell.col == col and cell.row >= self._header_rows]
        lengths = {len(text) for text in body if text}
        proved = sum(place[1] == col for place in sums.proved)
        return "".join(body).isdigit() and (not proved or (len(lengths) < 3 and proved < len(body) / 3))

    def _failures(self) -> tuple[Sums, list[Failure]]:
        sums = find_sums(self._cells.values(), self._header_rows, notation=self._notation, thorough=True)
        return sums, [one for one in sums.failures if not all(self._holds_codes(col, sums) for _, col in one.suspects)]

    def _confidence(self, place: Place) -> float:
        return _confidence(self._cells[place], self._sources[place])

    def _mend_sum(self, suspects: dict[Place, float]) -> bool:
        """The least sure suspect is looked at first, and the search ends at the first look that mends the sum."""
        for place in sorted(filter(self._sources.__contains__, suspects), key=self._confidence)[:_MOST_SUSPECTS]:
            self._study([place])
            if self._repair(place, partial(self._equals, suspects[place])):
                self._repaired.add(place)
                return True
        return False

    def _equals(self, wanted: float, text: str) -> bool:
        return (value := self._value(text)) is not None and abs(value - wanted) < 1e-4 + 1e-14 * abs(wanted)


def _displayed(sources: list[_Source]) -> Floats:
    boxes = np.array([source.scan.view.displayed(source.patch.box) for source in sources]).reshape(-1, 4)
    boxes[:, 2:] += 0.1  # a hairline may round to no width
    return boxes


def _confidence(cell: Cell, sources: list[_Source]) -> float:
    words = [word for source in sources for word in source.patch.words or ()]
    return min([word.confidence for word in [word for word in words if word.text in cell.text] or words], default=0.0)


def _is_one_digit_off(printed: float | None, wanted: float) -> bool:
    read, right = (f"{abs(value or 0):.2f}" for value in (printed, wanted))
    return len(read) == len(right) and sum(a != b for a, b in zip(read, right, strict=True)) <= 1


def _may_be_figure(text: str) -> bool:
    return any(map(str.isdigit, text)) or bool(_is_like_digits(text))


def _is_date(text: str) -> bool:
    return bool(re.search(r"\d[-/–年月]\d|\d\d\.\d\d\.\d{4}", text))


def _repunctuated(text: str, decimals: int, notation: Notation) -> str | None:
    """A comma and a point differ by a pixel or two, but where they stand between the digits tells which is which."""
    fraction = rf"[.,](\d{{{decimals}}})" if decimals else "()"
    found = re.fullmatch(rf"([-(]?\d{{1,3}}(?:[.,]\d{{3}})+){fraction}(\)?)", text.replace(" ", ""))
    if not found or decimals == 3:
        return None
    whole = re.sub("[.,]", notation.separator, found[1])
    return f"{whole}{notation.mark if decimals else ''}{found[2]}{found[3]}"


def _confuses_marks(text: str, decimals: int | None) -> bool:
    """1.234 among whole numbers, or 1,234 among those with three decimals."""
    return decimals in (0, 3) and bool(re.fullmatch(r"[-(]?[1-9]\d{0,2}(?:[.,]\d{3})+\)?", text))
