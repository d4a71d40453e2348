#!/usr/bin/env bash
# One step of the TypeScript binding: package, test, lint or bench. bindings/run.sh says what each is.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=bindings/shared.sh
source bindings/shared.sh

readonly TOP=$PWD HERE=$PWD/bindings/typescript OUT=$PWD/build/bindings/typescript
readonly TARBALL=$OUT/deem.tgz
readonly TSC=$TOP/node_modules/.bin/tsc
readonly TSC_FLAGS=(--strict --target es2022 --module nodenext --lib es2022 --types node)
readonly CLANG=(clang --target=wasm32-wasi -msimd128 -mnontrapping-fptoint -msign-ext)

provide_tools() {
    need nodejs command -v node
    need npm command -v npm
    install_missing
    provide_node_tools
}

write_model_types() {
    node "$HERE/model-types.mjs" curves/model.schema.json >"$HERE/src/model.ts"
}

compile_library() {
    local name
    provide_sources
    for name in deem cJSON; do
        if [[ ! $OUT/$name.o -nt $NATIVE/$name.c || ! $OUT/$name.o -nt $NATIVE/$name.h ]]; then
            echo "Compiling $name.c for WebAssembly"
            "${CLANG[@]}" -O2 -c "$NATIVE/$name.c" -o "$OUT/$name.o"
        fi
    done
}

# link_module FOLDER puts deem.wasm beside the compiled TypeScript, once that agrees with C's headers.
# The stack comes first, so that running out of it traps, and no address reaches the sign bit.
link_module() {
    local -a exports
    mapfile -t exports < <(sed -En 's/^  ((deem|glue)_\w+|malloc|free):.*/-Wl,--export=\1/p' \
        "$HERE/src/native.ts")
    node "$HERE/native/checks.mjs" "$1/layout.js" |
        "${CLANG[@]}" -Iinclude -I"$HERE/native" -fsyntax-only -x c -
    "${CLANG[@]}" -O2 -Wall -Wextra -Werror -Iinclude -c "$HERE/native/glue.c" -o "$OUT/glue.o"
    "${CLANG[@]}" -mexec-model=reactor "$OUT"/{deem,cJSON,glue}.o "${exports[@]}" -o "$1/deem.wasm" \
        -Wl,--strip-all,--stack-first,-z,stack-size=$((1 << 20)),--max-memory=$((1 << 31))
}

# The module holds cJSON and parts of wasi-libc, whose licences ask to go with it.
write_notices() {
    local libc=/usr/share/doc/wasi-libc/copyright
    cjson_notice
    echo "deem.wasm also holds parts of wasi-libc."
    [[ ! -f $libc ]] || cat "$libc"
}

step_package() {
    local package=$OUT/package
    need_wasm_tools
    provide_tools
    rm -rf "$package" "$TARBALL"
    mkdir -p "$package"
    compile_library
    write_model_types
    "$TSC" -p "$HERE/tsconfig.package.json" --outDir "$package"
    mv "$package/src" "$package/dist"
    rm "$package"/example/*.d.ts
    cp "$HERE/package.json" LICENSE curves/model.schema.json "$package"
    cp "$HERE"/example/* "$package/example"
    cp docs/typescript.md "$package/README.md"
    write_notices >"$package/NOTICES"
    link_module "$package/dist"
    mv "$OUT/$(npm pack --silent --pack-destination "$OUT" "$package")" "$TARBALL"
    echo "Made ${TARBALL#"$TOP"/}"
}

# Goes to a new project outside the checkout, which has the package and what the tests need.
enter_project() {
    [[ -f $TARBALL ]] || step_package
    provide_tools
    PROJECT=$(mktemp -d)
    trap 'rm -rf "$PROJECT"' EXIT
    cd "$PROJECT"
    echo '{"private": true, "type": "module"}' >package.json
    quietly npm install --offline --no-audit --no-fund "$TARBALL"
    ln -s "$TOP"/node_modules/{@types,playwright-core} node_modules
}

# Copies one of the binding's folders into the project as JavaScript. The lint step checks its types.
bring_folder() {
    cp -R "$HERE/$1" .
    "$TSC" "${TSC_FLAGS[@]}" --noCheck --noResolve "$1"/*.ts
}

blocks_of_quick_start() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{//!p}" "$TOP/docs/typescript.md"
}

# Its code must satisfy the package's own types, and print what the page shows. The type of a model
# must also accept the file that has every key.
run_quick_start() {
    blocks_of_quick_start ts >first.ts
    {
        echo 'export const model: import("deem").Model ='
        cat "$TOP/tests/files/every_key/model.json"
    } >every-key.ts
    "$TSC" "${TSC_FLAGS[@]}" --skipDefaultLibCheck first.ts every-key.ts
    node first.js >printed
    blocks_of_quick_start text | diff - printed
    echo "The quick start prints what it shows."
}

step_test() {
    need chromium command -v "${CHROMIUM:-chromium}"
    provide_command
    enter_project
    run_quick_start
    bring_folder test
    DEEM_SOURCE=$TOP node --expose-gc --test --test-reporter=spec test/*.test.js
}

step_lint() {
    provide_tools
    write_model_types
    "$TSC" -p "$HERE"
    node_modules/.bin/eslint --max-warnings 0 "$HERE"
}

step_bench() {
    provide_benchmark_models
    enter_project
    bring_folder bench
    node bench/main.js "$MODELS"
}

case ${1:-} in
package) step_package ;;
test) step_test ;;
lint) step_lint ;;
bench) step_bench ;;
*) echo "usage: build.sh package | test | lint | bench" >&2 && exit 2 ;;
esac
