name: fuzz
on:
  pull_request:
  schedule:
    - cron: "17 1 * * *"
# The corpora are kept as artifacts, which later runs must be able to read.
permissions:
  actions: read
  contents: read
env:
  NIGHTLY: ${{ github.event_name == 'schedule' }}

jobs:
  fuzz:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        sanitizer: [address, undefined]
    steps:
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c++
          sanitizer: ${{ matrix.sanitizer }}
          github-token: ${{ github.token }}
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          mode: ${{ env.NIGHTLY == 'true' && 'batch' || 'code-change' }}
          fuzz-seconds: ${{ env.NIGHTLY == 'true' && 3600 || 600 }}
          sanitizer: ${{ matrix.sanitizer }}
          github-token: ${{ github.token }}

  prune:
    needs: fuzz
    if: ${{ !cancelled() && github.event_name == 'schedule' }}
    runs-on: ubuntu-latest
    steps:
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c++
          github-token: ${{ github.token }}
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          mode: prune
          fuzz-seconds: 600
          github-token: ${{ github.token }}
