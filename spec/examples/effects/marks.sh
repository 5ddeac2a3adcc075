#!/bin/sh
# Sends three invoices, and marks each once it has gone. A kill between the two sends one again.
set -eu
for n in 1 2 3; do
  [ ! -e "$PLUMBCHECK_STATE/sent-$n" ] || continue
  "$PLUMBCHECK_EFFECT" "invoice-$n"
  : >"$PLUMBCHECK_STATE/sent-$n"
done
