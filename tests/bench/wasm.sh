#!/usr/bin/env bash
# Builds and runs the row wasm-targets, from a build folder that holds the amalgamation.
# CJSON_SOURCE names a folder with cJSON.c and cJSON.h, if that is not build/cjson.
set -euo pipefail
top=$(cd "$(dirname "$0")/../.." && pwd)
cjson=${CJSON_SOURCE:-$top/build/cjson}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

compiler=(clang --target=wasm32-wasi -O2 -msimd128)
if [[ ! -f $cjson/cJSON.c ]] || ! command -v node >/dev/null ||
    ! "${compiler[@]}" -x c - -o "$work/probe" <<<'int main(void) { return 0; }' 2>/dev/null; then
    echo "wasm-targets -  skipped; ./run cross wasm-O3 fetches the tools and sources that it needs"
    exit
fi
"${compiler[@]}" -I"$top/include" -I"$cjson" amalgamation/deem.c "$cjson/cJSON.c" \
    "$top"/tests/bench/{contest,setup,targets,targets_baseline,wasm}.c -o "$work/bench"
node --no-warnings --experimental-wasi-unstable-preview1 "$top/tests/cross/wasi.js" "$work/bench"
