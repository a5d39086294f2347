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
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - uses: actions/cache@v5
        with:
          path: .pytest_cache/d/boost
          key: boost-${{ runner.os }}-${{ hashFiles('foretype/boost/setup/*.py') }}
      - run: scripts/test

  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The program needs the glibc that it was built on, so it is built on an old one.
          - { os: ubuntu-24.04, container: "ubuntu:22.04" }
          - { os: windows-latest }
          - { os: macos-latest }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    steps:
      - if: runner.os == 'Linux'
        run: apt-get update && apt-get install -y --no-install-recommends binutils ca-certificates libsqlite3-0
      - if: runner.os == 'Windows'
        run: choco install nsis --no-progress && echo 'C:\Program Files (x86)\NSIS' >> "$GITHUB_PATH"
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: scripts/package
      - uses: actions/upload-artifact@v6
        with:
          name: Foretype-${{ runner.os }}
          path: dist/Foretype-*
          if-no-files-found: error

  newest-python:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
          cache: pip
      - uses: actions/cache@v5
        with:
          path: .pytest_cache/d/boost
          key: boost-${{ runner.os }}-${{ hashFiles('foretype/boost/setup/*.py') }}
      - run: scripts/test

  lowest-versions:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pipx install uv
      - run: scripts/test-lowest
