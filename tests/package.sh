#!/bin/sh
# Tries what ./dev package made, as a stranger would, and builds an outside host in both ways.
set -eu
source=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Unpacked away from /usr, which also shows that it can be moved.
dpkg-deb --extract "$source"/build/plumbline*.deb deb
mkdir tar
tar -C tar --strip-components 1 -xf "$source"/build/plumbline*.tar.xz
diff -r deb/usr tar | grep -vE '^Only in tar/(lib: plumbline|share/doc/plumbline/licences: )' && exit 1
# The .tar.xz needs only the libraries of C and C++ from the system.
if ldd tar/bin/* tar/libexec/plumbline/* | grep ' => ' |
  grep -vE "=> $work/tar/|lib(c|m|gcc_s|resolv|stdc\\+\\+)\.so"; then
  echo "package.sh: the .tar.xz lacks those libraries" >&2
  exit 1
fi
dpkg-deb --field "$source"/build/plumbline*.deb Depends | grep -q libsqlite3-0
if grep -rl "$source" deb/usr/share deb/usr/lib/cmake; then
  echo "package.sh: those files name the checkout" >&2
  exit 1
fi
for name in tree-sitter tree-sitter-javascript tree-sitter-python tree-sitter-typescript; do
  grep -qi copyright "deb/usr/share/doc/plumbline/licences/$name.txt"
done
for page in README.md spec/durable.md spec/effects.md spec/examples/contract/README.md; do
  "$source/tests/readme.sh" "$work/tar/bin" $page
done
deb/usr/bin/plumbcheck verify --check flow_faults | grep 'flow_faults/.* were not run'
# The packaged checks are stripped, and this one has callgrind count inside itself.
deb/usr/bin/plumbcheck verify --check language_bench --profile smoke

build() {
  target=$1
  shift
  rm -rf host
  cmake -S "$source/tests/embedding" -B host -G Ninja -DCMAKE_CXX_COMPILER=g++ \
    --no-warn-unused-cli "$@" >/dev/null
  cmake --build host --target all "$target" >build.log || { cat build.log && exit 1; }
  "host/$target"
}
build_with_flow_alone() {
  for package in Boost OpenSSL PkgConfig SQLite3 nlohmann_json; do
    set -- "$@" "-DCMAKE_DISABLE_FIND_PACKAGE_$package=ON"
  done
  build host "$@"
}
build others -DALSO="store;lesson;playground;language_client" -DCMAKE_PREFIX_PATH="$work/deb/usr"
build_with_flow_alone -DCMAKE_PREFIX_PATH="$work/deb/usr" -DCMAKE_BUILD_TYPE=Release
build_with_flow_alone -DFROM_GIT="file://$source" -DAT_COMMIT="$(git -C "$source" rev-parse HEAD)"
if find host -name '*plumbline_language*.a' | grep .; then exit 1; fi
echo "The packages work"
