"""Tells a file's format by its content. The extension counts only for plain text, which has no signature."""

import re
from collections.abc import Callable, Iterable
from io import SEEK_END, BytesIO
from typing import IO, TYPE_CHECKING, Literal, NamedTuple

from tablesift.core.errors import Status, UnreadableError
from tablesift.core.model import ReadOptions
from tablesift.readers import limits
from tablesift.readers.decoding import declared_encoding, decode, decoder_of
from tablesift.readers.unlocking import protected, unlock

if TYPE_CHECKING:
    from tablesift.readers.package import Package

Format = Literal["xlsx", "xlsb", "xls", "xml2003", "ods", "csv", "docx", "doc", "odt", "rtf", "html"]
TEXT_DOCUMENTS = ("docx", "doc", "odt", "rtf")
HEAD = 1024
"""The bytes in which a PDF must announce itself."""

_ZIP, _COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_BARE_XLS = (b"\x09\x00\x04\x00", b"\x09\x02\x06\x00", b"\x09\x04\x06\x00", b"\x09\x08\x08\x00", b"\x09\x08\x10\x00")
_TEXT_SUFFIXES = (".csv", ".tsv", ".txt", ".tab")
_HTML_SUFFIXES = (".html", ".htm", ".xhtml", ".mht", ".mhtml")
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".xlsb", ".et")
_BINARY_SUFFIXES = (".pdf", ".docx", ".docm", ".doc", ".wps", ".rtf", ".odt", ".ods", *_WORKBOOK_SUFFIXES)
_IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".tif", ".tiff")
_IMAGES = (b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
_SNIFFED = 2**16
_has_html = re.compile(r"<(?:!doctype html|html|head|body|table|meta|div|p)[\s>]", re.IGNORECASE).search
_has_workbook = re.compile(r"<(?:ss:)?Workbook\s").search
_is_web_archive = re.compile(rb"MIME-Version:|From: <Saved", re.IGNORECASE).match
_WEB_PARTS = {"text/html": "{}", "text/css": "<style>{}</style>"}
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19\ufffd]")

PAGED_SUFFIXES = (".pdf", *_IMAGE_SUFFIXES)
DOCUMENT_SUFFIXES = frozenset((*_BINARY_SUFFIXES, *_HTML_SUFFIXES, *_IMAGE_SUFFIXES, ".csv", ".tsv"))
"""What is taken from a folder."""


class Content(NamedTuple):
    """It is read from its stream as it is needed, so that a large file is never in memory as a whole."""

    format: Format
    stream: IO[bytes]
    package: "Package | None" = None
    main: str = ""
    """The package's main part."""
    pieces: Callable[[], Iterable[str]] = tuple
    """Of the text formats: gives the text anew, a piece at a time."""

    @property
    def size(self) -> int:
        return self.stream.seek(0, SEEK_END)

    @property
    def data(self) -> bytes:
        return _whole(self.stream)

    @property
    def text(self) -> str:
        return "".join(self.pieces())


def _whole(stream: IO[bytes]) -> bytes:
    stream.seek(0)
    return stream.read()


def starts_pdf(head: bytes) -> bool:
    before, signature, _ = head[:HEAD].partition(b"%PDF-")
    return bool(signature) and not before.startswith((_ZIP, _COMPOUND)) and b"<a " not in before


def starts_image(head: bytes) -> bool:
    return head.startswith(_IMAGES)


def identify(stream: IO[bytes], suffix: str, options: ReadOptions) -> Content:
    head = stream.read(_SNIFFED)
    if not head:
        raise UnreadableError(Status.DAMAGED, "the file is empty")
    if head.startswith(_ZIP):
        with limits.reporting_damage("Office file"):
            return _identify_package(stream)
    if head.startswith(_COMPOUND):
        with limits.reporting_damage("Office file"):
            return _identify_compound(stream, options.password)
    if head.startswith(_BARE_XLS):
        return Content("xls", stream)
    if head[:HEAD].lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{\\rtf"):
        return Content("rtf", stream)
    if starts_image(head) or head.startswith(b"GIF8"):
        raise UnreadableError(Status.UNSUPPORTED, "a picture")
    if _is_web_archive(head):
        return Content("html", stream, pieces=lambda: [_pages_of_web_archive(_whole(stream), options.encoding)])
    # A field of a CSV may quote a page's markup, which declares nothing about the file.
    is_markup = suffix.lower() not in _TEXT_SUFFIXES or head[:HEAD].lstrip().startswith(b"<")
    declared = declared_encoding(options.content_type, head if is_markup else b"")
    pieces = decoder_of(stream, options.encoding, declared)
    return Content(_identify_text(next(pieces(), "")[:_SNIFFED].lstrip(), suffix.lower()), stream, pieces=pieces)


def _pages_of_web_archive(data: bytes, encoding: str | None) -> str:
    from email import message_from_bytes

    with limits.reporting_damage("single-file web page"):
        texts = []
        for part in message_from_bytes(data).walk():
            if (frame := _WEB_PARTS.get(part.get_content_type())) and isinstance(
                content := part.get_payload(decode=True), bytes
            ):
                declared = declared_encoding(str(part["Content-Type"]), content)
                texts.append(frame.format(decode(content, encoding, declared)))
    return "".join(texts)


def _identify_package(stream: IO[bytes]) -> Content:
    from tablesift.readers.package import Package

    package = Package(stream)
    if main := package.related(package.relations(), "officeDocument"):
        if main.endswith(".bin"):
            return Content("xlsb", stream, package, main)
        if "workbook" in main.lower():
            return Content("xlsx", stream, package, main)
        if "document" in main.lower() and not main.startswith("visio"):
            return Content("docx", stream, package, main)
    elif "content.xml" in package or "encrypted-package" in package:
        if "META-INF/manifest.xml" in package and b"encryption-data" in package.read("META-INF/manifest.xml"):
            raise protected()
        kind = package.read("mimetype")
        if b".spreadsheet" in kind or b".text" in kind:
            return Content("odt" if b".text" in kind else "ods", stream, package)
    elif "[Content_Types].xml" in package or "_rels/.rels" in package:
        raise UnreadableError(Status.DAMAGED, "an Office file without its main part")
    raise UnreadableError(Status.UNSUPPORTED, "an archive that is neither a workbook nor a text document")


def _identify_compound(stream: IO[bytes], password: str | None) -> Content:
    from olefile import OleFileIO

    with OleFileIO(BytesIO(data := _whole(stream))) as compound:
        if compound.exists("EncryptedPackage"):
            return _identify_package(BytesIO(unlock(data, password)))
        if compound.exists("WordDocument"):
            return Content("doc", BytesIO(data))
        if compound.exists("Workbook") or compound.exists("Book"):
            return Content("xls", BytesIO(data))
    raise UnreadableError(Status.UNSUPPORTED, "an Office file that is neither a workbook nor a text document")


def _identify_text(start: str, suffix: str) -> Format:
    is_text = len(_CONTROLS.findall(start[:HEAD])) * 10 <= len(start[:HEAD])
    if is_text:
        if start.startswith("<") and _has_workbook(start[:HEAD]):
            return "xml2003"
        if start.startswith("<?xml") and "<?mso-application" in start[:HEAD]:
            raise UnreadableError(Status.UNSUPPORTED, "a Word XML file: save it as .docx")
        if suffix in _HTML_SUFFIXES or ((start.startswith("<") or suffix not in _TEXT_SUFFIXES) and _has_html(start)):
            if suffix == ".pdf" and "<table" not in start.lower():
                raise UnreadableError(Status.DAMAGED, "a web page saved in place of the PDF: download it again")
            return "html"
        is_workbook = suffix in _WORKBOOK_SUFFIXES
        if suffix in _TEXT_SUFFIXES or (is_workbook and "\n" in start and any(mark in start for mark in "\t,;")):
            return "csv"
    if suffix in DOCUMENT_SUFFIXES:
        raise UnreadableError(Status.DAMAGED, f"its content is not that of a {suffix} file")
    raise UnreadableError(Status.UNSUPPORTED, "not a PDF, Word, spreadsheet or HTML file")
