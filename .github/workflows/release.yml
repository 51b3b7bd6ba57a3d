# A tag such as v0.1.0 builds an archive for each system and attaches them to a draft release.
# Started by hand, it only builds them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  archive:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The program needs a C library as new as the one it was built with, and this container has glibc 2.28.
          - { os: ubuntu-latest, container: "almalinux:8", target: x86_64-unknown-linux-gnu, program: estafette }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, program: estafette.exe, flags: -C target-feature=+crt-static }
          - { os: macos-latest, target: aarch64-apple-darwin, program: estafette }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      PROGRAM: target/${{ matrix.target }}/release/${{ matrix.program }}
      RUSTFLAGS: ${{ matrix.flags }}
      TARGET: ${{ matrix.target }}
    steps:
      - name: Give the container the tools that a runner has
        if: matrix.container
        run: |
          dnf install -y alsa-lib-devel gcc git-core pkgconf python3.11
          ln -s /usr/bin/python3.11 /usr/local/bin/python
          curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        if: ${{ !matrix.container }}
        with:
          python-version: "3.11"
      - name: Install Rust
        run: rustup toolchain install 1.95 --profile minimal --target "$TARGET" && rustup default 1.95
      - name: Build
        run: cargo build --release --locked --target "$TARGET"
      - name: Play a game, and replay the saves made on Linux
        run: |
          "$PROGRAM" --version
          "$PROGRAM" run westburg --ai all=general
          for save in tests/data/format-1/*.save; do "$PROGRAM" replay "$save"; done
      - name: Pack
        run: python scripts/archive "$PROGRAM" "$TARGET"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          (cd dist && sha256sum -- * > ../SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes dist/* SHA256SUMS
