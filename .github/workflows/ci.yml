name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test-and-build:
    strategy:
      fail-fast: false
      matrix:
        # Not the latest Ubuntu, because the executable needs the glibc that it was built on.
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
      - uses: actions/cache@v4
        with:
          path: .pytest_cache/d/boost
          key: boost-${{ runner.os }}-${{ hashFiles('foretype/boost/setup/*.py') }}
      - run: scripts/test
      - run: scripts/package
      - uses: actions/upload-artifact@v4
        with:
          name: Foretype-${{ runner.os }}
          path: dist/Foretype-*
          if-no-files-found: error

  newest-python:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.14"
          cache: pip
      - uses: actions/cache@v4
        with:
          path: .pytest_cache/d/boost
          key: boost-${{ runner.os }}-${{ hashFiles('foretype/boost/setup/*.py') }}
      - run: scripts/test

  lowest-versions:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pipx install uv
      - run: scripts/test-lowest
