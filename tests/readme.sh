#!/bin/sh
# readme.sh PROGRAMS PAGE [WORD]: runs a page's console examples with the programs in that folder,
# but for commands that start with WORD. Each must print what is shown, where "..." is any text.
set -eu
source=$(cd "$(dirname "$0")/.." && pwd)
PATH=$(cd "$1" && pwd):$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp -R "$source/spec" .
case $2 in spec/examples/*) cd "$(dirname "$2")" ;; esac

awk '/^```/ { inside = $0 == "```console"; next }
  inside && sub(/^\$ /, "") { name = sprintf("example-%02d", ++count); print >(name ".sh")
    printf "" >(name ".shown"); next }
  inside { print >(name ".shown") }' "$source/$2"

ran=0
for example in example-*.sh; do
  [ "$(cut -d' ' -f1 "$example")" != "${3:-}" ] || continue
  pattern=$(sed 's/[][*?\\]/\\&/g; s/\.\.\./*/g' "${example%.sh}.shown")
  printed=$(sh "$example" 2>&1) || true
  # shellcheck disable=SC2254  # It is a pattern on purpose.
  case $printed in
    $pattern) ran=$((ran + 1)) ;;
    *) printf '$ %s\nprinted:\n%s\n' "$(cat "$example")" "$printed" && exit 1 ;;
  esac
done
echo "$ran examples print what $2 shows"
[ "$ran" -gt 0 ]
