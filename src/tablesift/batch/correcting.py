"""Corrections in a batch: which document each is for, and what became of it."""

import hashlib
import os
from collections import Counter
from collections.abc import Iterable, Sequence

from tablesift.batch.sources import Source, StrPath, find_sources, release
from tablesift.core.corrections import Corrections, Fit, Result
from tablesift.core.errors import UnreadableError, UsageError
from tablesift.core.outcome import Outcome


def content_digest(source: Source) -> bytes | None:
    """Of the content and the extension, which may decide how it is read. None where there is no file to read."""
    if source.kind == "index":
        from tablesift.storage.documents import stored_digest

        return stored_digest(source.path, source.file)
    if source.kind != "file" or not source.size or source.refusal:
        return None
    try:
        if source.member:
            from tablesift.batch.archives import read_member

            digest = hashlib.sha256()
            for block in read_member(*source.member, source.path.suffix, None):
                digest.update(block)
        else:
            with source.path.open("rb") as stream:
                digest = hashlib.file_digest(stream, "sha256")
    except (OSError, UnreadableError):
        return None
    digest.update(os.fsencode(source.path.suffix.lower()))
    return digest.digest()


def source_digest(source: Source) -> str:
    """As a corrections file holds it; empty if there is none."""
    digest = content_digest(source)
    return f"sha256:{digest.hex()}" if digest else ""


def digest_of(source: StrPath, file: str | None = None) -> str:
    """What anchors corrections to a document: the one at `source`, or the one named `file` in an index or a folder."""
    found = [one for one in find_sources(source) if file in (None, one.file)]
    if len(found) != 1:
        raise UsageError(f"{source} holds {len(found)} documents{f' named {file}' if file else ''}, and one is needed")
    try:
        return source_digest(found[0])
    finally:
        release(found)


def refuse_namesakes(corrections: Corrections, sources: Sequence[Source]) -> None:
    """A correction without a digest must name one document."""
    from tablesift.corrections.applying import path_ends

    unanchored = [fix for fix in corrections.entries if not fix.digest]
    counts = Counter(end for source in sources if unanchored for end in path_ends(source.file))
    for fix in unanchored:
        if (count := counts[path_ends(fix.file)[0]]) > 1:
            raise UsageError(f"{fix.where}: {count} documents are named “{fix.file}”; put its folder before the name")


def tally(corrections: Corrections | None, outcomes: Iterable[Outcome]) -> list[Fit]:
    """What became of each correction, in their order."""
    worst_last = (Result.CHANGED, Result.UNUSED, Result.APPLIED, Result.MISFIT)
    fits = sorted((fit for one in outcomes for fit in one.corrections), key=lambda fit: worst_last.index(fit.result))
    known = {fit.correction: fit for fit in fits}
    return [
        known.get(fix) or Fit(fix, Result.UNUSED, "its document is not among those read")
        for fix in (corrections.entries if corrections else ())
    ]
