from collections.abc import Iterable, Iterator
from pathlib import Path

EXTENSIONS = frozenset(".pdf .xlsx .xlsm .xls .xlsb .ods .csv .tsv .docx .docm .doc .rtf .odt .html .htm .xhtml".split())


def find_sources(sources: Iterable[str]) -> Iterator[Path]:
    for path in map(Path, sources):
        if path.is_dir():
            yield from sorted(found for found in path.rglob("*") if found.suffix.lower() in EXTENSIONS)
        else:
            yield path
