#!/bin/sh
# Tells the stopped flow whether the invoice that it was sending has gone.
set -eu
run() { plumbline "$@" --store "$PLUMBCHECK_STATE/runs.db" --run invoices; }
status=$(run flow status --json)
reference=$(echo "$status" | sed 's/.*"reference":"\([^"]*\)".*/\1/')
n=$(echo "$status" | sed 's/.*"n":\([0-9]*\).*/\1/')
if grep -qx "invoice-$n" "$PLUMBCHECK_HAPPENED"; then outcome=applied; else outcome=not-applied; fi
run checkpoint effect "$reference" $outcome
