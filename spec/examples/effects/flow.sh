#!/bin/sh
# Sends the same invoices as a durable flow. The argument `key` gives each a key.
if [ "${1:-}" = key ]; then flow=keys.flow; else flow=invoices.flow; fi
exec plumbline flow run "$(dirname "$0")/$flow" --store "$PLUMBCHECK_STATE/runs.db" --run invoices
