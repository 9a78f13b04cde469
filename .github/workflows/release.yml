name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  PINHOLE_PAGE: standalone/standalone.html

jobs:
  standalone:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: PATH=$PATH:$CONDA/bin scripts/web build
      - uses: actions/upload-artifact@v4
        with:
          name: standalone
          if-no-files-found: error
          path: build-web/site/standalone.html

  linux:
    needs: standalone
    runs-on: ubuntu-24.04
    container: debian:12  # An older C library, so that the packages install on more systems.
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: standalone
          path: standalone
      - run: scripts/package
      - name: Install the package and draw with it
        run: |
          apt-get install -y ./build-package/pinhole_*.deb
          pinhole render --with-ui -o /tmp/window.png
      - uses: actions/upload-artifact@v4
        with:
          name: package-linux
          if-no-files-found: error
          path: |
            build-package/pinhole_*.deb
            build-package/pinhole-*.tar.gz

  windows:
    needs: standalone
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: standalone
          path: standalone
      - run: scripts/package windows
      - uses: actions/upload-artifact@v4
        with:
          name: untried-windows
          if-no-files-found: error
          path: build-windows/pinhole-*.zip

  windows-starts:
    needs: windows
    runs-on: windows-latest
    timeout-minutes: 10
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: untried-windows
      - shell: bash
        run: 7z x pinhole-*.zip && cd pinhole-*/ && ./pinhole.exe info builtin:teapot
      - uses: actions/upload-artifact@v4
        with:
          name: package-windows
          if-no-files-found: error
          path: pinhole-*.zip

  macos:
    needs: standalone
    runs-on: macos-15
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/vcpkg
      - uses: actions/download-artifact@v4
        with:
          name: standalone
          path: standalone
      - run: scripts/package
      - name: Unpack the app and start it
        run: |
          ditto -x -k build-package/pinhole-*.zip unpacked
          cd unpacked/pinhole-*/
          codesign --verify Pinhole.app
          Pinhole.app/Contents/MacOS/pinhole info builtin:teapot
      - uses: actions/upload-artifact@v4
        with:
          name: package-macos
          if-no-files-found: error
          path: build-package/pinhole-*.zip

  # One system's failure does not hold back the others' packages. The release stays a draft until someone publishes it.
  attach:
    needs: [linux, windows-starts, macos]
    if: ${{ !cancelled() && github.ref_type == 'tag' }}
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: package-*  # Each of these is uploaded only after its program has started.
          path: packages
          merge-multiple: true
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --draft --generate-notes
          gh release upload "$GITHUB_REF_NAME" packages/* --clobber
