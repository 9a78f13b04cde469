name: Android

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  apk:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
      - name: Build the debug APK
        if: github.ref_type != 'tag'
        run: |
          scripts/android assembleDebug
          mkdir dist
          cp android/app/build/outputs/apk/debug/app-debug.apk dist/pinhole-debug.apk
      - name: Build and sign the release APK
        if: github.ref_type == 'tag'
        env:
          KEYSTORE_BASE64: ${{ secrets.ANDROID_KEYSTORE_BASE64 }}
          PINHOLE_KEYSTORE: ${{ runner.temp }}/release.keystore
          PINHOLE_KEYSTORE_PASSWORD: ${{ secrets.ANDROID_KEYSTORE_PASSWORD }}
          PINHOLE_KEY_ALIAS: ${{ secrets.ANDROID_KEY_ALIAS }}
        run: |
          trap 'rm -f "$PINHOLE_KEYSTORE"' EXIT
          base64 --decode <<<"${KEYSTORE_BASE64:?docs/android.md names the secrets to set}" >"$PINHOLE_KEYSTORE"
          scripts/android assembleRelease
          mkdir dist
          cp android/app/build/outputs/apk/release/app-release.apk "dist/pinhole-${GITHUB_REF_NAME#v}-android.apk"
          licences=$(find android/app/.cxx -type d -path '*/arm64-v8a/licences' -print -quit)
          zip -j "dist/pinhole-${GITHUB_REF_NAME#v}-android-licences.zip" "${licences:?}"/*
      - uses: actions/upload-artifact@v4
        with:
          name: android
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: apk
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: android
          path: dist
      - name: Attach the APK to the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null || gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber dist/*
