"""Learning a rule from any sources: an index as it is, and other documents through an index made for the while."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Unpack

from tablesift.batch import Batch, Settings, Sources, StrPath
from tablesift.core.scratch import blaming_temporary_folder
from tablesift.index.entry import IndexedDocument, make_entry, put_document
from tablesift.index.example import Examples, find_examples
from tablesift.learning.learn import Learned, learn_from
from tablesift.learning.shelf import Shelf
from tablesift.rules.save import check_new_rules, save_rules
from tablesift.storage.catalogue import Place, Version
from tablesift.storage.database import reading, transaction, writing
from tablesift.storage.documents import stored_files


def learn_rule(
    sources: Sources,
    like: Examples,
    unlike: Examples = (),
    output: StrPath | None = None,
    *,
    name: str | None = None,
    **settings: Unpack[Settings],
) -> Learned:
    """A rule that takes the table of `like` from each document, with what it took there and passed over.

    Examples are tables, or their names as `FILE#ID`. The `output` is a new rules file, .toml or .xlsx.
    """
    if output is not None:
        check_new_rules(output)
    batch = Batch(sources, **settings)
    batch.check()
    with _as_index(batch) as index, reading(index) as db:
        right, wrong = (find_examples(db, examples, settings.get("password")) for examples in (like, unlike))
        learned = learn_from(Shelf(db), right, wrong, name)
    if output is not None:
        save_rules(learned.rules, output)
    return learned


@contextmanager
def _as_index(batch: Batch) -> Iterator[Path]:
    first = batch.sources[0]
    is_one_index = all(source.kind == "index" and source.path == first.path for source in batch.sources)
    if is_one_index and len(batch.sources) == len(stored_files(first.path)):
        yield first.path
        return
    with blaming_temporary_folder():
        folder = TemporaryDirectory(prefix="tablesift-")
    with folder:
        index = Path(folder.name, "documents.db")
        with writing(index) as db, transaction(db):
            results = zip(batch.sources, batch.run(make_entry, IndexedDocument), strict=True)
            for position, (source, (outcome, entry)) in enumerate(results):
                path = os.fsencode(source.path) + (b"" if source.kind == "file" else f"#{position}".encode())
                place = Place(source.file, position, path, path, b"", b"")
                put_document(db, place, Version(0, 0, None, ""), None, outcome, entry)
        yield index
