#!/bin/sh
# Builds every fuzz target into $OUT, with ClusterFuzzLite's compilers, flags and engine.
set -eu

# Those of the optimised build take no sanitizer, and one reads the manual's golden stores. So they
# are left to `plumbcheck fuzz`.
targets=$(find fuzz -name target.cpp | cut -d/ -f3 | grep -v -e '_optimised$' -e '^playground_store$')
# The system's Boost and fmt were built with libstdc++, and the last -stdlib wins.
# The targets run in another image, so they take their libraries with them.
cmake -B "$WORK/plumbline" -G Ninja -DCMAKE_BUILD_TYPE=None \
  -DCMAKE_CXX_FLAGS="$CXXFLAGS -stdlib=libstdc++ -D_GLIBCXX_ASSERTIONS" \
  -DCMAKE_EXE_LINKER_FLAGS=-Wl,--disable-new-dtags -DCMAKE_BUILD_RPATH="\$ORIGIN/lib" \
  -DPLUMBLINE_FUZZ=ON -DPLUMBLINE_FUZZ_ENGINE="$LIB_FUZZING_ENGINE" \
  -DPLUMBLINE_TESTS=OFF -DPLUMBLINE_OPTIMISED_CHECKS=OFF
# shellcheck disable=SC2086  # The list is split into words on purpose.
cmake --build "$WORK/plumbline" --parallel "$(nproc)" --target $targets

mkdir -p "$OUT/lib"
for target in $targets; do
  built=$WORK/plumbline/libexec/plumbline/$target
  folder=$(echo fuzz/*/"$target")
  cp "$built" "$OUT"
  ldd "$built" | awk '$3 ~ /^\// && $1 !~ /^lib(c|m|resolv)\.so/ { print $3 }' |
    xargs -r cp -L -t "$OUT/lib"
  [ ! -f "$folder/dictionary" ] || cp "$folder/dictionary" "$OUT/$target.dict"
  printf '[libfuzzer]\nmax_len = 4096\n' >"$OUT/$target.options"
  (cd "$folder/corpus" && cmake -E tar cf "$OUT/${target}_seed_corpus.zip" --format=zip -- *)
done
