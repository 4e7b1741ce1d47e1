name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tests:
    name: ${{ matrix.os }}, Python ${{ matrix.python }}, ${{ matrix.engine }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
        engine: [compiled]
        include:
          - {os: ubuntu-latest, python: "3.13", engine: interpreted}
    env:
      CLEVER_RULES_ENGINE: ${{ matrix.engine }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install
        run: python -m pip install -e ".[test]"
      - name: The quick tests
        shell: bash
        run: CI='' python -m pytest -q -n auto # without CI, the tests that find no browser are skipped

  everything:
    name: Linters, slow tests, browsers and the lowest versions
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # the script takes Chromium from Debian
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: .ci/run
