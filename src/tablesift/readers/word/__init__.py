"""Reads text documents: .docx by its XML, and .doc, .rtf and .odt through anydoc."""

from io import BytesIO

from tablesift.core.cells import PackedCells
from tablesift.core.errors import Status, UnreadableError
from tablesift.core.model import Reading, ReadOptions
from tablesift.language.cleaning import one_line
from tablesift.readers import limits
from tablesift.readers.flow import Block, Paragraph, read_flow
from tablesift.readers.identify import TEXT_DOCUMENTS, Content, identify
from tablesift.readers.package import Package


def read_word(content: Content, options: ReadOptions) -> Reading:
    parts = _Parts(options)
    reading = read_flow(parts.blocks(content), options)
    reading.remark = "; ".join(dict.fromkeys(parts.remarks))
    return reading


class _Parts:
    """A document and the files that it shows inside itself, which together stay within the limits of one."""

    def __init__(self, options: ReadOptions) -> None:
        self.options = options
        self.remarks: list[str] = []
        self.depth = self.unpacked = 0

    def blocks(self, content: Content) -> list[Block]:
        with limits.reporting_damage("text document"):
            if content.package and content.format == "docx":
                from tablesift.readers.word.docx import read_docx

                return read_docx(content.package, content.main, self.embedded)
            from tablesift.readers.word.converted import read_converted

            return read_converted(content.data, content.format, self.options.password)

    def embedded(self, package: Package, part: str) -> list[Block]:
        """A part that cannot be read costs only itself."""
        limits.EMBEDDING.check(self.depth + 1)
        self.depth += 1
        try:
            suffix = "." + part.rpartition(".")[2]
            content = identify(BytesIO(package.read(part)), ".txt" if suffix == ".dat" else suffix, self.options)
            self.unpacked += content.size + (content.package.unpacked_size if content.package else 0)
            limits.EMBEDDED_SIZE.check(self.unpacked)
            return self._blocks_of_any(content)
        except UnreadableError as error:
            if error.status is Status.TOO_LARGE:
                raise
            self.remarks.append(f"an embedded file was left out: {error.reason}")
            return []
        finally:
            self.depth -= 1

    def _blocks_of_any(self, content: Content) -> list[Block]:
        if content.format in TEXT_DOCUMENTS:
            return self.blocks(content)
        if content.format == "html":
            from tablesift.readers.html import html_blocks

            return html_blocks(content.text)
        if content.format == "csv":
            return [Paragraph(one_line(line)) for line in content.text.splitlines()]
        from tablesift.readers.sheets import load_sheets
        from tablesift.readers.sheets.tables import read_tables

        blocks: list[Block] = []
        for draft in read_tables(load_sheets(content, self.options)).drafts:
            draft.cells, draft.blocks = [*draft.cells, *PackedCells(draft.blocks)], ()
            blocks += [*map(Paragraph, draft.lines_above), draft, *map(Paragraph, draft.lines_below)]
        return blocks
