name: Tests

on:
  workflow_dispatch:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, ubuntu-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
        with:
          # As a user's folder may be named.
          path: 表格工具
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python run.py test
        working-directory: 表格工具
      - run: python run.py example
        working-directory: 表格工具

  oldest-dependencies:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install uv
      - run: >-
          uv pip compile pyproject.toml --resolution lowest-direct --only-binary :all: -o oldest.txt
          --extra pandas --extra parquet --extra example --extra cluster
      - run: uv pip install --system --constraint oldest.txt --editable ".[dev]"
      - run: python -m pytest -q
