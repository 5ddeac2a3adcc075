#!/bin/sh
# Moves 10 from one table to another, with `synchronous` set to the argument. It makes no effect.
#
#     plumbcheck effects --faults write,power --setup 'sh sqlite.sh setup' \
#       --check 'sh sqlite.sh check' -- sh sqlite.sh full
set -eu
sql() { sqlite3 -bail "$PLUMBCHECK_STATE/bank.db" "$1"; }
case $1 in
  setup) sql 'CREATE TABLE mine AS SELECT 100 AS n; CREATE TABLE yours AS SELECT 0 AS n' ;;
  check)
    sql 'PRAGMA integrity_check; SELECT mine.n + yours.n FROM mine, yours' | xargs | tee /dev/stderr |
      grep -qx 'ok 100'
    ;;
  *) sql "PRAGMA synchronous = $1; BEGIN; UPDATE mine SET n = n - 10; UPDATE yours SET n = n + 10; COMMIT" ;;
esac
