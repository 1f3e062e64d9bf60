name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    container:
      image: node:22-bookworm
      # The sandboxes under test make namespaces of their own.
      options: --privileged --init
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  # Neither system has been tried, so a failure here is shown without failing the workflow.
  other-systems:
    name: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    continue-on-error: true
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    env:
      PORT: "0"
      MOOT_PRICES_URL: "off"
    steps:
      # The prompts in data/ must keep their line ends.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - run: deno install --frozen --quiet
      - run: deno task build
      # Not through bin/test.ts, which makes a PATH from Unix's system folders.
      - name: Test what needs no other program
        run: deno test -A --no-check tests/rules tests/prompts tests/host/platforms_test.ts
      - name: Start the server and hold the demo meeting
        run: |
          export MOOT_DATA_DIR="$RUNNER_TEMP/moot"
          deno run -q -P=app dist/moot.js demo
          deno run -q -P=app dist/moot.js server stop
      - name: Test the store, the server, reviews and the sandbox
        if: ${{ !cancelled() && runner.os == 'macOS' }}
        # With CI set, a test that needs Linux or a coding CLI fails instead of being skipped.
        run: >-
          env -u CI deno task test tests/store tests/server tests/workspace
          tests/e2e/meeting_test.ts tests/e2e/review_test.ts tests/e2e/sarif_test.ts
