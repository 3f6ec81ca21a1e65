"""Accuracy by the adjacency relations of the ICDAR 2013 competition, matched by their text within a document."""

from collections import Counter, defaultdict
from itertools import pairwise, product
from pathlib import Path
from statistics import harmonic_mean, mean
from unicodedata import normalize

FIELDS = ("row", "col", "rowspan", "colspan", "text")


def score(truth, tables):
    """F1 of the mean precision and recall of the documents, and the share of true tables that are exactly right.

    `truth` maps a file's stem to its accepted readings: each a list of tables, each a list of cells as `FIELDS`.
    """
    found = defaultdict(list)
    for table in tables:
        if pairs := relations([[cell[field] for field in FIELDS] for cell in table["cells"]]):
            found[Path(table["file"]).stem].append(pairs)
    documents = [
        max(score_document(reading, found[stem]) for reading in readings)
        for stem, readings in truth.items()
        if any(readings) or found[stem]
    ]
    _, precisions, recalls, exact, wanted = zip(*documents, strict=True)
    return harmonic_mean([mean(precisions), mean(recalls)]), sum(exact) / sum(wanted)


def score_document(reading, found):
    true = list(map(relations, reading))
    wanted, got = sum(true, Counter()), sum(found, Counter())
    right = (wanted & got).total()
    precision, recall = right / (got.total() or 1), right / (wanted.total() or 1)
    return harmonic_mean([precision, recall]), precision, recall, sum(table in found for table in true), len(true)


def relations(cells):
    """Each non-empty cell paired with its nearest non-empty neighbours to the right and below."""
    texts = [comparable(cell[-1]) for cell in cells]
    owner = {
        slot: index
        for index, (row, col, rowspan, colspan, _) in enumerate(cells)
        if texts[index]
        for slot in product(range(row, row + rowspan), range(col, col + colspan))
    }
    pairs = {
        (owner[first], owner[second], axis)
        for axis in (0, 1)
        for first, second in pairwise(sorted(owner, key=lambda slot: (slot[axis], slot[1 - axis])))
        if first[axis] == second[axis] and owner[first] != owner[second]
    }
    return Counter((texts[first], texts[second], axis) for first, second, axis in pairs)


def comparable(text):
    """Without spacing or case, and with all punctuation alike."""
    return "".join(char if char.isalnum() else "_" for char in "".join(normalize("NFKC", text).casefold().split()))
