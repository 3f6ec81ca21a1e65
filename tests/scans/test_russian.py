import pytest
from PIL import Image, ImageDraw, ImageFont

from tablesift.core.errors import Status, UnreadableError
from tablesift.readers.paged.sources.raster.recognition import tesseract

ROWS = [
    ["Наименование показателя", "Отчетный год", "Прошлый год"],
    ["Основные средства", "9 212 361", "7 364 756"],
    ["Прочие расходы", "(1 041,50)", "-"],
    ["Итого по разделу III", "2 208 425", "1 984 444"],
    ["Показатель EBITDA", "23,4", "19,0"],
]


@pytest.fixture(scope="module")
def page():
    for name in ("DejaVuSans.ttf", "LiberationSans-Regular.ttf", "arial.ttf", "Arial.ttf", "tahoma.ttf"):
        try:
            font = ImageFont.truetype(name, 26)
            break
        except OSError:
            continue
    else:
        pytest.skip("no font with Cyrillic")
    image = Image.new("L", (1100, 340), 255)
    pen = ImageDraw.Draw(image)
    for row, texts in enumerate(ROWS):
        for text, left, right in zip(texts, (30, 480, 770), (480, 770, 1060), strict=True):
            pen.rectangle((left, 30 + 55 * row, right, 85 + 55 * row), outline=0)
            pen.text((left + 15, 42 + 55 * row), text, 0, font)
    return image


@pytest.mark.skipif(not tesseract.find_program(), reason="Tesseract with Russian is not installed")
@pytest.mark.parametrize("degrees", [0, 180])
def test_russian_with_latin_words_and_figures(page, read, degrees):
    (table,) = read(page.rotate(degrees))
    assert table.to_rows() == ROWS
    assert [cell.value for cell in table.cells if cell.col == 1][1:] == ["9212361", "-1041.50", "2208425", "23.4"]


@pytest.mark.parametrize("degrees", [0, 180])
def test_without_tesseract_the_reason_says_what_to_install(page, read, monkeypatch, degrees):
    monkeypatch.setattr(tesseract, "find_program", lambda: None)
    with pytest.raises(UnreadableError, match="tesseract-ocr-rus") as refusal:
        read(page.rotate(degrees))
    assert refusal.value.status is Status.NO_TEXT_LAYER
