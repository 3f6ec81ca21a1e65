import subprocess
import sys


def loaded_by(code, *arguments):
    script = f"import sys, tablesift.cli; {code}; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script, *map(str, arguments)], capture_output=True, check=True)
    return set(done.stdout.decode().split())


def test_a_command_leaves_what_reading_needs_to_its_workers(example, tmp_path):
    report = next((example / "reports").glob("*.pdf"))
    loaded = loaded_by("tablesift.cli.main(sys.argv[1:])", "extract", report, "-o", tmp_path / "tables.xlsx")
    assert (tmp_path / "tables.xlsx").exists()
    assert not loaded & {"numpy", "tablesift.meaning.interpretation", "tablesift.standards"}


def test_a_plain_table_is_read_without_numpy_or_the_standards(tmp_path):
    rows = "<tr><td>Town<td>People<tr><td>Ash<td>120<tr><td>Elm<td>340"
    (tmp_path / "towns.html").write_text(f"<table>{rows}</table>")
    loaded = loaded_by("assert tablesift.read(sys.argv[1], contains='Elm')", tmp_path / "towns.html")
    assert not loaded & {"numpy", "tablesift.standards", "tablesift.corrections"}


def test_the_program_forks_its_workers_on_linux_and_writes_the_same(example, tmp_path):
    reports = sorted((example / "reports").glob("*.pdf"))
    options = ["extract", *map(str, reports), "--language", "zh", "--jobs", "2", "-o"]
    forbid = "import subprocess; subprocess.Popen.__init__ = None" if sys.platform == "linux" else "pass"
    loaded_by(f"{forbid}; assert not tablesift.cli.main()", *options, tmp_path / "forked.jsonl")
    loaded_by("assert not tablesift.cli.main(sys.argv[1:])", *options, tmp_path / "started.jsonl")
    assert (tmp_path / "forked.jsonl").read_bytes() == (tmp_path / "started.jsonl").read_bytes() != b""
