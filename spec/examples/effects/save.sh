#!/bin/sh
# Replaces a file by a rename, which survives a kill. Only with the argument `sync` does it survive
# a loss of power.
set -eu
cd "$PLUMBCHECK_STATE"
echo new >data.new
[ "${1:-}" != sync ] || sync data.new
mv data.new data
