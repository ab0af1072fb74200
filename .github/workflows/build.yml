name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: cargo test --locked
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist
          manylinux: auto
      - run: pip install pytest && pip install --no-index --find-links dist hipify-ts
      - run: pytest python/tests/test_hipify.py
      - run: cargo install --locked --path . --root binary
      - uses: actions/upload-artifact@v4
        with:
          name: hipify-ts-${{ matrix.os }}
          path: |
            dist/*.whl
            binary/bin/*
