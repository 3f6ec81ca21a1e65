"""Russian, through the Tesseract program where it is installed."""

import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from functools import cache
from io import BytesIO
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from tablesift.core.errors import NEEDS_TESSERACT, Status, UnreadableError
from tablesift.readers.paged.sources.raster.recognition.text import Text
from tablesift.readers.paged.sources.raster.vision.pixels import Pixels

# In pixels.
_HEIGHT = 32
_MARGIN = 2
"""In a wider margin it sees quotation marks and full stops."""
_STRAY_MARKS = "‘‚„_`'"
_roman_three = re.compile(r"^(?:Ш|[!|]{3})(?=[.,)]?$)").sub
_WORD_LEVEL = "5"


def recognise(lines: Sequence[Pixels]) -> list[Text]:
    """All in one call, since the program takes as long to start as to read ten lines."""
    if not lines:
        return []
    if not (program := find_program()):
        raise UnreadableError(Status.NO_TEXT_LAYER, NEEDS_TESSERACT)
    frames = [Image.fromarray(_framed(line)) for line in lines]
    pictures = BytesIO()
    frames[0].save(pictures, "TIFF", save_all=True, append_images=frames[1:])
    options = ["-l", "rus", "--psm", "13", "--dpi", "300", "-c", "tessedit_create_tsv=1", "-c", "tessedit_do_invert=0"]
    done = _run([program, "stdin", "stdout", *options], pictures.getvalue())
    if done.returncode:
        complaint = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise UnreadableError(Status.NO_TEXT_LAYER, f"Tesseract failed to read it: {complaint or done.returncode}")
    words: list[list[Text]] = [[] for _ in lines]
    for row in done.stdout.decode(errors="replace").splitlines():
        level, frame, *_, left, _, width, _, confidence, word = row.split("\t")
        if level == _WORD_LEVEL and (word := word.strip().lstrip(_STRAY_MARKS)):
            word = _roman_three("III", word)
            places = int(left) - _MARGIN + (np.arange(len(word)) + 0.5) / len(word) * int(width)
            centres = (places / (frames[int(frame) - 1].width - 2 * _MARGIN)).clip(0, 1).tolist()
            words[int(frame) - 1].append(Text(word, centres, [round(float(confidence) / 100, 3)] * len(word)))
    return list(map(Text.of_words, words))


def _framed(line: Pixels) -> Pixels:
    high, wide = line.shape
    size = max(2, min(8000, round(wide * _HEIGHT / high))), _HEIGHT
    return np.pad(cv2.resize(line, size, interpolation=cv2.INTER_CUBIC), _MARGIN, constant_values=255)


@cache
def find_program() -> str | None:
    """A Tesseract that has Russian. Its Windows installer does not put it on the PATH, nor has a macOS app brew's."""
    folders = [Path(os.environ[name]) for name in ("ProgramFiles", "ProgramFiles(x86)") if name in os.environ]
    folders += [Path(os.environ[name], "Programs") for name in ("LOCALAPPDATA",) if name in os.environ]
    places = map(Path, [*os.get_exec_path(), "/opt/homebrew/bin", *(f"{at}/Tesseract-OCR" for at in folders)])
    for place in filter(Path.is_absolute, places):
        # With its folder named, Windows does not look in the current one, which may hold anybody's files.
        program = shutil.which(str(Path(place, "tesseract.exe" if os.name == "nt" else "tesseract")))
        if program and b"rus" in _run([program, "--list-langs"], b"").stdout.split():
            return program
    return None


def _run(command: list[str], data: bytes) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(
        command,
        input=data,
        capture_output=True,
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
