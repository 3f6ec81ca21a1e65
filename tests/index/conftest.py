import shutil

import pytest
from office import docx, html_table, paragraph, text_file, word_table, xlsx

import tablesift
from tablesift.core.model import Document
from tablesift.core.outcome import outcome_of
from tablesift.index.entry import make_entry, put_document
from tablesift.rules import Selection
from tablesift.storage.catalogue import Place, Version
from tablesift.storage.database import transaction, writing


@pytest.fixture(scope="session")
def library(example, tmp_path_factory):
    """A folder of every format, with a rules workbook and a damaged file in it, and its index. Not to be changed."""
    folder = tmp_path_factory.mktemp("library") / "documents"
    shutil.copytree(example, folder)
    rows = [["Region", "Sales", "Stores"], ["North", "1,200.50", "12"], ["South", "300", "7"]]
    docx(folder / "sales.docx", paragraph("Table 1. Sales by region"), word_table(rows))
    xlsx(folder / "sales #2.xlsx", rows)
    text_file(folder / "sales.html", f"<h1>Sales</h1>{html_table(rows)}")
    text_file(folder / "prose.html", "<html><p>关键审计事项 审计意见</p></html>")
    (folder / "broken.pdf").write_bytes(b"%PDF-1.4 and no more")
    index = tablesift.Index(folder.with_name("library.db"))
    index.update(folder)
    return folder, index


@pytest.fixture
def index_of(tmp_path):
    """An index of tables that no reader made."""

    def make(*tables):
        index = tablesift.Index(tmp_path / "made.db")
        with writing(index.path) as db, transaction(db):
            for position, file in enumerate(dict.fromkeys(table.file for table in tables)):
                selection = Selection(Document(file=file, tables=tuple(one for one in tables if one.file == file)))
                place = Place(file, position, file.encode(), b"", b"", b"")
                put_document(db, place, Version(0, 0, None, ""), None, outcome_of(selection), make_entry(selection))
        return index

    return make
