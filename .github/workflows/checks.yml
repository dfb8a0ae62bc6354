name: Checks

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: checks-${{ github.ref }}
  cancel-in-progress: true

jobs:
  tests-and-linters:
    runs-on: ubuntu-latest
    # The tests drive Debian's builds of Chromium, Firefox and WebKitGTK. Ubuntu has the first two only as snaps.
    container:
      image: python:3.11-bookworm
      options: --init --shm-size=1g
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: .ci/run

  course:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install .
      - run: explainer check
      # Labs need Node.js to fetch their Python, and GitHub's runners have it.
      - run: explainer build --require-python
