"""A line of Chinese or Latin script read by the PP-OCR model."""

import re
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from tablesift.language.characters import HAN, is_han
from tablesift.readers.paged.geometry.page import Mask
from tablesift.readers.paged.sources.raster.recognition import model
from tablesift.readers.paged.sources.raster.recognition.text import Text
from tablesift.readers.paged.sources.raster.vision.pixels import Pixels

# In the model's pixels.
_STEP = 8
_MARGIN = 8
_WIDEST = 3200
_SURELY_BLANK = 0.9
_SURE_HAN = 0.5


class Look(NamedTuple):
    """The size at which the model sees a line, in its own pixels."""

    high: float
    wide: float
    """What the line's height would be if it were scaled as its width is. The time taken grows with this."""
    canvas: int = 48
    """The height of its picture. It was trained on 48; on less it is quicker, and reads a clear line as well."""
    figures_only: bool = False
    """Whether only digits and their signs may be read. The chances are then still those among all characters."""


@cache
def _codes(pattern: str) -> NDArray[np.intp]:
    fits = re.compile(f"{pattern}?", re.ASCII).fullmatch
    return np.flatnonzero([bool(fits(char)) for char in model.alphabet()])


def _among(chances: Pixels, pattern: str) -> NDArray[np.intp]:
    codes = _codes(pattern)
    best: NDArray[np.intp] = codes[chances[:, codes].argmax(axis=1)]
    return best


def _unsure_han(chances: Pixels, best: NDArray[np.intp]) -> Mask:
    """Any blot resembles one of so many Chinese characters. A line has none unless the model is sure of one."""
    alphabet = model.alphabet()
    is_chinese = np.array([bool(is_han(alphabet[code])) for code in best.tolist()])
    is_sure = bool((chances[is_chinese, best[is_chinese]] > _SURE_HAN).any())
    return np.zeros_like(is_chinese) if is_sure else is_chinese


def _allow_for_omissions(sure: Pixels, chances: Pixels, best: NDArray[np.intp], firsts: NDArray[np.intp]) -> None:
    """Where the model nearly saw one more character, such as a decimal point, the one before it is less sure."""
    space = chances.shape[1] - 1
    for step in np.flatnonzero((best == 0) & (chances[:, 0] < _SURELY_BLANK)).tolist():
        other = int(chances[step, 1:space].argmax()) + 1
        if other not in best[max(0, step - 1) : step + 2]:
            blank = int(np.searchsorted(firsts, step, "right")) - 1
            neighbour = blank - 1 if blank else min(1, len(sure) - 1)
            sure[neighbour] = min(sure[neighbour], 1 - chances[step, other])


def recognise(line: Pixels, height: float, look: Look) -> Text:
    """`line` is cut close round its ink, and `height` is that of a full line in its type."""
    high, wide = line.shape
    size = min(_WIDEST, max(2, round(wide * look.wide / height))), max(2, round(high * look.high / height))
    if size[0] < 0.8 * wide:
        line = cv2.resize(line, (size[0], high), interpolation=cv2.INTER_AREA)
    scaled = cv2.resize(line, size, interpolation=cv2.INTER_LINEAR if size[1] > high else cv2.INTER_AREA)
    canvas = np.full((look.canvas, -(-(size[0] + 2 * _MARGIN) // _STEP) * _STEP), 255, np.uint8)
    top = (look.canvas - size[1]) // 2
    canvas[top : top + size[1], _MARGIN : _MARGIN + size[0]] = scaled
    session, alphabet = model.session(), model.alphabet()
    pixels = np.broadcast_to(canvas.astype(np.float32) / 127.5 - 1, (1, 3, *canvas.shape))
    chances = session.run(None, {"x": np.ascontiguousarray(pixels)})[0][0]
    best = chances.argmax(axis=1)
    if look.figures_only:
        best = _among(chances, "[-+−–.,%()E\\d ]")
    elif (unsure := _unsure_han(chances, best)).any():
        best[unsure] = _among(chances[unsure], f"[^{HAN}]")
    firsts = np.flatnonzero(np.diff(best, prepend=-1))
    stops = np.append(firsts[1:], len(best))
    sure = np.maximum.reduceat(chances[np.arange(len(best)), best], firsts)
    _allow_for_omissions(sure, chances, best, firsts)
    printed = best[firsts] != 0
    centres = ((firsts + stops)[printed] * _STEP / 2 - _MARGIN) / size[0]
    text = "".join([alphabet[code] for code in best[firsts][printed].tolist()])
    return Text(text, centres.clip(0, 1).round(4).tolist(), sure[printed].astype(float).round(3).tolist())
