#!/usr/bin/env bash
# Usage: compare_random.sh SPIRV_VAL PREFIX SEED...
#
# For each seed, random IR must compute the same after the round trip through
# SPIR-V as it does when LLVM compiles it directly for this machine.
set -euo pipefail
inputs=$(dirname "$0") validator=$1 out=$2
shift 2

run() {
  sed -E 's/(ptx|spir)_kernel//; /^target /d' "$1" >"$out.host.ll"
  clang -w --rtlib=compiler-rt "$out.host.ll" "$inputs/run_random.c" -lm -o "$out.exe"
  "$out.exe"
}

for seed in "$@"; do
  echo "seed $seed"
  python3 "$inputs/random_ir.py" "$seed" >"$out.ll"
  opt -S -load-pass-plugin "$HEDDLE_PASSES" -passes=heddle-legalize,heddle-round-trip \
    -heddle-save-spirv="$out.spv" "$out.ll" >"$out.read.ll"
  "$validator" "$out.spv"
  run "$out.ll" >"$out.want"
  run "$out.read.ll" >"$out.got"
  diff "$out.want" "$out.got"
done
