name: test

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.15"
      - run: pip install -e ".[dev]"
      - run: pre-commit run --all-files --show-diff-on-failure

  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-latest
            pytest-arguments: -n auto
          - os: macos-latest
            pytest-arguments: -n auto
          # The main suite needs POSIX signals and pseudo-terminals.
          - os: windows-latest
            pytest-arguments: --noconftest tests/windows plugins
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          # The last one is the default. Some tests run scripts with the older one.
          python-version: |
            3.11
            3.15
      - run: pip install -e ".[test]"
      - run: aoc run --day 11
      - run: pytest ${{ matrix.pytest-arguments }}
