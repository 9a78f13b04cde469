name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  debian:
    runs-on: ubuntu-24.04
    container: debian:12  # The format and lint checks depend on the versions of its tools.
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2  # scripts/web installs Emscripten with it.
        with:
          init-shell: none
      - run: .ci/run

  ubuntu:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - run: scripts/run render --with-ui -o window.png

  vcpkg:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {system: windows-latest, program: build/Release/pinhole.exe}
          - {system: macos-15, program: build/pinhole}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/vcpkg
      - run: cmake -S . -B build
      - run: cmake --build build --config Release --parallel 4
      - run: ${{ matrix.program }} info builtin:teapot
