import pytest
from scanner import draw_statement

import tablesift
from tablesift.core import pulse


@pytest.fixture(scope="session")
def statement(tmp_path_factory):
    pdf = draw_statement(tmp_path_factory.mktemp("drawn") / "statement.pdf")
    pdf.save()
    return pdf


@pytest.fixture
def read(tmp_path):
    """The tables of an image."""

    def tables(image, name="page.png", **saving):
        image.save(tmp_path / name, **saving)
        return list(tablesift.read(tmp_path / name))

    return tables


@pytest.fixture
def examined():
    """For each picture that OCR examines in this process, whether it was new."""
    beats = []
    with pulse.listening(beats.append):
        yield beats
