"""Bytes to text."""

from io import BytesIO
from itertools import islice
from json import detect_encoding

UNDECODED = "\ufffd"
"""Stands for bytes or a glyph that could not be read."""
_SAMPLED_LINES = 100
"""Enough for a sure guess. A damaged byte further on then spoils only its own character."""


def decode(data: bytes, encoding: str | None = None, declared: str | None = None) -> str:
    """A byte order mark counts first, then the user's `encoding`. The one that the file or its server `declared` is
    often left over from before the file was saved again as UTF-8, so it counts only for other bytes."""
    from w3lib.encoding import to_unicode

    if (marked := detect_encoding(data)) != "utf-8":
        return data.decode(marked, "replace")
    if not encoding:
        guess = guess_encoding(data)
        encoding = declared if declared and guess != "UTF-8" else guess
    return to_unicode(data, encoding)


def guess_encoding(data: bytes) -> str:
    from chardetng_py import EncodingDetector  # type: ignore[import-untyped]

    detector = EncodingDetector()
    detector.feed(b"".join(islice((line for line in BytesIO(data) if not line.isascii()), _SAMPLED_LINES)), last=False)
    return str(detector.guess(tld=None, allow_utf8=True))


def declared_encoding(content_type: str | None, markup: bytes) -> str | None:
    """The one that a server's header names, else the one that HTML or XML names itself."""
    from w3lib.encoding import html_body_declared_encoding, http_content_type_encoding

    return http_content_type_encoding(content_type) or html_body_declared_encoding(markup)
