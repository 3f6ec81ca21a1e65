import pytest
from office import SALES, docx, paragraph, rtf, word_cell, word_table

import tablesift


@pytest.fixture
def read(tmp_path):
    return lambda *body, **parts: tablesift.read(docx(tmp_path / "a.docx", *body, **parts))


def places(table):
    return [(cell.row, cell.col, cell.rowspan, cell.colspan, cell.text) for cell in table.cells]


def test_merges_and_skipped_grid_columns(read):
    rows = [
        [word_cell("a", '<w:vMerge w:val="restart"/>'), word_cell("b", '<w:gridSpan w:val="2"/>')],
        [word_cell("", "<w:vMerge/>"), word_cell("c", '<w:hMerge w:val="restart"/>'), word_cell("", "<w:hMerge/>")],
        ['<w:trPr><w:gridBefore w:val="1"/></w:trPr>', "d", "e"],
    ]
    (table,) = read(word_table(rows))
    assert places(table) == [
        (0, 0, 2, 1, "a"),
        (0, 1, 1, 2, "b"),
        (1, 1, 1, 2, "c"),
        (2, 1, 1, 1, "d"),
        (2, 2, 1, 1, "e"),
    ]


def test_rows_whose_borders_lie_slightly_apart_share_their_columns(read):
    widths = [(1, 3, 3), (2, 3, 2), (3, 3, 1)]
    rows = [
        [word_cell(text, f'<w:gridSpan w:val="{width}"/>') for text, width in zip(*pair, strict=True)]
        for pair in zip(SALES, widths, strict=True)
    ]
    (table,) = read(word_table(rows))
    assert table.to_rows() == SALES
    assert table.columns == (("项目",), ("2024年",), ("2023年",))


def test_one_shifted_border_is_kept(read):
    wide = '<w:gridSpan w:val="2"/>'
    (table,) = read(word_table([[word_cell("a", wide), "b"], ["c", word_cell("d", wide)]]))
    assert table.to_rows() == [["a", "", "b"], ["c", "d", ""]]


def test_only_the_accepted_and_visible_text_counts(read):
    runs = (
        "<w:p><w:del><w:r><w:delText>9</w:delText></w:r></w:del><w:ins><w:r><w:t>12</w:t></w:r></w:ins>"
        "<w:r><w:rPr><w:vanish/></w:rPr><w:t>7</w:t></w:r><w:r><w:instrText>SEQ</w:instrText></w:r>"
        '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>1</w:t></w:r></w:p>'
    )
    control = f"<w:sdt><w:sdtPr/><w:sdtContent>{word_cell('x')}</w:sdtContent></w:sdt>"
    (table,) = read(
        word_table([["Name", "Count"], ["<w:trPr><w:del/></w:trPr>", "gone", "0"], [control, word_cell(runs)]])
    )
    assert table.to_rows() == [["Name", "Count"], ["x", "12¹"]]
    assert table.cells[-1].value == "12"


def test_two_numbers_in_one_cell_stay_apart(read):
    (table,) = read(word_table([["a", word_cell(paragraph("12") + paragraph("3.5"))]]))
    assert table.to_rows() == [["a", "12 3.5"]]


def test_nested_tables_and_text_boxes_are_found_once(read):
    box = f"<w:txbxContent>{word_table([['in', 'box']])}</w:txbxContent>"
    drawing = f"<w:p><w:r><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></w:r></w:p>"
    tables = read(word_table([["outer", word_cell(paragraph("表1 内表") + word_table(SALES))]]), drawing)
    assert [(table.id, table.cells[0].text) for table in tables] == [("t1", "outer"), ("t2", "项目"), ("t3", "in")]
    assert tables[1].caption == "表1 内表"


def test_headings_and_cells_get_the_numbers_that_word_counts(read):
    def definition(name, style, template):
        level = (
            f'<w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{template}"/></w:lvl>'
        )
        link = f'<w:num w:numId="{name}"><w:abstractNumId w:val="{name}"/></w:num>'
        return f'<w:abstractNum w:abstractNumId="{name}">{level}</w:abstractNum>{link}'

    heading, counted = '<w:pStyle w:val="1"/>', word_cell(paragraph("", '<w:numPr><w:numId w:val="6"/></w:numPr>'))
    (table,) = read(
        paragraph("概况", heading),
        paragraph("业绩", heading),
        paragraph("（一）收入"),
        word_table([["序号", "名称"], [counted, "甲"], [counted, "乙"]]),
        styles='<w:style w:styleId="1"><w:name w:val="heading 1"/>'
        '<w:pPr><w:numPr><w:numId w:val="5"/></w:numPr></w:pPr></w:style>',
        numbering=definition(5, "chineseCounting", "%1、") + definition(6, "decimal", "%1"),
    )
    assert (table.section, table.caption) == (("二、 业绩", "（一）收入"), "（一）收入")
    assert [row[0] for row in table.to_rows()] == ["序号", "1", "2"]


@pytest.mark.parametrize(
    ("title", "mark", "count"),
    [
        ("表1 业绩", "续表", 1),
        ("表1 业绩", "表1 业绩（续）", 1),
        ("Таблица 1 – Итоги", "Продолжение таблицы 1", 1),
        ("Table 1. Results", "Table 1 (continued)", 1),
        ("Table 12. Results", "Table 1 (continued)", 2),
        ("表1 业绩", "表2 成本", 2),
    ],
)
def test_a_table_split_by_its_author_is_joined(read, title, mark, count):
    tables = read(paragraph(title), word_table(SALES), paragraph(mark), word_table([SALES[0], ["税费", "1", "2"]]))
    assert [table.n_rows for table in tables] == ([4] if count == 1 else [3, 2])


def test_parts_stay_apart_without_stitching_or_under_a_new_year(tmp_path, read):
    parts = [paragraph("表1 业绩"), word_table(SALES), paragraph("续表"), word_table(SALES)]
    assert len(tablesift.read(docx(tmp_path / "b.docx", *parts), stitch=False)) == 2
    assert len(read(*parts[:3], paragraph("2014年"), parts[3])) == 2


def test_a_numbered_note_opens_no_section(read):
    table = word_table(SALES)
    tables = read(paragraph("1. Output"), table, paragraph("1) Estimate."), table, paragraph("1) Exports"), table)
    assert tables[0].notes == ("1) Estimate.",)
    assert [table.section for table in tables] == [("1. Output",), ("1. Output",), ("1. Output", "1) Exports")]


def test_captions_below(read):
    tables = read(word_table(SALES), paragraph("Table 1: First"), word_table(SALES), paragraph("Table 2: Second"))
    assert [table.caption for table in tables] == ["Table 1: First", "Table 2: Second"]


def test_a_caption_typed_into_the_first_row(read):
    wide = '<w:gridSpan w:val="3"/>'
    (table,) = read(word_table([[word_cell("表3 业绩", wide)], [word_cell("单位：千元", wide)], *SALES]))
    assert (table.caption, table.scale, table.to_rows()) == ("表3 业绩", 1000, SALES)


def test_a_note_mark_in_an_old_format_is_not_a_digit(tmp_path):
    (table,) = tablesift.read(rtf(tmp_path / "a.rtf", [["Год", "Доходы"], ["всего", "27746,73)"]]))
    assert table.cells[-1].text == "27746,7³⁾"
