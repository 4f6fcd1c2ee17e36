name: npm

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # Each platform builds its tarballs, and runs the package's tests and the example's goldens on them.
  pack:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Linux on offer, since a build needs the C library that it was made with.
          - { os: ubuntu-22.04, platform: linux-x64 }
          - { os: ubuntu-22.04-arm, platform: linux-arm64 }
          - { os: macos-latest, platform: darwin-arm64 }
          - { os: windows-latest, platform: win32-x64 }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup default 1.94
      - run: cargo xtask npm --platforms linux-x64,linux-arm64,darwin-arm64,win32-x64
      - run: npm install --no-save ../../target/npm/*.tgz && npm test
        working-directory: crates/onionskin-node
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: target/npm/*.tgz
