"""Which way up a page is and in which script, told from a few of its lines; and its lines read accordingly."""

import re
from collections.abc import Sequence
from statistics import mean
from typing import NamedTuple

from tablesift.readers.paged.sources.raster.recognition import tesseract
from tablesift.readers.paged.sources.raster.recognition.line import TextLine
from tablesift.readers.paged.sources.raster.recognition.text import NO_TEXT, Text

_LEGIBLE = 0.9
_BARELY_LEGIBLE = 0.72
_LEGIBLE_RUSSIAN = 0.6
_SURE_RUSSIAN = 0.8
_FEWEST_BLANK = 2
_SURE_LATIN = 0.7
_LONGEST_WORD = 16
"""In heights of a line."""
_LOOK_ALIKES = str.maketrans("ABCEHKMOPTXacekopxyr", "АВСЕНКМОРТХасекорхуг")
_has_letter = re.compile(r"[^\W\d]").search
_has_own_letter = re.compile("[DFGJLQRSUVWZdfghijlqstvwz\u4e00-\u9fff]|^[IX]+\\W*$|(?<!I)I(?!I)").search
"""One that no Cyrillic letter looks like. П and Ц look like II."""


class Script(NamedTuple):
    legibility: float
    """How well the lines read that way, from 0 to 1."""
    is_upside_down: bool = False
    is_cyrillic: bool = False


def find_script(sample: Sequence[TextLine]) -> Script:
    """Raises `UnreadableError` if the lines need Tesseract and there is none."""
    script = _find_script(sample)
    # The model reads a lone character whichever way it lies, so short lines prove little.
    length = mean(line.grey.shape[1] / line.height for line in sample)
    return script._replace(legibility=script.legibility * min(1, 0.6 + 0.15 * length))


def _find_script(sample: Sequence[TextLine]) -> Script:
    upright = _legibility(sample)
    if upright > _LEGIBLE and not any(map(_is_blank, sample)):
        return Script(upright)
    turned = [line.turned(2) for line in sample]
    other = _legibility(turned) if upright <= _LEGIBLE else 0.0
    blanks = sum(map(_is_blank, turned if other > max(upright, _BARELY_LEGIBLE) else sample))
    if blanks >= min(_FEWEST_BLANK, len(sample)) or (
        max(upright, other) < _BARELY_LEGIBLE and tesseract.find_program()
    ):
        texts = tesseract.recognise([line.full for line in (*sample, *turned)])
        ways = [mean(text.usual_chance for text in way) for way in (texts[: len(sample)], texts[len(sample) :])]
        if max(ways) > _LEGIBLE_RUSSIAN:
            return Script(max(ways), ways[1] > ways[0], is_cyrillic=True)
    return Script(max(upright, other), other > upright + 0.05)


def _legibility(lines: Sequence[TextLine]) -> float:
    return mean(line.first.usual_chance * line.first.coverage(line.ink, line.height) for line in lines)


def _is_blank(line: TextLine) -> bool:
    """The model knows that Cyrillic is none of its scripts, and gives little but the spaces between the words."""
    first = line.first
    is_long = line.grey.shape[1] > 3 * line.height
    return is_long and first.coverage(line.ink, line.height) < 0.6 and (" " in first.text or not first.text)


def read_lines(lines: Sequence[TextLine], figures: Sequence[bool], is_cyrillic: bool) -> list[Text]:
    """`figures` tells which lines look like one. The model reads digits better than Tesseract, so it keeps those."""
    if is_cyrillic:
        foreign = [at for at, line in enumerate(lines) if not (line.is_dash or (figures[at] and _is_figure(line)))]
    else:
        foreign = [at for at, line in enumerate(lines) if _is_blank(line)]
    russian = [NO_TEXT] * len(foreign)
    if is_cyrillic or (foreign and tesseract.find_program()):
        russian = tesseract.recognise([lines[at].full for at in foreign])
    chosen = {at: _better(lines[at], text, is_cyrillic) for at, text in zip(foreign, russian, strict=True)}
    return [chosen.get(at) or line.read() for at, line in enumerate(lines)]


def _is_figure(line: TextLine) -> bool:
    return line.first.is_numeric and line.is_covered(line.first)


def _better(line: TextLine, russian: Text, is_cyrillic: bool) -> Text | None:
    """Tesseract's reading with the model's in place of its Latin words and its figures; None for the model's alone."""
    if not is_cyrillic and russian.usual_chance < _SURE_RUSSIAN:
        return None
    words = russian.words()
    if not any(
        re.search(r"(?i)([а-яё])(?!\1$)[а-яё]", word.text) and word.confidence > _LEGIBLE_RUSSIAN for word in words
    ):
        if line.is_covered(line.first) and (not _has_letter(line.first.text) or _is_latin(line.first)):
            return None
        if not words:
            return _in_cyrillic(line.first)
        if line.grey.shape[1] < 1.3 * line.height and len(words[0].text) > 1 and line.first.confidence > _LEGIBLE:
            return _in_cyrillic(line.first)  # Tesseract doubles a lone letter
    width = line.grey.shape[1]
    for start, stop in line.word_spans():
        reach = 0.3 * line.height
        same = [
            one for one in words if one.centres[0] * width < stop + reach and one.centres[-1] * width > start - reach
        ]
        is_whole = all(
            word.centres[0] * width > start - reach and word.centres[-1] * width < stop + reach for word in same
        )
        if is_whole and not any(map(_is_russian, same)) and stop - start < _LONGEST_WORD * line.height:
            part = line.part(start, stop)
            own = part.read() if not same or _is_latin(part.first) else part.first
            is_figure = not _has_letter(own.text) and not any(word.text.isalpha() for word in same)
            if own.confidence > _SURE_LATIN and part.is_covered(own) and (_is_latin(own) or is_figure):
                centres = [(start + centre * (stop - start)) / width for centre in own.centres]
                words = [word for word in words if word not in same] + Text(own.text, centres, own.chances).words()
    return Text.of_words(sorted(words, key=lambda word: word.centres[0]))


def _is_russian(word: Text) -> bool:
    """Beyond doubt. Tesseract has no Latin letters, so it may be sure that Latin capitals are Russian ones."""
    return word.confidence > _SURE_RUSSIAN and not re.search(r"[\d|]|^[А-Я!]+\W*$", word.text)


def _is_latin(text: Text) -> bool:
    return text.confidence > _SURE_LATIN and bool(_has_own_letter(text.text))


def _in_cyrillic(text: Text) -> Text:
    return Text(text.text.translate(_LOOK_ALIKES), text.centres, text.chances)
