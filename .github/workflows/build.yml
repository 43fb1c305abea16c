# Builds and tests on Linux and Windows. A tag such as v1.2.0 also makes a draft release with the packages.
name: Build

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    # The formatter's and the linters' findings depend on their versions. --init reaps the window tests' orphans.
    container:
      image: debian:12
      options: --init
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: build-aux/test
      - run: build-aux/package
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: build-package/frameglass_*.deb
          if-no-files-found: error

  windows:
    runs-on: windows-latest
    timeout-minutes: 60
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          update: true
      - run: build-aux/test
      - run: build-aux/package-windows
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: build-package-windows/Frameglass-*-windows-x64*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [linux, windows]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: packages
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" packages/* --draft --verify-tag --title "Frameglass $GITHUB_REF_NAME"
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
