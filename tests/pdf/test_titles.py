import pytest
from pdfs import HEADER, PROSE, ROWS, XS, numbered_rows

import tablesift


def test_the_lines_of_a_contents_page_are_no_title_lines(pdf):
    for i, entry in enumerate(["第一节 重要提示 2", "第二节 公司简介 7", "第三节 公司治理 82", "第四节 财务报告 89"]):
        pdf.text(60, 690 + 20 * i, entry)
    pdf.turn_page()
    pdf.text(280, 90, "释义")
    pdf.grid(100, ROWS)
    pdf.turn_page()
    assert pdf.table().lines_above == ("释义",)
    assert tablesift.read(pdf.path, caption="公司治理") == []


def test_a_page_that_ends_early_gives_no_lines_to_a_table_with_a_title(pdf):
    pdf.lines(60, 100, [PROSE, "Auditors of the company"])
    pdf.turn_page()
    pdf.text(60, 90, "Balances")
    pdf.grid(100, ROWS)
    pdf.turn_page()
    assert pdf.table().lines_above == ("Balances",)


def test_a_title_in_larger_type_under_the_top_ruling_is_the_caption(pdf):
    pdf.line(XS[0], 78, XS[-1], 78)
    pdf.text(64, 94, "Consolidated Balance Sheet", size=13)
    pdf.three_line(100, [HEADER, *numbered_rows(5)])
    table = pdf.table()
    assert (table.caption, table.to_rows()[0]) == ("Consolidated Balance Sheet", HEADER)


@pytest.mark.parametrize("count", [5, 14])
def test_a_caption_of_many_lines_above_its_table(pdf, count):
    lines = [f"Table 2. {PROSE[:79]}", *[PROSE] * (count - 2), "and nothing else."]
    pdf.lines(60, 100, lines, pitch=12)
    pdf.three_line(100 + 12 * count, [HEADER, *numbered_rows(4)])
    assert pdf.table().caption == " ".join(lines)
    assert len(tablesift.read(pdf.path, caption="^Table 2.* nothing else")) == 1


@pytest.mark.parametrize("style", ["grid", "three_line"])
@pytest.mark.parametrize(("left", "xs"), [(50, (190, 340, 440, 540)), (420, (50, 200, 300, 400))])
def test_a_caption_in_the_margin_beside_its_table(pdf, style, left, xs):
    lines, rows = ["Table 4 Balances at the", "end of the year, by", "account"], [HEADER, *numbered_rows(5)]
    pdf.lines(left, 108, lines, pitch=11, size=9)
    getattr(pdf, style)(100, rows, xs)
    table = pdf.table()
    assert (table.caption, table.to_rows()) == (" ".join(lines), rows)
    assert tablesift.read(pdf.path, caption="^Table 4 .* by account")[0].id == table.id


def test_a_statement_keeps_its_title_over_a_numbered_first_section(pdf):
    pdf.lines(60, 100, ["现金流量表", "2016年度", "一、经营活动产生的现金流量"], pitch=40)
    pdf.grid(190, ROWS)
    assert pdf.table().caption == "现金流量表"
