"""Runs tablesift and its peers on a folder of PDFs, and prints accuracy, CPU time and memory as a Markdown table.

Each tool runs as a whole process on one core. Peers that are not installed are left out. Needs Linux or macOS.
"""

import argparse
import json
import os
import subprocess
import sys
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.peers import PEERS
from benchmarks.scoring import score

BYTES_A_MAXRSS = 1 if sys.platform == "darwin" else 1024


def measure(command):
    """CPU seconds, those of worker processes included, and the megabytes of the largest process."""
    pin = partial(os.sched_setaffinity, 0, {max(os.sched_getaffinity(0))}) if sys.platform == "linux" else None
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, preexec_fn=pin)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * BYTES_A_MAXRSS / 2**20


def commands(args, pdfs, output):
    ours = [sys.executable, "-m", "tablesift", "extract", *pdfs, "--jobs", "1", "-o", output]
    yield "tablesift", ours + (["--no-stitch"] if args.no_stitch else [])
    if args.rules:
        yield "tablesift, by rules", [*ours, "--rules", args.rules]
    for name in args.peers:
        try:
            label = f"{name} {version(PEERS[name][0])}"
        except PackageNotFoundError:
            print(f"{name} is not installed", file=sys.stderr)
        else:
            yield label, [sys.executable, "-m", "benchmarks.peers", name, output, *pdfs]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--truth", type=Path, help="the true tables (default: truth.json in the folder, if any)")
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=list(PEERS))
    parser.add_argument("--rules", help="also time tablesift with these rules")
    parser.add_argument("--no-stitch", action="store_true", help="for truth that is labelled page by page")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()

    pdfs = sorted(path for path in args.folder.rglob("*") if path.suffix.lower() == ".pdf")
    if not pdfs:
        parser.error(f"there are no PDFs in {args.folder}")
    truth_file = args.truth or args.folder / "truth.json"
    truth = json.loads(truth_file.read_bytes()) if args.truth or truth_file.exists() else None
    print("| Tool | Tables | F1 | Exact | CPU s | MB |\n|---|--:|--:|--:|--:|--:|")
    with TemporaryDirectory() as folder:
        output = Path(folder, "tables.jsonl")
        for label, command in commands(args, pdfs, output):
            output.unlink(missing_ok=True)
            seconds, megabytes = zip(*(measure(command) for _ in range(args.runs)), strict=True)
            if not output.exists():
                print(f"| {label} | failed | | | | |")
                continue
            # Line by line: a child's peak memory is reported as at least this process's.
            with output.open("rb") as lines:
                count = sum(1 for _ in lines)
                lines.seek(0)
                scores = "{:.3f} | {:.0%}".format(*score(truth, map(json.loads, lines))) if truth else " | "
            print(f"| {label} | {count:,} | {scores} | {median(seconds):.1f} | {max(megabytes):.0f} |", flush=True)


if __name__ == "__main__":
    main()
