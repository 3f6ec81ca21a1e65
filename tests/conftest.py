import pytest

from examples.reports import write_example
from tablesift.cli import main


@pytest.fixture(scope="session")
def example(tmp_path_factory):
    """Four annual reports in `reports/` and five-column rules in `rules.xlsx`. Shared, so not to be changed."""
    folder = tmp_path_factory.mktemp("example")
    write_example(folder)
    return folder


@pytest.fixture
def command(capsys):
    """Runs the command line, and gives its exit status, standard output and standard error."""

    def run(*arguments):
        status = main(list(map(str, arguments)))
        return status, *capsys.readouterr()

    return run
