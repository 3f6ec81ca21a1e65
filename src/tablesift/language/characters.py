"""Traditional Chinese characters as simplified ones, so that either finds the other."""

import re
from functools import cache
from typing import Any

HAN = "\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
is_han = re.compile(f"[{HAN}]").match


class _Forms(dict[int, str]):
    """Each character alone, since OpenCC's phrases would convert a word otherwise than the text that holds it."""

    def __missing__(self, code: int) -> str:
        char = chr(code)
        # Reports write 账款 and 帐款 alike.
        self[code] = form = _converter().convert(char).replace("帐", "账") if is_han(char) else char
        return form


_FORMS = _Forms()


def simplified(text: str) -> str:
    return text if text.isascii() else text.translate(_FORMS)


@cache
def _converter() -> Any:
    from opencc import OpenCC

    return OpenCC("t2s")
