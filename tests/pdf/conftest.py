import pytest
from pdfs import Pdf


@pytest.fixture
def pdf(tmp_path):
    return Pdf(tmp_path / "drawn.pdf")
