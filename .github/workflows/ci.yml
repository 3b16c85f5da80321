name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    # Debian, because .ci/run installs Chromium with apt, and Ubuntu's package is only a snap.
    container: debian:bookworm
    timeout-minutes: 40
    steps:
      - name: Install the JDK, Maven and git
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends ca-certificates git maven openjdk-17-jdk-headless
      - uses: actions/checkout@v4
        with:
          # The compatibility guards build the last release from history.
          fetch-depth: 0
      - name: Run every check
        run: |
          git config --global --add safe.directory "$PWD"
          .ci/run
