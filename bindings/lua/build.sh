#!/usr/bin/env bash
# One step for the Lua rock: build.sh package|test|lint|bench. See bindings/run.sh.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=bindings/shared.sh
source bindings/shared.sh

readonly TOP=$PWD HERE=$PWD/bindings/lua OUT=$PWD/build/bindings/lua
VERSION=$(sed -n 's/^#define DEEM_VERSION "\([^"]*\)".*/\1/p' include/deem/base.h)
readonly VERSION ROCK=$OUT/deem-$VERSION-1.src.rock
readonly RUNTIMES=(lua5.4 luajit)

need_runtimes() {
    need gcc command -v "${CC:-cc}" gcc
    need pkg-config command -v pkg-config
    need lua5.4 command -v lua5.4
    need luajit command -v luajit
    need liblua5.4-dev pkg-config --exists lua5.4
    need libluajit-5.1-dev pkg-config --exists luajit
}

headers_of() {
    pkg-config --cflags-only-I "$1" | sed 's/^-I\([^ ]*\).*/\1/'
}

# Fills in the rockspec from the files in the current folder.
write_rockspec() {
    local file name sources='' modules=''
    for file in src/*.c; do
        sources+="\"$file\", "
    done
    for file in lua/*.lua lua/*/*.lua; do
        name=${file#lua/}
        name=${name%.lua}
        modules+="[\"${name//\//.}\"] = \"$file\", "
    done
    sed -e "s|@VERSION@|$VERSION|" -e "s|@C_SOURCES@|${sources%, }|" \
        -e "s|@LUA_MODULES@|${modules%, }|" "$HERE/deem.rockspec.in"
}

# A source rock is a zip of a rockspec and the archive that it names.
step_package() {
    local name=deem-lua-$VERSION
    need zip command -v zip
    install_missing
    provide_sources
    rm -rf "$OUT"
    mkdir -p "$OUT/$name/src/deem"
    cp -R "$HERE"/{src,lua} LICENSE "$OUT/$name"
    cp "$NATIVE"/{deem,cJSON}.[ch] "$OUT/$name/src"
    echo '#include "../deem.h"' >"$OUT/$name/src/deem/deem.h"
    (cd "$OUT/$name" && write_rockspec) >"$OUT/deem-$VERSION-1.rockspec"
    tar -czf "$OUT/$name.tar.gz" -C "$OUT" "$name"
    zip -qj "$ROCK" "$OUT/deem-$VERSION-1.rockspec" "$OUT/$name.tar.gz"
    rm -r "${OUT:?}/$name" "$OUT/$name.tar.gz"
    echo "Made ${ROCK#"$TOP"/}"
}

# install_rock RUNTIME FOLDER CFLAGS also makes Lua look for modules there first.
install_rock() {
    local version=5.4
    [[ $1 != luajit ]] || version=5.1
    quietly luarocks --lua-version "$version" --tree "$2" install "$ROCK" --deps-mode none \
        LUA_INCDIR="$(headers_of "$1")" CFLAGS="$3 -fPIC"
    export LUA_PATH="$2/share/lua/$version/?.lua;;" LUA_CPATH="$2/lib/lua/$version/?.so;;"
}

prepare_to_install() {
    need_runtimes
    need luarocks command -v luarocks
    need unzip command -v unzip
    install_missing
    [[ -f $ROCK ]] || step_package
    WORK=$(mktemp -d)
    trap 'rm -rf "$WORK"' EXIT
}

play_meadow() {
    cp -R "$HERE/examples/meadow" meadow
    mv meadow/main.lua meadow/game.lua
    cp spec/play_meadow.lua meadow/main.lua
    XDG_DATA_HOME=$PWD timeout 300 xvfb-run -a love meadow "$OUT/meadow.png"
}

step_test() {
    local runtime
    need lua-busted command -v busted
    need love command -v love
    need xvfb command -v xvfb-run
    need xauth command -v xauth
    need libgl1-mesa-dri compgen -G '/usr/lib*/*/dri/swrast_dri.so'
    prepare_to_install
    provide_command
    cp -R "$HERE/spec" docs/lua.md tests/bindings/scene.{json,hash} "$WORK"
    cp "$HERE/examples/troll-and-goblin/main.lua" examples/troll-and-goblin/near.json "$WORK"
    cd "$WORK"
    for runtime in "${RUNTIMES[@]}"; do
        echo "Under $runtime:"
        # Optimising would take longer than the tests do.
        install_rock "$runtime" "$WORK/$runtime" "${CFLAGS:--O0}"
        LUA=$runtime "$runtime" "$(command -v busted)" spec
    done
    play_meadow
}

step_lint() {
    local runtime log=$OUT-check
    need_runtimes
    need lua-check command -v luacheck
    install_missing
    provide_from_conda lua-language-server lua-language-server=3.17.1 bin
    for runtime in "${RUNTIMES[@]}"; do
        "${CC:-cc}" -fsyntax-only -std=c11 -Werror -Wall -Wextra -Wpedantic -Wshadow -Wconversion \
            -Wno-sign-conversion -Wmissing-prototypes -Wswitch-enum \
            -Iinclude -isystem "$(headers_of "$runtime")" "$HERE"/src/*.c
    done
    (cd "$HERE" && luacheck --quiet --config luacheckrc .)
    lua-language-server --check "$HERE" --configpath "$HERE/luarc.json" --checklevel Warning \
        --logpath "$log" --metapath "$log/meta"
}

step_bench() {
    local runtime
    need lua-dkjson lua5.4 -l dkjson -e ''
    prepare_to_install
    provide_benchmark_models
    cd "$HERE"
    for runtime in "${RUNTIMES[@]}"; do
        install_rock "$runtime" "$WORK/$runtime" "${CFLAGS:--O2}"
        "$runtime" bench/main.lua "$MODELS"
    done
}

case ${1:-} in
package) step_package ;;
test) step_test ;;
lint) step_lint ;;
bench) step_bench ;;
*) echo "usage: build.sh package|test|lint|bench" >&2 && exit 2 ;;
esac
