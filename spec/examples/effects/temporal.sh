#!/bin/sh
# Starts a Temporal server of this trial's own, in memory. Its port is in $PLUMBCHECK_SCRATCH/port.
set -eu
port=$(node "$(dirname "$0")/port.mjs" | tee "$PLUMBCHECK_SCRATCH/port")
TEMPORAL_VERSION_CHECK_DISABLED=1 temporal server start-dev --headless --ip 127.0.0.1 --port "$port" &
until temporal operator namespace describe --namespace default --address "127.0.0.1:$port"; do
  kill -0 $!
  sleep 0.3
done
