#!/bin/sh
# dependencies.sh TREE: an edit to a host makes only the checks of what stands on it stale, and an
# edit to one file only that file's mutants.
set -eu
checks=$1/checks.cmake

# depending_on INPUT: the components of the checks that have it among their inputs.
depending_on() {
  grep -F "\"$1\"" "$checks" | sed -n 's/^stamp.*"component": "\([a-z]*\)".*/\1/p' | sort -u | xargs
}

expect() {
  [ "$(depending_on "$1")" = "$2" ] && return
  echo "An edit to $1 makes checks of '$(depending_on "$1")' stale, and not of '$2'"
  exit 1
}

expect 'impl/lesson/host/*' lesson
expect 'impl/language/host/*' language
expect 'impl/playground/host/*' playground
expect 'impl/durable/host/*' durable
expect 'impl/store/*' 'checkpoint durable playground protocol'
expect impl/lesson/host/table.cpp lesson
[ "$(grep '^stamp(mutants/' "$checks" | grep -c 'inputs.*impl/lesson/host/table.cpp')" = 1 ]
! grep -E '"inputs".*"impl(/\*|/lesson|/lesson/host)?"' "$checks" | grep -v '"component": "lesson"'
