from pdfs import ROWS

from tablesift.meaning.sections import Outline


def path_after(*lines):
    outline = Outline()
    list(outline.read("\n".join(lines)))
    return outline.path


def test_headings_nest_and_a_sibling_closes_what_was_open():
    lines = ["第十节 财务报告", "一、审计报告", "二、财务报表", "1、合并资产负债表", "（1）说明", "2、母公司资产负债表"]
    assert path_after(*lines) == ("第十节 财务报告", "二、财务报表", "2、母公司资产负债表")
    assert path_after("PART II", "Item 8. Financial Statements", "Note 1 – Summary", "Note 2 – Revenue")[1:] == (
        "Item 8. Financial Statements",
        "Note 2 – Revenue",
    )


def test_numbered_rows_contents_entries_and_sentences_are_no_headings():
    rows = [
        "一、营业总收入 1,200.00 900.00",
        "二、营业总成本 800.00 700.00",
        "三、营业利润（亏损以",
        "号填列） 400.00 200.00",
    ]
    noise = ["第二节 公司简介.......5", "（1）本期没有变化。"]
    assert path_after("一、审计报告", "二、财务报表", "1、合并利润表", *rows, *noise) == (
        "二、财务报表",
        "1、合并利润表",
    )


def test_a_heading_repeated_on_the_next_page_changes_nothing():
    assert path_after("一、附注", "1、货币资金", "（1）分类", "一、附注(续)") == (
        "一、附注",
        "1、货币资金",
        "（1）分类",
    )


def test_rows_in_plainer_type_do_not_replace_the_headings_over_them(pdf):
    pdf.lines(60, 80, ["第十节 财务报告", "一、附注", "1、固定资产"], pitch=22, size=13)
    pdf.grid(140, [ROWS[0], ["一、账面原值", "", ""], ["二、累计折旧", "", ""], *ROWS[1:]])
    pdf.text(60, 290, "2、在建工程", size=13)
    pdf.grid(300, ROWS)
    assert [table.section[1:] for table in pdf.tables()] == [("一、附注", "1、固定资产"), ("一、附注", "2、在建工程")]
