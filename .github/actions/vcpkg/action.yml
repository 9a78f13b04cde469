name: Set up vcpkg
description: Provides vcpkg, and glad and the DejaVu fonts, for which vcpkg has no ports. For Windows and macOS.

runs:
  using: composite
  steps:
    - shell: bash
      run: |
        git clone https://github.com/microsoft/vcpkg "$RUNNER_TEMP/vcpkg"
        echo "VCPKG_ROOT=$RUNNER_TEMP/vcpkg" >>"$GITHUB_ENV"
        pipx install glad2
    - if: runner.os == 'macOS'
      shell: bash
      run: brew install --cask font-dejavu
    - if: runner.os == 'Windows'
      shell: bash
      run: choco install --yes dejavufonts
