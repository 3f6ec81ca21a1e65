"""Which of a document's pages hold a text, without a search through each."""

from collections.abc import Collection, Sequence

import numpy as np

_SPREAD = 40503
"""Two characters are mixed into 16 bits, so that NumPy compares many pairs at a time."""


class Concordance:
    def __init__(self, pages: Sequence[str]) -> None:
        self.pages = pages
        self._pairs = _pairs_of("".join(pages))
        self._ends = np.cumsum(list(map(len, pages)))
        self._known: dict[str, frozenset[int]] = {}

    def pages_with(self, texts: Collection[str]) -> list[int]:
        """The indexes of those that hold any of them, in order."""
        for text in texts:
            if text not in self._known:
                self._known[text] = frozenset(at for at in self._likely(text) if text in self.pages[at])
        return sorted({at for text in texts for at in self._known[text]})

    def _likely(self, text: str) -> set[int]:
        """Those where it may begin, by its first two characters and its last two."""
        if len(text) < 2:
            return set(range(len(self.pages)))
        pairs = _pairs_of(text)
        starts = (self._pairs == pairs[0]).nonzero()[0]
        starts = starts[self._pairs.take(starts + len(text) - 2, mode="clip") == pairs[-1]]
        return set(self._ends.searchsorted(starts, "right").tolist())


def _pairs_of(text: str) -> np.ndarray:
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32).astype(np.uint16)
    return codes[:-1] * _SPREAD + codes[1:]
