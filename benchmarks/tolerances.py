"""Do the tests notice when a module of the PDF reader has its tolerances cut by a quarter?

    python benchmarks/tolerances.py [MODULE]... [--each] [--factor 0.75]

A tolerance is an upper-case module constant whose value is a number. Whole numbers stay whole, since a crash on a
fractional index would prove nothing. No file is changed: each trial is a run of pytest that rewrites the module as it
is imported, so values derived from the constants change too. The exit status is 1 if some trial went unnoticed.
"""

import argparse
import ast
import os
import re
import subprocess
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
READER = ROOT / "src/tablesift/readers/paged"
STAGES = ("geometry", "structure", "detect", "assemble")
SUITES = ("tests/pdf/test_tolerances.py", "tests/typeset", "tests/pdf")
TRIAL = "TOLERANCE_TRIAL"


def tolerances(tree):
    """The name of each tolerance, with the literal that gives its value."""
    found = {}
    for node in tree.body:
        if isinstance(node, ast.Assign | ast.AnnAssign):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            pairs = [(target, node.value)]
            if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
                pairs = zip(target.elts, node.value.elts, strict=True)
            for name, value in pairs:
                literal = value.operand if isinstance(value, ast.UnaryOp) else value
                if getattr(name, "id", "").isupper() and type(getattr(literal, "value", None)) in (int, float):
                    found[name.id] = literal
    return found


def scaled(value, factor):
    return round(value * factor) if isinstance(value, int) else value * factor


def pytest_addoption():
    """The first hook that pytest calls, before any conftest imports the reader. Sets up the trial that is named."""
    module, factor, *names = os.environ[TRIAL].split()
    get_code = SourceFileLoader.get_code

    def get_changed_code(loader, name):
        if not name.endswith(f"paged.{module}"):
            return get_code(loader, name)
        tree = ast.parse(loader.get_source(name))
        for constant, literal in tolerances(tree).items():
            if constant in names:
                literal.value = scaled(literal.value, float(factor))
        return compile(tree, loader.path, "exec")

    SourceFileLoader.get_code = get_changed_code


def first_failure(suite, module="none", factor=1, names=()):
    """The name of the first test that fails, or None."""
    command = [sys.executable, "-m", "pytest", suite, "-xq", "--tb=no", "-pbenchmarks.tolerances", "-pno:cacheprovider"]
    environment = os.environ | {TRIAL: " ".join([module, str(factor), *names]), "TABLESIFT_COMPILE": "0"}
    run = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, errors="replace")
    failure = re.search(r"^FAILED \S+?::(\S+)", run.stdout, re.MULTILINE)
    if run.returncode and not failure:
        sys.exit(f"pytest could not run {suite}:\n{run.stdout}{run.stderr}")
    return failure and failure[1]


def trials(wanted, factor, each):
    for path in (path for stage in STAGES for path in sorted((READER / stage).glob("*.py"))):
        module = f"{path.parent.name}.{path.stem}"
        if not wanted or {module, path.parent.name, path.stem} & set(wanted):
            found = tolerances(ast.parse(path.read_bytes()))
            names = [name for name, literal in found.items() if scaled(literal.value, factor) != literal.value]
            yield from ((module, group) for group in ([[name] for name in names] if each else [names]) if group)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("modules", nargs="*", help="stages or modules, as in detect or structure.rows; all by default")
    parser.add_argument("--each", action="store_true", help="one constant at a time, not one module")
    parser.add_argument("--factor", type=float, default=0.75)
    options = parser.parse_args()
    chosen = list(trials(options.modules, options.factor, options.each))
    if not chosen:
        parser.error("no such module has tolerances")
    for suite in SUITES:
        if failure := first_failure(suite):
            sys.exit(f"{suite} fails with nothing changed: {failure}")
    unnoticed = 0
    for module, names in chosen:
        # A later suite runs only where the earlier ones notice nothing.
        failures = ((suite, first_failure(suite, module, options.factor, names)) for suite in SUITES)
        verdict = next((f"{suite}: {failure}" for suite, failure in failures if failure), None)
        unnoticed += not verdict
        print(f"{module:28}{names[0] if options.each else len(names):<4} {verdict or 'UNNOTICED'}", flush=True)
    print(f"{len(chosen) - unnoticed} of {len(chosen)} noticed")
    return bool(unnoticed)


if __name__ == "__main__":
    sys.exit(main())
