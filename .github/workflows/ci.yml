name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test-and-build:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu on offer, because the executable needs the glibc that it was built on.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
      - run: scripts/test
      - run: scripts/package
      - uses: actions/upload-artifact@v4
        with:
          name: Foretype-${{ runner.os }}
          path: dist/Foretype-*
          if-no-files-found: error
