# pip install ".[frozen]" && pyinstaller packaging/tablesift.spec
#
# One file, since it is put among the documents: a folder of libraries beside it would be searched for tables too.
import ast
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import tablesift
from PyInstaller.utils.hooks import collect_data_files, collect_delvewheel_libs_directory, collect_submodules, copy_metadata

EXTRAS = ["pandas", "pyarrow", "dask", "distributed"]
# On Windows, the DLLs that its compiled module needs lie in a folder beside the package.
OPENCC_DATA, OPENCC_DLLS = collect_delvewheel_libs_directory("opencc")


def imports_of_compiled_modules():
    """They show only in the sources, which are installed beside them."""
    for source in Path(tablesift.__file__).parent.rglob("*.py"):
        if source.with_suffix(EXTENSION_SUFFIXES[0]).exists():
            for node in ast.walk(ast.parse(source.read_bytes())):
                if isinstance(node, ast.Import):
                    yield from (alias.name for alias in node.names)
                elif isinstance(node, ast.ImportFrom):
                    yield node.module


analysis = Analysis(
    ["launcher.py"],
    binaries=OPENCC_DLLS,
    # Commands and writers are imported by name, and compiled modules hide what they import.
    hiddenimports=[
        *set(imports_of_compiled_modules()),
        *(name for package in ("tablesift", "chardetng_py", "msgspec") for name in collect_submodules(package)),
        "onnx.onnx_ml_pb2",
    ],
    # The metadata carries the licences of the libraries, and the versions that an index records.
    datas=[
        *OPENCC_DATA,
        *collect_data_files("tablesift"),
        *collect_data_files("opencc", includes=["**/t2s.json", "**/TS*.ocd2", "**/CJK*.ocd2"]),
        # Only its model is used, which is found from where the package starts.
        *collect_data_files("rapidocr", include_py_files=True, includes=["__init__.py", "models/*_rec_*.onnx"]),
        *copy_metadata("tablesift", recursive=True),
    ],
    excludes=[*EXTRAS, "rapidocr", "tkinter", "IPython", "mypy", "pytest", "setuptools"],
)
EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    analysis.binaries,
    analysis.datas,
    name="tablesift",
    console=True,
    upx=False,
)
