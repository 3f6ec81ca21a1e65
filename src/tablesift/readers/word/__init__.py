"""Reads text documents: .docx by its XML, and .doc, .rtf and .odt through anydoc."""

from tablesift.core.model import Reading, ReadOptions
from tablesift.readers import limits
from tablesift.readers.flow import read_flow
from tablesift.readers.identify import Content


def read_word(content: Content, options: ReadOptions) -> Reading:
    with limits.reporting_damage("text document"):
        if content.package and content.format == "docx":
            from tablesift.readers.word.docx import read_docx

            blocks = read_docx(content.package, content.main)
        else:
            from tablesift.readers.word.converted import read_converted

            blocks = read_converted(content.data, content.format, options.password)
    return read_flow(blocks, options)
