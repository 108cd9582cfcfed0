name: Wheels

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # One abi3 wheel for each system serves every Python from 3.10.
  wheel:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: "1.95"
          manylinux: auto
          args: --release --out dist
      - name: Test the wheel on the oldest Python
        run: |
          source .ci/environment "$RUNNER_TEMP/env" --group test dist/*.whl
          python -m pytest
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.system }}
          path: dist

  sdist:
    runs-on: ubuntu-latest
    env:
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: pipx run maturin sdist --out dist
      - name: Install it outside the checkout
        run: |
          source .ci/environment "$RUNNER_TEMP/env" dist/*.tar.gz
          gaemi escape examples/escape.txt
      - uses: actions/upload-artifact@v4
        with:
          name: sdist
          path: dist
