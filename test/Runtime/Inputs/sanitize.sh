#!/usr/bin/env bash
# Usage: sanitize.sh SANITIZER SOURCE_FOLDER BUILD_FOLDER
set -euo pipefail
flag=-fsanitize=$1 source=$2 build=$3

cmake -S "$source" -B "$build" -G Ninja --log-level=WARNING \
  -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 \
  -DCMAKE_PREFIX_PATH="/usr/lib/llvm-22;$source/.deps/build" \
  -DCMAKE_CXX_FLAGS="$flag -gline-tables-only"
ninja -C "$build" -j 1 heddle-runtime

for test in "$source"/test/Runtime/{threads.cu,API/*.cu}; do
  read -ra flags <<<"$(sed -n 's|^// FLAGS:||p' "$test")"
  heddle-clang++ --offload-arch=cpu -Xarch_host "$flag" "${flags[@]}" "$test" \
    -o "$build/program"
  LD_LIBRARY_PATH=$build/lib ldd "$build/program" | grep -F "$build/lib/"
  LD_LIBRARY_PATH=$build/lib "$build/program" 100000 | grep -x PASS
done
