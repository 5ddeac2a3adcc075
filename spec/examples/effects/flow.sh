#!/bin/sh
# Sends the same invoices as a durable flow.
exec plumbline flow run "$(dirname "$0")/invoices.flow" --store "$PLUMBCHECK_STATE/runs.db" --run invoices
