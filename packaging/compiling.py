"""The build step that compiles the busiest modules with mypyc. Without a C compiler they are installed as Python."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any
from zlib import crc32

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_SETUP = """
import os, sys
from mypyc.build import mypycify
from setuptools import setup

# A higher level takes twice as long to build, and most of the time goes to calls into Python anyway.
modules = mypycify(sys.argv[1:], opt_level="1", debug_level="0", group_name="tablesift.compiled")
setup(ext_modules=modules, packages=[], script_args=["build_ext", "--build-lib=built", f"--parallel={os.cpu_count()}"])
"""
_MYPY_OPTIONS = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
_BESIDE_CHECKOUT = "tablesift_compiled"


class CompilingHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = Path(tempfile.mkdtemp())
        wanted = os.environ.get("TABLESIFT_COMPILE")
        if wanted == "0":
            return
        root = Path(self.root, "src")
        paths = (path for pattern in self.config["modules"] for path in root.glob(f"tablesift/{pattern}.py"))
        sources = sorted(path.relative_to(root).as_posix() for path in paths if path.stem != "__init__")
        shutil.copytree(root, self._folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__"))
        if subprocess.call([sys.executable, "-c", _SETUP, *_MYPY_OPTIONS, *sources], cwd=self._folder):
            if wanted == "1":
                raise RuntimeError("tablesift could not be compiled")
            self.app.display_warning("tablesift could not be compiled, and will be slower")
            return
        build_data.update(pure_python=False, infer_tag=True)
        built = self._folder / "built"
        if version == "editable":
            build_data["force_include_editable"].update(self._beside_checkout(built, root, sources))
        else:
            build_data["force_include"][str(built / "tablesift")] = "tablesift"

    def _beside_checkout(self, built: Path, root: Path, sources: list[str]) -> dict[str, str]:
        """In the checkout, compiled modules would hide later edits. They go where `unedited.py` finds them."""
        shutil.copy(Path(__file__).with_name("unedited.py"), built / "__init__.py")
        sums = [f"{source} {crc32((root / source).read_bytes())}\n" for source in sources]
        (built / "sources.txt").write_text("".join(sums))
        (starter := self._folder / "starter").write_text(f"import {_BESIDE_CHECKOUT}\n")
        return {str(built): _BESIDE_CHECKOUT, str(starter): f"{_BESIDE_CHECKOUT}.pth"}

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
