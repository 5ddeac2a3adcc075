#!/bin/sh
# A folder of impl/ or of plumbcheck includes only from itself, and from folders that come before it.
set -eu
cd "$(dirname "$0")/.."

# check ROOT FLOOR...: a floor's folders have commas between them.
check() {
  root=$1
  shift
  grep -rHE '^#include "' "$root"/*/ | awk -F'[/:"]' -v root="$root" -v floors="$*" '
    BEGIN {
      depth = split(root, unused, "/")
      for (i = split(floors, floor, " "); i > 0; --i)
        for (j = split(floor[i], names, ","); j > 0; --j) level[names[j]] = i
    }
    {
      from = $(depth + 1)
      path = $0
      sub(/^[^"]*"(plumbline\/|plumbcheck\/)?/, "", path)
      to = path ~ /^store\.h/ ? "checkpoint" : substr(path, 1, index(path, "/") - 1)
      if (depth > 1 && $0 !~ /"plumbcheck\//) next
      if (!(from in level) || (to in level && to != from && level[to] >= level[from])) { print; failed = 1 }
      ++seen
    }
    END { exit failed || !seen }'
}

check impl support store flow,checkpoint,lesson,language,playground durable
check evidence/plumbcheck ledger check,crash run,conform,effects,strength,report commands
