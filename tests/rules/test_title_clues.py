from pdfs import Pdf

import tablesift
from tablesift.core.model import ReadOptions
from tablesift.readers import read_document
from tablesift.rules import RuleSet, clues_for, make_rule, select

RULES = RuleSet((make_rule(name="r", title="应付票据"),))


def test_a_title_rule_skips_pages_but_none_under_its_heading(tmp_path):
    pdf = Pdf(tmp_path / "a.pdf")
    for lines in (["1、应收票据"], ["2、应付票据"], ["（1）按种类列示"], ["（2）按期限列示"], ["3、存货"], ["4、商誉"]):
        pdf.lines(60, 80, lines)
        pdf.grid(100, [["项目", "本期", "上期"], ["甲", "1.00", "2.00"], ["合计", "1.00", "2.00"]])
        pdf.turn_page()
    path = pdf.save()
    everything, some = (read_document(path, ReadOptions(), clues) for clues in (None, clues_for(RULES)))
    taken = select(everything, RULES).document.tables
    assert [table.pages for table in taken] == [(2,), (3,), (4,)]
    assert select(some, RULES).document.tables == taken
    assert len(some.tables) < len(everything.tables)
    index = tablesift.Index(tmp_path / "a.db")
    index.update(path, jobs=1)
    assert [table.pages for one in index.select(RULES) for table in one.document.tables] == [(2,), (3,), (4,)]


def test_a_title_in_a_section_that_the_rule_bars_is_not_read(tmp_path):
    pdf = Pdf(tmp_path / "a.pdf")
    for heading in ("一、合并报表项目注释", "二、其他事项", "三、母公司报表项目注释", "四、补充资料"):
        pdf.lines(60, 80, [heading, "1、存货" if "注释" in heading else "1、概况"])
        pdf.grid(120, [["项目", "本期", "上期"], ["甲", "1.00", "2.00"], ["合计", "1.00", "2.00"]])
        pdf.turn_page()
    rules = RuleSet((make_rule(name="r", caption="存货", not_section="母公司"),))
    assert [table.pages for table in read_document(pdf.save(), ReadOptions(), clues_for(rules)).tables] == [(1,)]
