name: Release

on:
  release:
    types: [published]

permissions:
  contents: write

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  # Attaches the command for each system to the release.
  command:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program runs on any Linux whose C library is at least as new as that of its build.
          - { system: ubuntu-22.04, name: linux-x86_64 }
          - { system: ubuntu-22.04-arm, name: linux-aarch64 }
          - { system: macos-latest, name: macos-aarch64 }
          - { system: macos-15-intel, name: macos-x86_64 }
          - { system: windows-latest, name: windows-x86_64 }
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    env:
      FOLDER: gaemi-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo install --locked --no-track --path crates/gaemi-cli --root "$FOLDER"
      - name: Try it
        run: |
          "$FOLDER/bin/gaemi" level check examples/crypt-fixed.txt --spent a
      - name: Pack it
        run: |
          cp README.md LICENSE-* crates/gaemi-draw/font/NOTICE "$FOLDER"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "$FOLDER.zip" "$FOLDER"; else tar czf "$FOLDER.tar.gz" "$FOLDER"; fi
      - name: Attach it
        run: gh release upload "$TAG" "$FOLDER".* --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
