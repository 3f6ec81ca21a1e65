"""Scores the PDF reader on the generated cases, by trait, and says what it has gained and lost."""

import argparse
import sys
from collections import defaultdict
from fnmatch import fnmatchcase
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.typeset.judge import judge, losses, record, recorded, score
from tests.typeset.scenes import CASES

SUMMARY = ("language", "style", "content", "no table", "drawn by", "valign", "break", "repeats")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.typeset", description=__doc__)
    parser.add_argument("cases", nargs="*", default=["*"], help="names or patterns, as in single-7 or 'continued-*'")
    parser.add_argument("--failing", action="store_true", help="list the failing cases, each with its first fault")
    parser.add_argument("--write", type=Path, metavar="FOLDER", help="keep the PDFs there, and print their traits")
    parser.add_argument("--record", action="store_true", help="rewrite right.txt, the list of what is right")
    options = parser.parse_args()
    cases = [case for case in CASES if any(fnmatchcase(case, pattern) for pattern in options.cases)]
    if not cases:
        parser.error("no case has such a name")
    if options.record and len(cases) < len(CASES):
        parser.error("--record needs all cases")
    sys.stdout.reconfigure(errors="backslashreplace")
    with TemporaryDirectory() as scratch:
        folder = options.write or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        verdicts = {case: judge(case, folder) for case in cases}

    if options.failing or options.write:
        print_cases(verdicts, all_traits=bool(options.write), failing=options.failing)
    else:
        print_traits(verdicts)
    known, lost = recorded(), losses(verdicts)
    gained = [case for case, verdict in verdicts.items() if set(verdict.right) - set(known.get(case, ()))]
    print(*(f"lost: {loss}\n" for loss in lost), sep="", end="")
    right, f1 = score(verdicts.values())
    print(f"{len(cases)} cases: {right:.3f} right, F1 {f1:.4f}; {len(gained)} gained, {len(lost)} losses")
    if options.record:
        record(verdicts)
    return bool(lost) and not options.record


def print_cases(verdicts, all_traits, failing):
    for case, verdict in verdicts.items():
        fault = next((f"{aspect}: {fault}" for aspect, fault in verdict.faults.items() if fault), None)
        if fault or not failing:
            traits = [f"{trait}={value}" for trait, value in verdict.traits.items() if all_traits or trait in SUMMARY]
            print(f"{case}  F1 {verdict.f1:.2f}  {', '.join(traits)}\n    {fault or 'right'}")


def print_traits(verdicts):
    groups = defaultdict(lambda: defaultdict(list))
    for verdict in verdicts.values():
        for trait, value in verdict.traits.items():
            groups[trait][str(value) or "blank"].append(verdict)
    for trait, values in sorted(groups.items()):
        shares = sorted((score(group)[0], value, len(group)) for value, group in values.items())
        print(f"{trait:20}", " | ".join(f"{value} {share:.0%} of {count}" for share, value, count in shares))


if __name__ == "__main__":
    sys.exit(main())
