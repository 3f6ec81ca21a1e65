import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from tables import write_csv

import run

COMMAND = [sys.executable, "-m", "tablesift"]
PLAIN = {name: value for name, value in os.environ.items() if name not in ("PYTHONIOENCODING", "PYTHONUTF8")}


def test_a_pipe_gets_the_encoding_that_its_readers_expect(tmp_path):
    encoding = "utf-8"
    if sys.platform == "win32":
        from ctypes import windll

        encoding = f"cp{windll.kernel32.GetConsoleOutputCP() or windll.kernel32.GetACP()}"
    out = subprocess.check_output([*COMMAND, "extract", write_csv(tmp_path / "a.csv", "货币资金")], env=PLAIN)
    assert "货币资金".encode(encoding, "backslashreplace") in out


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_json_is_the_same_data_in_any_encoding(tmp_path, encoding):
    source = write_csv(tmp_path / "年报𠮷.csv")
    call = [*COMMAND, "explain", source, "--contains", "Cash", "--json"]
    out = subprocess.check_output(call, env=PLAIN | {"PYTHONIOENCODING": encoding})
    assert json.loads(out)["outcome"]["file"] == str(source)


def test_a_closed_pipe_ends_the_run_quietly(tmp_path):
    call = [*COMMAND, "extract", write_csv(tmp_path / "a.csv")]
    with subprocess.Popen(call, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_the_setup_script_leaves_a_pointer_that_any_code_page_reads(tmp_path, monkeypatch):
    root = tmp_path / "表格工具"
    pointer = root / ".venv" / run.PACKAGES.replace("*", "python3") / "_editable_impl_tablesift.pth"
    pointer.parent.mkdir(parents=True)
    pointer.write_text(str(root / "src"), encoding="utf-8")
    monkeypatch.setattr(run, "VENV", root / ".venv")
    run.point_to_sources()
    assert Path(os.path.normpath(pointer.parent / pointer.read_text("ascii").strip())) == root / "src"
