name: fuzz
on:
  pull_request:
  # Each of these uploads the corpora, and one run can upload under a name only once.
  schedule:
    - cron: "17 1 * * *"  # With AddressSanitizer.
    - cron: "17 4 * * *"  # With UndefinedBehaviorSanitizer.
    - cron: "17 7 * * *"  # Pruning.
# The corpora are kept as artifacts, which later runs must be able to read.
permissions:
  actions: read
  contents: read
# A scheduled run starts from the corpora of the one before it.
concurrency:
  group: fuzz-${{ github.event_name == 'schedule' && 'corpora' || github.ref }}

jobs:
  change:
    if: ${{ github.event_name == 'pull_request' }}
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        sanitizer: [address, undefined]
    steps:
      # The actions read base_os_version from the workspace. Without it they take an older image,
      # whose glibc cannot run the targets.
      - uses: actions/checkout@v4
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c++
          sanitizer: ${{ matrix.sanitizer }}
          github-token: ${{ github.token }}
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          mode: code-change
          fuzz-seconds: 600
          sanitizer: ${{ matrix.sanitizer }}
          github-token: ${{ github.token }}

  corpora:
    if: ${{ github.event_name == 'schedule' }}
    runs-on: ubuntu-latest
    env:
      SANITIZER: ${{ github.event.schedule == '17 4 * * *' && 'undefined' || 'address' }}
      PRUNING: ${{ github.event.schedule == '17 7 * * *' }}
    steps:
      - uses: actions/checkout@v4
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c++
          sanitizer: ${{ env.SANITIZER }}
          github-token: ${{ github.token }}
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          mode: ${{ env.PRUNING == 'true' && 'prune' || 'batch' }}
          fuzz-seconds: ${{ env.PRUNING == 'true' && 600 || 3600 }}
          sanitizer: ${{ env.SANITIZER }}
          github-token: ${{ github.token }}

  totals:
    if: ${{ github.event.schedule == '17 7 * * *' }}
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/cache@v4
        with:
          path: build/fuzz/*/corpus
          key: corpora-${{ github.run_id }}
          restore-keys: corpora-
      - run: ./dev fuzz --minutes 60
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: fuzz-ledger
          path: |
            build/fuzz/ledger
            build/fuzz/*/findings
