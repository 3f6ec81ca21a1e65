"""Bytes to text."""

from codecs import iterdecode
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from io import BytesIO
from itertools import islice
from json import detect_encoding
from typing import IO

UNDECODED = "\ufffd"
"""Stands for bytes or a glyph that could not be read."""
_BYTES_A_PIECE = 2**18
_SAMPLED_LINES = 100
"""Enough for a sure guess. A damaged byte further on then spoils only its own character."""


def decode(data: bytes, encoding: str | None = None, declared: str | None = None) -> str:
    return "".join(decoder_of(BytesIO(data), encoding, declared)())


def decoder_of(stream: IO[bytes], encoding: str | None, declared: str | None) -> Callable[[], Iterator[str]]:
    """The function gives the stream's text from the start, a piece at a time.

    A byte order mark counts first, then the user's `encoding`. The one that the file or its server `declared` is often
    left over from before the file was saved again as UTF-8, so it counts only for other bytes.
    """
    from w3lib.encoding import to_unicode

    def pieces() -> Iterator[bytes]:
        stream.seek(0)
        return iter(partial(stream.read, _BYTES_A_PIECE), b"")

    if (marked := detect_encoding(next(pieces(), b""))) != "utf-8":
        return lambda: iterdecode(pieces(), marked, "replace")
    if not encoding:
        stream.seek(0)
        guess = _guess(stream)
        encoding = declared if declared and guess != "UTF-8" else guess
    # A line feed is no part of any character, except in UTF-16 and its like.
    rest = stream.readline if to_unicode(b"\n", encoding) == "\n" else stream.read
    return lambda: (to_unicode(piece + rest(), encoding) for piece in pieces())


def guess_encoding(data: bytes) -> str:
    return _guess(BytesIO(data))


def _guess(lines: Iterable[bytes]) -> str:
    from chardetng_py import EncodingDetector  # type: ignore[import-untyped]

    detector = EncodingDetector()
    detector.feed(b"".join(islice((line for line in lines if not line.isascii()), _SAMPLED_LINES)), last=False)
    return str(detector.guess(tld=None, allow_utf8=True))


def declared_encoding(content_type: str | None, markup: bytes) -> str | None:
    """The one that a server's header names, else the one that HTML or XML names itself."""
    from w3lib.encoding import html_body_declared_encoding, http_content_type_encoding

    return http_content_type_encoding(content_type) or html_body_declared_encoding(markup)
