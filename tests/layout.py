"""Checks the import contracts in pyproject.toml. import-linter cannot be run with -m, so this module is."""

import sys

from importlinter.cli import lint_imports

if __name__ == "__main__":
    sys.exit(lint_imports(no_cache=True))
