import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pdfs import HEADER, HEIGHT, PROSE, Pdf, numbered_rows

import tablesift
from tablesift.core.model import Clues, ReadOptions, TitleClue
from tablesift.language.text import fold, join_lines, squeeze
from tablesift.readers import paged as reader
from tablesift.readers import read_document
from tablesift.readers.paged import summarise_pages
from tablesift.readers.paged.assemble import assembly, first_pass, page_cache
from tablesift.readers.paged.assemble.page_filter import PageFilter
from tablesift.readers.paged.sources.pdfium import PdfFile, document
from tests.properties.quick import quick

NAMES = ["货币资金", "应收账款", "固定资产", "员工情况", "研发投入", "长期借款"]


def write_report(path, seed):
    """Headings, prose and tables that flow over the pages, with titles left at their feet."""
    rng, pdf = random.Random(seed), Pdf(path)
    top = 90

    def room_for(height):
        nonlocal top
        if top + height > 770:
            pdf.turn_page()
            top = 76
        top += height
        return top - height

    for number, name in enumerate(NAMES, 1):
        for line in [PROSE] * rng.randint(0, 70) + [f"{number}、{name}", "单位：万元"]:
            pdf.text(60, room_for(16) + 12, line)
        draw = rng.choice([pdf.grid, pdf.rows])
        rows = [
            HEADER,
            [f"{name}期初", "1.00", "2.00"],
            *numbered_rows(rng.randint(2, 70)),
            [f"{name}期末", "3.00", "4.00"],
        ]
        for row in rows:
            draw(room_for(18), [row])
        top += 12
    pdf.turn_page()
    return pdf.save()


def titled(name):
    return Clues(titles=(TitleClue((name,), lambda line: line.endswith(name)),))


@pytest.mark.parametrize("seed", range(6))
def test_skipping_pages_never_changes_a_record(tmp_path, seed):
    path = write_report(tmp_path / "report.pdf", seed)
    everything = read_document(path, ReadOptions()).tables
    assert [table.caption for table in everything] == [f"{n}、{name}" for n, name in enumerate(NAMES, 1)]
    for name, table in zip(NAMES, everything, strict=True):
        for clues in (titled(name), Clues(cell_texts=((f"{name}期初", f"{name}期末"),))):
            found = read_document(path, ReadOptions(), clues).tables
            assert table in found
            assert set(found) < set(everything)


def test_pages_that_cannot_match_get_no_geometry(tmp_path, monkeypatch):
    path, laid_out, lay_out = write_report(tmp_path / "report.pdf", 1), [], first_pass.lay_out
    monkeypatch.setattr(first_pass, "lay_out", lambda views: laid_out.append(views[0].number) or lay_out(views))
    (table,) = read_document(path, ReadOptions(), titled("员工情况")).tables
    assert set(laid_out) <= set(range(table.pages[0] - 1, table.pages[-1] + 2))


@pytest.mark.parametrize("room", [100_000, 600])
def test_a_page_that_a_table_runs_on_to_is_loaded_again_only_for_want_of_room(tmp_path, monkeypatch, room):
    path, loaded, load = write_report(tmp_path / "report.pdf", 1), [], PdfFile._load
    everything = read_document(path, ReadOptions()).tables
    monkeypatch.setattr(document, "_MOST_HELD", room)
    monkeypatch.setattr(PdfFile, "_load", lambda pdf, index: loaded.append(index) or load(pdf, index))
    longest = max(everything, key=lambda table: len(table.pages))
    assert len(longest.pages) > 1
    assert read_document(path, ReadOptions(), titled(longest.caption[2:])).tables == (longest,)
    assert (len(loaded) == len(set(loaded))) is (room > 600)


@pytest.mark.parametrize("seed", range(6))
def test_breaks_that_are_judged_from_text_lose_no_link(tmp_path, monkeypatch, seed):
    path = write_report(tmp_path / "report.pdf", seed)
    tables = read_document(path, ReadOptions()).tables
    monkeypatch.setattr(page_cache.PageCache, "is_laid_out", lambda *_: False)
    assert read_document(path, ReadOptions()).tables == tables


def test_the_pages_around_a_table_between_texts_get_no_geometry(pdf, monkeypatch):
    for name in NAMES[:3]:
        pdf.text(60, 90, f"{NAMES.index(name) + 1}、{name}")
        pdf.grid(100, [HEADER, *numbered_rows(3), ["合计", "3.00", "4.00"]])
        pdf.text(60, 230, f"以上是{name}的全部情况。")
        pdf.turn_page()
    laid_out, lay_out = [], first_pass.lay_out
    monkeypatch.setattr(first_pass, "lay_out", lambda views: laid_out.append(views[0].number) or lay_out(views))
    (table,) = read_document(pdf.save(), ReadOptions(), titled(NAMES[1])).tables
    assert laid_out == list(table.pages) == [2]


def test_tables_that_wait_in_the_spool_come_back_the_same(tmp_path, monkeypatch):
    path = write_report(tmp_path / "report.pdf", 3)
    tables = read_document(path, ReadOptions()).tables
    monkeypatch.setattr(assembly, "_CELLS_IN_MEMORY", len(tables[0].cells))
    assert repr(read_document(path, ReadOptions()).tables) == repr(tables)


def test_a_wanted_text_that_the_page_break_cuts_is_found(pdf):
    pdf.grid(730, [["项目", "本期", "上期"], ["处置固定资产、无形资产和其他长期资产收", "1.00", "2.00"]])
    pdf.turn_page()
    pdf.grid(76, [["回的现金净额", "", ""], ["合计", "1.00", "2.00"]])
    pdf.turn_page()
    (table,) = read_document(pdf.save(), ReadOptions(), Clues(cell_texts=((squeeze("资产收回的现金"),),))).tables
    assert table.pages == (1, 2)


def test_pages_summarised_apart_give_the_same_document(tmp_path, monkeypatch):
    for module in (reader, page_cache):
        monkeypatch.setattr(module, "BATCH", 2)
    path, options = write_report(tmp_path / "report.pdf", 2), ReadOptions()
    whole = read_document(path, options)
    for first in (0, 1):
        summarise_pages(path, options, None, slice(first, None, 2), tmp_path)
    monkeypatch.delattr(first_pass, "lay_out")
    assert read_document(path, options, None, tmp_path) == whole


@pytest.mark.parametrize("number", ["3", "IV", "A.1", "No. 3"])
def test_a_caption_of_many_lines_is_found_by_its_whole_text(pdf, number):
    lines = [
        f"Table {number}: Balances at the end",
        "of the year, by account and",
        "by period, as they were",
        "first reported",
        "here.",
    ]
    pdf.lines(60, pdf.three_line(100, [HEADER, *numbered_rows(3)]) + 16, lines, pitch=12)
    (table,) = pdf.tables(caption="^Table .*: Balances .* reported here")
    assert table.caption == " ".join(lines)


def test_a_title_from_the_page_before_is_followed_past_any_amount_of_text(pdf):
    pdf.text(60, 760, "Balances")
    pdf.canvas.showPage()
    pdf.lines(200, 200, [PROSE[:70]] * 35)
    pdf.canvas.translate(0, HEIGHT)
    pdf.canvas.rotate(90)
    pdf.canvas.translate(-HEIGHT, -HEIGHT)
    pdf.grid(60, [HEADER, *numbered_rows(3)])
    (table,) = pdf.tables()
    assert table.caption == "Balances"
    assert read_document(pdf.path, ReadOptions(), titled("alances")).tables == (table,)


WANTED = [
    "Нематериальные активы",
    "Consolidated Statements of Operations",
    "Long-term debt",
    "合并利润表年度",
    "投资－摊余成本",
]
VARIANTS = {"利": "\uf9dd", "年": "\uf98e", "度": "\ufa01", " ": "\xa0", "C": "Ｃ", "L": "l"}


@st.composite
def printed(draw):
    """A wanted text, and its lines as a page may give them: in other forms, wrapped and hyphenated."""
    wanted = draw(st.sampled_from(WANTED))
    text = "".join(VARIANTS[c] if c in VARIANTS and draw(st.booleans()) else c for c in wanted)
    cuts = sorted(draw(st.sets(st.integers(1, len(text) - 1), max_size=5)))
    lines = [text[start:stop].strip() for start, stop in zip([0, *cuts], [*cuts, None], strict=True)]
    hyphen = "-" if wanted[0] == "Н" else ""
    return wanted, [line + hyphen * draw(st.booleans()) for line in lines[:-1]] + lines[-1:]


@quick(300)
@given(printed(), st.sampled_from(["", " 1,200.00\n"]))
def test_a_page_is_read_if_its_laid_out_text_would_match(case, figures):
    wanted, lines = case
    if squeeze(wanted) in squeeze(join_lines(lines)):
        page = "Notes\n" + (figures or "\n").join(lines)
        assert 1 in PageFilter(Clues(cell_texts=((squeeze(wanted),),))).seeds([PROSE, page])
        clue = TitleClue((squeeze(wanted),), lambda line: squeeze(fold(line)) == squeeze(wanted))
        assert 1 in PageFilter(Clues(titles=(clue,))).seeds([PROSE, "\n".join(["Notes", *lines, "2021"])])


def test_a_wanted_text_that_the_end_of_a_column_cuts_is_found(pdf):
    rows = [["项目", "本期", "上期"], *numbered_rows(3), ["处置长期资产收回", "1.00", "2.00"]]
    pdf.lines(50, 80, [PROSE[:52]] * 41)
    pdf.lines(310, 200, [PROSE[:52]] * 41)
    pdf.grid(670, rows, (50, 140, 215, 285))
    pdf.grid(80, [["的现金净额", "", ""], *numbered_rows(3, 4)], (310, 400, 475, 545))
    assert pdf.table().to_rows() == tablesift.read(pdf.path, contains="收回的现金")[0].to_rows()


def test_a_title_whose_parts_are_drawn_apart_is_found(pdf):
    pdf.text(60, 90, "Consolidated")
    pdf.grid(100, [HEADER, *numbered_rows(3)])
    pdf.text(121, 90, "Balances")
    assert len(pdf.tables(caption="^Consolidated Balances$")) == 1
