#!/bin/sh
# Three invoices as targets of make, side by side. The argument `key` gives each a key.
#
#     plumbcheck effects --allow-in-flight -- sh make.sh
exec make -j3 -C "$PLUMBCHECK_STATE" -f - key="${1:-}" <<'MAKEFILE'
all: invoice-1 invoice-2 invoice-3
invoice-%: ; "$$PLUMBCHECK_EFFECT" $@ $(if $(key),--key $@) && touch $@
MAKEFILE
