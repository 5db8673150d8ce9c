#!/usr/bin/env bash
# Usage: run-checked.sh OUTPUT OPTION PROGRAM...
#
# Builds each test program with OPTION and -fsanitize=address, and runs it.
set -euxo pipefail
output=$1 option=$2
for program in "${@:3}"; do
  read -ra flags < <(sed -n 's|^// FLAGS:||p' "$program" && echo)
  heddle-clang++ "$option" -fsanitize=address "${flags[@]}" "$program" -o "$output"
  timeout 300 "$output" | tail -n 1 | grep -x PASS
done
