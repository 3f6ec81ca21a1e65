"""Many texts sought in a page at once."""

import re
from collections.abc import Iterable
from functools import lru_cache

from tablesift.language.text import is_cjk


class Sought:
    """Chinese texts are found in one pass. A letter opens too many for that to pay, so others are sought in turn."""

    def __init__(self, texts: Iterable[str]) -> None:
        unique = sorted(set(texts), key=lambda text: (-len(text), text))
        chinese = [text for text in unique if is_cjk(text)]
        self._others = [text for text in unique if not is_cjk(text)]
        self._find_longest = re.compile("|".join(map(re.escape, chinese))).search if chinese else None
        self._openings = {text: [other for other in chinese if text.startswith(other)] for text in chinese}

    def found_in(self, page: str) -> set[str]:
        """Those that the page holds, even where they overlap."""
        found = {text for text in self._others if text in page}
        at = 0
        while self._find_longest and (longest := self._find_longest(page, at)):
            found.update(self._openings[longest[0]])
            at = longest.start() + 1
        return found


@lru_cache(maxsize=32)
def sought(texts: frozenset[str]) -> Sought:
    return Sought(texts)
