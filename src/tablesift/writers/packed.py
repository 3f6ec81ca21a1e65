"""Tables on their way from a worker to the writer, which never holds all the cells of a large one as objects."""

from msgspec import Struct
from msgspec.structs import replace

from tablesift.core.cells import Block, blocks_of
from tablesift.core.model import Table
from tablesift.core.views.text import doubts_about


class PackedTable(Struct, frozen=True):
    outline: Table
    """The table without its cells."""
    doubts: list[str]
    blocks: list[Block]


def pack(table: Table) -> PackedTable:
    return PackedTable(replace(table, cells=()), doubts_about(table), blocks_of(table.cells))
