name: verify
on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 2 * * 0"
permissions:
  contents: read
env:
  PROFILE: ${{ github.event_name == 'schedule' && 'full' || 'standard' }}

jobs:
  shard:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      # Without Git the checkout has no commit for the ledger to name.
      - run: apt-get update && apt-get install -y git ca-certificates
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: ./dev verify --profile "$PROFILE" --shard ${{ matrix.shard }}/${{ strategy.job-total }}
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: build/ledger

  other-systems:
    runs-on: ubuntu-latest
    container: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        system: ["debian:13", "ubuntu:24.04"]
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates
      - uses: actions/checkout@v4
      - run: ./dev verify

  analyse:
    if: ${{ github.event_name == 'schedule' }}
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates
      - uses: actions/checkout@v4
      - run: ./dev analyse

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates
      - uses: actions/checkout@v4
      - run: ./dev build
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: build/shards
      - run: build/bin/plumbcheck merge build/shards/*/*.jsonl --out build/merged/ledger.jsonl
      - if: ${{ !cancelled() }}
        run: build/bin/plumbcheck report build/merged/ledger.jsonl --out build/merged
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: evidence
          path: build/merged
