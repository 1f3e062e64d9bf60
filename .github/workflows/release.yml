name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    container:
      image: node:22-bookworm
      # The sandboxes under test make namespaces of their own.
      options: --privileged --init
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - name: Match the tag to the version
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./deno.json").version')"
      - run: .ci/run
      - run: deno task compile --target all
      - name: Run the end-to-end tests on the binary
        run: MOOT_TEST_BIN="$PWD/dist/moot-x86_64-unknown-linux-gnu" deno task test tests/e2e tests/mcp
      - name: Gather the files and their checksums
        run: |
          deno task pack
          mkdir release
          cp dist/moot-* dist/Moot-*.tgz dist/THIRD_PARTY_NOTICES.txt LICENSE release
          cd release
          sha256sum -- * > ../SHA256SUMS
          mv ../SHA256SUMS .
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: release

  try:
    needs: build
    timeout-minutes: 10
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04-arm, binary: moot-aarch64-unknown-linux-gnu }
          - { os: macos-15, binary: moot-aarch64-apple-darwin }
          - { os: macos-15-intel, binary: moot-x86_64-apple-darwin }
          - { os: windows-2025, binary: moot-x86_64-pc-windows-msvc.exe }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: release
      - name: Hold a meeting and a jury
        env:
          BINARY: ./${{ matrix.binary }}
        run: |
          chmod +x "$BINARY"
          "$BINARY" demo
          "$BINARY" jury --demo "SQLite or Postgres?"
          "$BINARY" server stop --yes

  publish:
    needs: try
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: release
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*
