import pytest

import tablesift
from tablesift.rules import choose_rules


@pytest.mark.parametrize("rules", [None, "cn-annual-report", "rules.xlsx"])
def test_extract_gives_the_same_from_the_documents_and_from_their_index(library, rules):
    folder, index = library
    rules = folder / rules if rules == "rules.xlsx" else rules
    direct, indexed = (tablesift.extract(source, rules, jobs=1) for source in (folder, index.path))
    assert len(direct.tables) >= 16
    assert "damaged" in [outcome.status for outcome in direct.files]
    assert indexed == direct
    if rules:
        assert [table for one in index.select(rules) for table in one.document.tables] == direct.tables


def test_explain_and_panel_give_the_same(library):
    folder, index = library
    direct, indexed = (list(tablesift.explain(source, "cn-annual-report", jobs=1)) for source in (folder, index.path))
    assert indexed == direct
    panel, indexed_panel = (tablesift.build_panel(one, "cn-annual-report", jobs=1) for one in (folder, index.path))
    assert len(list(panel.rows())) > 100
    assert all(list(indexed_panel.rows(sheet)) == list(panel.rows(sheet)) for sheet in panel.sheet_names)


@pytest.mark.parametrize(
    ("condition", "count"), [({"caption": "SALES BY"}, 1), ({"caption": r"^\w{5}$"}, 1), ({"contains": "Ｎorth"}, 3)]
)
def test_unpacking_only_likely_tables_loses_none(library, condition, count):
    rules = choose_rules(None, condition.get("caption"), condition.get("contains"))
    assert sum(len(one.document.tables) for one in library[1].select(rules)) == count


def test_one_table_by_file_and_id(library):
    folder, index = library
    (table,) = tablesift.read(folder / "sales.docx")
    assert index.table(table.file, table.id) == index.table("sales.docx", table.id) == table
    with pytest.raises(tablesift.UsageError, match="no table “t9”"):
        index.table("sales.docx", "t9")
    with pytest.raises(tablesift.UsageError, match="not in the index"):
        index.document("ales.docx")
