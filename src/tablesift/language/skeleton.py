"""A page's text in the one form in which all quick tests for words see it."""

from functools import lru_cache
from itertools import accumulate
from typing import Final
from unicodedata import combining, normalize

import numpy as np

from tablesift.language.characters import simplified

_DROPPED: Final = 0
_UNSEEN: Final = 0xFFFF
_SEVERAL: Final = 0xFFFE
"""The character's form is not one UTF-16 unit."""
_HYPHENS = "-\u00ad\u2010\u2212"
_LINE_MARK = "\ufdd0"
"""No text holds it: Unicode keeps it for such use."""
_SURROGATES = range(0xD800, 0xE000)


class _Forms(dict[int, str]):
    def __missing__(self, code: int) -> str:
        letters = normalize("NFKD", normalize("NFKD", chr(code)).casefold())
        kept = (one for one in letters if not (one.isspace() or combining(one) or one in _HYPHENS or one == "\0"))
        self[code] = form = simplified("".join(kept))
        return form


_forms = _Forms()
_units = np.full(0x10000, _UNSEEN, np.uint16)
"""The same forms, for NumPy to look up."""


@lru_cache(maxsize=4096)
def skeleton(text: str) -> str:
    """Without spaces, hyphens, accents and letter case, in narrow and simplified characters.

    Each character has its form whatever stands beside it, so what a text holds, its skeleton holds the skeleton of.
    """
    return _spelt(text)


def _spelt(text: str) -> str:
    codes = np.frombuffer(text.encode("utf-16-le", "surrogatepass"), np.uint16)
    units = _units.take(codes)
    if units.max(initial=0) >= _SEVERAL:
        for code in set(codes[units == _UNSEEN].tolist()):
            form = _forms[code] or chr(_DROPPED)
            _units[code] = _SEVERAL if len(form) > 1 or code in _SURROGATES else min(ord(form), _SEVERAL)
        if (units := _units.take(codes)).max() >= _SEVERAL:
            return text.translate(_forms)
    return units.compress(units != _DROPPED).tobytes().decode("utf-16-le")


@lru_cache(maxsize=16)
def line_ends(text: str) -> list[int]:
    """Where each line of a text ends in its skeleton."""
    return list(accumulate(map(len, _spelt(text.replace("\n", _LINE_MARK)).split(_LINE_MARK))))
