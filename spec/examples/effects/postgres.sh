#!/bin/sh
# `start` or `stop` a PostgreSQL of this trial's own. Its port is in $PLUMBCHECK_SCRATCH/port.
set -eu
for folder in /usr/lib/postgresql/*/bin; do PATH=$PATH:$folder; done
# It refuses to run as root, and another user cannot enter the trial's folder.
server() {
  cd /
  if [ "$(id -u)" = 0 ]; then setpriv --reuid=postgres --regid=postgres --clear-groups "$@"; else "$@"; fi
}

if [ "$1" = start ]; then
  port=$(node "$(dirname "$0")/port.mjs" | tee "$PLUMBCHECK_SCRATCH/port")
  data=$(server mktemp -d /tmp/postgres.XXXXXX | tee "$PLUMBCHECK_SCRATCH/data")
  # The server is never crashed, so it need not sync.
  server initdb --no-sync --auth trust --username dbos "$data"
  server pg_ctl start --wait -D "$data" -o "-F -h 127.0.0.1 -p $port -k $data"
else
  data=$(cat "$PLUMBCHECK_SCRATCH/data")
  server pg_ctl stop -D "$data" --mode immediate
  rm -r "$data"
fi
