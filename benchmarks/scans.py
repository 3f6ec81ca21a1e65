"""Scans a folder of PDFs by simulation, then times tablesift and img2table on the scans, each on one core.

python -m benchmarks.scans FOLDER [--every 3] [--rules cn-annual-report --peer-pages 20] [--peer-python PYTHON]

img2table needs another build of OpenCV, so it belongs in an environment of its own, with rapidocr and lxml.
"""

import argparse
import json
import random
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pypdfium2
from PIL import Image, ImageFilter

from benchmarks.compare import measure
from benchmarks.scoring import score

SCANNERS = (("RGB", 150), ("RGB", 200), ("L", 200), ("1", 300))
"""Each document gets the next: its colours and its dots to the inch."""


def scan_page(page, mode, dpi, chance):
    """With skew, blur and noise, and now and then fed sideways."""
    image = page.render(scale=dpi / 72).to_pil().convert("RGB" if mode == "RGB" else "L")
    image = image.rotate(chance.uniform(-1.2, 1.2), Image.Resampling.BICUBIC, fillcolor="white")
    pixels = np.asarray(image.filter(ImageFilter.GaussianBlur(chance.uniform(0.3, 0.7)))) * chance.uniform(0.9, 1)
    pixels += 6 * np.random.default_rng(chance.getrandbits(32)).standard_normal(pixels.shape, np.float32)
    image = Image.fromarray(pixels > 165 if mode == "1" else pixels.clip(0, 255).astype(np.uint8))
    scanned = BytesIO()
    image = image.rotate(90, expand=True) if chance.random() < 0.06 else image
    image.save(scanned, "PDF", resolution=dpi, **({} if mode == "1" else {"quality": 60}))
    return pypdfium2.PdfDocument(scanned.getvalue())


def scan_document(path, scanner, target):
    chance, scan = random.Random(path.stem), pypdfium2.PdfDocument.new()
    for page in pypdfium2.PdfDocument(path):
        scan.import_pages(scan_page(page, *scanner, chance))
    scan.save(target)


def sample_pages(scans, most, folder):
    """Copies with evenly spread pages, and how many times as many pages the whole documents have."""
    whole = taken = 0
    for path in scans:
        document, sample = pypdfium2.PdfDocument(path), pypdfium2.PdfDocument.new()
        sample.import_pages(document, list(range(0, len(document), -(-len(document) // most))))
        sample.save(folder / path.name)
        whole, taken = whole + len(document), taken + len(sample)
    return [folder / path.name for path in scans], whole / taken


def report(label, command, output, truth, times=1.0):
    seconds, megabytes = measure(command)
    records = list(map(json.loads, output.read_bytes().splitlines())) if output.exists() else []
    scores = "{:.3f} | {:.0%}".format(*score(truth, records)) if truth and times == 1 else " | "
    print(f"| {label} | {len(records):,} | {scores} | {seconds * times:.1f} | {megabytes:.0f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--truth", type=Path, help="the true tables")
    parser.add_argument("--every", type=int, default=1, help="take every Nth document")
    parser.add_argument("--scans", type=Path, help="keep the scans in this folder, and use those that it has")
    parser.add_argument("--rules", help="time these rules in place of all tables")
    parser.add_argument("--no-stitch", action="store_true", help="for truth that is labelled page by page")
    parser.add_argument("--peer-python", help="a Python that has img2table; without it, only tablesift runs")
    parser.add_argument("--peer-pages", type=int, help="run img2table on so many pages a document, and scale its time")
    args = parser.parse_args()

    originals = sorted(args.folder.glob("*.pdf"))[:: args.every]
    if not originals:
        parser.error(f"there are no PDFs in {args.folder}")
    truth = json.loads(args.truth.read_bytes()) if args.truth else {}
    truth = {path.stem: truth[path.stem] for path in originals if path.stem in truth}
    with TemporaryDirectory() as scratch:
        (folder := args.scans or Path(scratch, "scans")).mkdir(exist_ok=True)
        scans = [folder / path.name for path in originals]
        for at, (original, scan) in enumerate(zip(originals, scans, strict=True)):
            if not scan.exists():
                scan_document(original, SCANNERS[at % len(SCANNERS)], scan)
        print(f"{len(scans)} documents, {sum(len(pypdfium2.PdfDocument(path)) for path in scans)} pages\n")
        print("| Tool | Tables | F1 | Exact | CPU s | MB |\n|---|--:|--:|--:|--:|--:|")
        ours, theirs = Path(scratch, "ours.jsonl"), Path(scratch, "theirs.jsonl")
        options = ["--no-stitch"] * args.no_stitch + (["--rules", args.rules] if args.rules else [])
        command = [sys.executable, "-m", "tablesift", "extract", *scans, "--jobs", "1", "-o", ours, *options]
        report("tablesift", command, ours, truth)
        if args.peer_python:
            pdfs, times = sample_pages(scans, args.peer_pages, Path(scratch)) if args.peer_pages else (scans, 1)
            command = [args.peer_python, "-m", "benchmarks.peers", "img2table", theirs, *pdfs]
            report("img2table" + f", from 1 page in {times:.1f}" * (times > 1), command, theirs, truth, times)


if __name__ == "__main__":
    main()
