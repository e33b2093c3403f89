name: Release builds

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu gives the program that runs on the most systems.
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable
      - run: app/package/build
      - name: Play each sample
        run: |
          echo 'expect(Player.name).toBeTruthy();' >"$RUNNER_TEMP/enter.js"
          for game in dark-ages ultima camelot; do
            target/release/lanthorn --game $game run "$RUNNER_TEMP/enter.js"
          done
      - uses: actions/upload-artifact@v4
        with:
          name: lanthorn-${{ matrix.system }}
          path: target/package/*
