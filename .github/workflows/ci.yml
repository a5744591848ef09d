# Each check is a script that also runs on a developer's machine. docs/testing.md describes them.
name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  check:
    name: ${{ matrix.script }}
    runs-on: ubuntu-24.04
    container: debian:12 # the linters' verdicts depend on their versions
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        script: [.ci/run, scripts/check-windows, scripts/check-wasm]
    steps:
      - name: Install git, for a checkout with its history
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends ca-certificates git make
          git config --system --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the test package/released builds against the last release
          persist-credentials: false
      - run: ${{ matrix.script }}
