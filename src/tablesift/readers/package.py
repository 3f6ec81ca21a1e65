"""The ZIP archives of XML parts that Office and OpenDocument files are."""

import posixpath
from collections.abc import Iterator
from typing import IO, Any, NamedTuple, TypeAlias
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

from tablesift.core.errors import Status, UnreadableError
from tablesift.readers import limits
from tablesift.readers.unlocking import protected

Element: TypeAlias = Any
_PARSING = {"resolve_entities": False, "remove_comments": True, "remove_pis": True, "huge_tree": True}


def parse_xml(markup: bytes, encoding: str | None = None) -> Element:
    """`encoding` overrides the one that the markup declares."""
    limits.MARKUP_SIZE.check(len(markup))
    return etree.fromstring(markup, etree.XMLParser(encoding=encoding, **_PARSING))


class Relation(NamedTuple):
    id: str
    kind: str
    part: str


class Package:
    def __init__(self, stream: IO[bytes]) -> None:
        self._archive = ZipFile(stream)
        self._entries = {entry.filename.replace("\\", "/").lower(): entry for entry in self._archive.infolist()}
        if any(entry.flag_bits & 1 for entry in self._entries.values()):
            raise protected()
        # ZipFile reads no more of an entry than the size that it declares.
        self.unpacked_size = sum(entry.file_size for entry in self._entries.values())
        limits.UNPACKED_SIZE.check(self.unpacked_size)

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._entries

    def size(self, part: str) -> int:
        if part not in self:
            raise UnreadableError(Status.DAMAGED, f"its part {part} is missing")
        return self._entries[part.lower()].file_size

    def open(self, part: str) -> IO[bytes]:
        self.size(part)
        return self._archive.open(self._entries[part.lower()])

    def read(self, part: str) -> bytes:
        with self.open(part) as stream:
            return stream.read()

    def tree(self, part: str) -> Element:
        limits.MARKUP_SIZE.check(self.size(part))
        return parse_xml(self.read(part))

    def elements(self, part: str, *tags: str) -> Iterator[Element]:
        """Each of these elements in turn, dropped once seen, so that a part of any size takes little memory."""
        with self.open(part) as stream:
            for _, element in etree.iterparse(stream, tag=tags, **_PARSING):
                yield element
                element.clear()
                while element.getprevious() is not None:
                    del element.getparent()[0]

    def relations(self, part: str = "") -> list[Relation]:
        """The parts that this one refers to; with no part, those of the package itself."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        if listing not in self:
            return []
        return [
            Relation(
                link.get("Id"),
                link.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join("/", folder, unquote(link.get("Target", "")))).lstrip("/"),
            )
            for link in self.tree(listing)
        ]

    def related(self, relations: list[Relation], kind: str) -> str | None:
        return next((relation.part for relation in relations if relation.kind == kind and relation.part in self), None)
