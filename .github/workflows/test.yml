name: test

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    # The weekly run drops the pins, to give warning of a new release that breaks the course.
    name: Linux, ${{ github.event_name == 'schedule' && 'newest' || 'pinned' }} versions
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - uses: actions/setup-node@v7
        with:
          node-version-file: .node-version
      - run: make test ${{ github.event_name == 'schedule' && 'PINS=' || '' }}
        env:
          CHROMIUM: google-chrome
          REQUIRE_BROWSER: "1"

  quick:
    name: Quick tests, ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      # Windows has no make, so these are the steps of `make test-quick`, without the linters.
      - run: python -m pip install -c constraints.txt -c constraints-dev.txt --editable ".[dev]"
      - run: python -m pytest --numprocesses=auto -m "not slow"
