# Builds the installers of the three systems. A tag vVERSION also puts them into a draft release.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  installers:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: ubuntu-24.04, launcher: talaria/bin/talaria}
          - {os: macos-15, launcher: Talaria.app/Contents/bin/talaria}
          - {os: windows-2022, launcher: Talaria Inspector/talaria.exe}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      LAUNCHER: target/package/${{ matrix.launcher }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
      - name: Install the Linux tools
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y fakeroot rpm xvfb xdotool fish desktop-file-utils shared-mime-info libgtk-3-0t64
      - name: Run the tests
        if: runner.os == 'Linux'
        run: mvn --batch-mode verify
      - name: Build
        run: packaging/build
      - name: Call the demo server
        run: '"$LAUNCHER" call demo get_note name=welcome'
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$("$LAUNCHER" --version)" = "talaria ${GITHUB_REF_NAME#v}"
      - name: Install, use and remove
        if: runner.os == 'Linux'
        run: sudo packaging/test/installers
      # AOTMode=on makes a start-up cache that the JVM would pass over an error.
      - name: Install and use the dmg
        if: runner.os == 'macOS'
        run: |
          hdiutil attach target/package/*.dmg -mountpoint "$RUNNER_TEMP/dmg"
          ditto "$RUNNER_TEMP/dmg/Talaria.app" /Applications/Talaria.app
          "$RUNNER_TEMP/dmg/Add to PATH.command"
          TALARIA_OPTS=-XX:AOTMode=on talaria call demo get_note name=welcome
      - name: Install and use the msi
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process msiexec -Wait -ArgumentList '/i', (Get-Item target/package/*.msi).FullName, '/quiet'
          $env:PATH = [Environment]::GetEnvironmentVariable('PATH', 'Machine')
          $env:JAVA_TOOL_OPTIONS = '-XX:AOTMode=on'
          talaria call demo get_note name=welcome
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          if-no-files-found: error
          path: |
            target/package/*.deb
            target/package/*.rpm
            target/package/*.tar.gz
            target/package/*.dmg
            target/package/*.msi

  release:
    if: github.ref_type == 'tag'
    needs: installers
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- * >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes ./*
