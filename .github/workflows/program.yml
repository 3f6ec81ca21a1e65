name: Program without Python

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, program: tablesift.exe }
          - { os: macos-latest, program: tablesift }
          # The program needs a C library as new as the one that it was built on.
          - { os: ubuntu-22.04, program: tablesift }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install ".[frozen,example]"
      - run: python -m PyInstaller packaging/tablesift.spec
      - run: python packaging/check.py dist/${{ matrix.program }}
      - name: Pack it, since an artifact loses the permission to run
        if: runner.os != 'Windows'
        run: tar -czf dist/tablesift.tar.gz -C dist tablesift && rm dist/tablesift
      - uses: actions/upload-artifact@v4
        with:
          name: tablesift-${{ runner.os }}-${{ runner.arch }}
          path: dist/
