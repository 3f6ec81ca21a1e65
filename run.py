"""Sets up .venv and runs the example or the checks. It needs nothing but Python.

python run.py example
python run.py test [PYTEST OPTIONS]
"""

import os
import subprocess
import sys
import venv
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PACKAGES = "Lib/site-packages" if os.name == "nt" else "lib/*/site-packages"


def module(*arguments):
    if status := subprocess.call([PYTHON, "-m", *arguments], cwd=ROOT):
        sys.exit(status)


def point_to_sources():
    """An editable install writes their full path in UTF-8, which Python before 3.13 reads in the system's code page."""
    if VENV.is_symlink():
        return
    for pointer in VENV.glob(f"{PACKAGES}/_*tablesift.pth"):
        pointer.write_text("../" * len(pointer.relative_to(VENV).parts) + "src\n")


def build_digest():
    """Of the project's requirements, and of the modules that installing compiles."""
    import tomllib

    project = (ROOT / "pyproject.toml").read_bytes()
    modules = tomllib.loads(project.decode())["tool"]["hatch"]["build"]["targets"]["wheel"]["hooks"]["custom"][
        "modules"
    ]
    if os.environ.get("TABLESIFT_COMPILE") == "0":
        modules = []
    sources = sorted(path for pattern in modules for path in ROOT.glob(f"src/tablesift/{pattern}.py"))
    return sha256(b"".join([project, *map(Path.read_bytes, sources)])).hexdigest()


def install(extra):
    """Again only when something that it depends on has changed."""
    point_to_sources()
    stamp, digest = VENV / "installed", build_digest()
    if stamp.exists() and stamp.read_text() in (f"{extra} {digest}", f"dev {digest}"):
        return
    print("Installing into .venv, which takes a few minutes ...", flush=True)
    if not any(PYTHON.parent.glob("pip*")):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    module("pip", "install", "--quiet", "--disable-pip-version-check", "--editable", f".[{extra}]")
    point_to_sources()
    # As pip does for a wheel. Where Python may not write bytecode, every start would parse the sources again.
    module("compileall", "-q", "src")
    stamp.write_text(f"{extra} {digest}")


def example():
    install("example")
    module("examples.reports", "example")
    for command in (
        "extract example/reports --rules example/rules.xlsx -o example/tables.xlsx",
        "panel example/reports --rules cn-annual-report -o example/panel.xlsx",
    ):
        print(f"\n$ tablesift {command}", flush=True)
        module("tablesift", *command.split())


def test(*options):
    install("dev")
    module("ruff", "check")
    module("ruff", "format", "--check")
    module("mypy")
    module("tests.layout")
    module("pytest", "-q", *options)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("tablesift needs Python 3.11 or later.")
    if sys.argv[1:] == ["example"]:
        example()
    elif sys.argv[1:2] == ["test"]:
        test(*sys.argv[2:])
    else:
        sys.exit(__doc__)
