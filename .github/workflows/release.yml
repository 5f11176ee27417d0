# Builds the archives for Linux, Windows and macOS, and checks on each that the packed programs play
# the rules' sample replays to their hashes. A tag such as v0.2.0 also drafts a release with them.
#
# This workflow has never been run.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest, since the programs need a C library as new as the one they were built with.
          - os: ubuntu-22.04
          - os: windows-latest
          - os: macos-latest
          - os: macos-latest
            flags: --target x86_64-apple-darwin
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable --no-self-update && rustup default stable
      - run: cargo xtask dist ${{ matrix.flags }}
        env:
          PEERCADE_PAGE: ${{ vars.PEERCADE_PAGE }}
          PEERCADE_RELAYS: ${{ vars.PEERCADE_RELAYS }}
          PEERCADE_ICE: ${{ vars.PEERCADE_ICE }}
      # `replay` fails unless the state has the sample's hash on every tick.
      - name: Play the sample replays
        run: |
          mkdir unpacked
          if [ "$RUNNER_OS" = Windows ]; then 7z x -ounpacked dist/*.zip; else tar -xJf dist/*.tar.xz -C unpacked; fi
          programs=(unpacked/*)
          for sample in tests/samples/replays/*.pcreplay; do "${programs[0]}/peercade-cli" replay "$sample"; done
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ strategy.job-index }}
          path: dist/peercade-*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: archives
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" archives/* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
