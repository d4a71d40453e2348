#!/usr/bin/env bash
# Installs deem outside the checkout, from the tarball and from a git URL, and builds a game against
# the first in every way that docs/embedding.md describes. It takes a configured build folder.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/setup.sh
source scripts/setup.sh

readonly CHECKOUT=$PWD
readonly WARNINGS=(-Wall -Wextra -Wpedantic -Werror)
BUILD=$(cd "$1" && pwd)
WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT
read -ra CJSON <<<"$(pkg-config --cflags --libs libcjson)"

# Each way must print what the first did.
play() {
    local way=$1 game=$2 curves
    for curves in near strong; do
        "$game" "$example/$curves.json" >"$curves.out"
        grep -q goblin "$curves.out"
        [[ -f $WORK/$curves.expected ]] || cp "$curves.out" "$WORK/$curves.expected"
        diff "$WORK/$curves.expected" "$curves.out"
    done
    echo "ok: $origin, $way"
}

fetch_tarball() {
    quietly make -C "$BUILD" dist
    mkdir source
    tar -xzf "$BUILD"/deem-*.tar.gz -C source --strip-components=1
}

fetch_git() {
    git clone -q "file://$CHECKOUT" source
    (cd source && quietly autoreconf -i)
}

# Not optimised, to save time. Check is hidden, since only the tests may need it. cJSON's .pc is
# made like that of 1.7.13, which leaves out the folder of the header.
install_deem() {
    mkdir -p "$WORK/packages"
    sed '/^Cflags:/s| -I[^ ]*/cjson||' "$(pkg-config --variable=pcfiledir libcjson)/libcjson.pc" \
        >"$WORK/packages/libcjson.pc"
    (cd source && quietly ./configure --prefix="$here/prefix" --cache-file="$WORK/cache" \
        --disable-dependency-tracking CFLAGS=-O0 PKG_CONFIG_LIBDIR="$WORK/packages" "$@")
    quietly make_in source install amalgamation
    prefix/bin/deem check "$example/near.json" >/dev/null
}

use_pkg_config() {
    local -a flags
    local -x PKG_CONFIG_PATH=$here/prefix/lib/pkgconfig LD_LIBRARY_PATH=$here/prefix/lib
    read -ra flags <<<"$(pkg-config --cflags --libs deem)"
    gcc -std=c11 "${WARNINGS[@]}" "$example/main.c" "${flags[@]}" -o shared
    play pkg-config ./shared

    # g++ counts a field that a designated initialiser leaves zero as missing.
    g++ -std=c++20 "${WARNINGS[@]}" -Wno-missing-field-initializers -x c++ "$example/main.c" \
        "${flags[@]}" -o g++-game
    play g++ ./g++-game
    clang++ -std=c++20 "${WARNINGS[@]}" -x c++ "$example/main.c" "${flags[@]}" -o clang++-game
    play clang++ ./clang++-game

    gcc "${WARNINGS[@]}" source/tests/embedding/bits.c "${flags[@]}" -o bits
    ./bits >"$WORK/bits.expected"
}

use_static_pkg_config() {
    local -a flags
    local -x PKG_CONFIG_PATH=$here/prefix/lib/pkgconfig
    read -ra flags <<<"$(pkg-config --static --cflags --libs deem)"
    gcc "${WARNINGS[@]}" "$example/main.c" "${flags[@]/#-ldeem/-l:libdeem.a}" -o static
    play "pkg-config, static" ./static
}

use_moved_pkg_config() {
    local -a flags
    ln -s "moved prefix" moved
    local -x PKG_CONFIG_PATH=$here/moved/lib/pkgconfig LD_LIBRARY_PATH=$here/moved/lib
    read -ra flags <<<"$(pkg-config --define-prefix --cflags --libs deem)"
    gcc "$example/main.c" "${flags[@]}" -o moved-game
    play "pkg-config, moved" ./moved-game
}

# use_cmake KIND NEEDED_LIBRARIES OPTION...
use_cmake() {
    quietly cmake -Werror=dev -S source/tests/embedding/cmake -B "cmake-$1" "${@:3}" \
        -DCMAKE_PREFIX_PATH="$here/moved prefix" -DGAME_SOURCE="$example/main.c" \
        -DCMAKE_C_FLAGS="${WARNINGS[*]}"
    quietly cmake --build "cmake-$1"
    [[ $(readelf -d "cmake-$1/game" | grep -c 'NEEDED.*libdeem') == "$2" ]]
    play "CMake, $1, moved" "cmake-$1/game"
}

# use_amalgamation COMPILER OPTION...
use_amalgamation() {
    mkdir -p deem
    cp source/amalgamation/deem.[ch] deem
    cp "$(pkg-config --variable=includedir libcjson)/cjson/cJSON.h" deem
    "$@" "${WARNINGS[@]}" -c deem/deem.c
    # One fused instruction seldom shows in a score, so look for them as well as comparing bits.
    objdump -d deem.o >deem.s
    if grep -E '\s(v?fn?m(add|sub)|fml[as])' deem.s; then
        echo "The amalgamation fuses multiplications with additions." >&2
        return 1
    fi
    "$1" "${WARNINGS[@]}" -I. "$example/main.c" deem.o "${CJSON[@]}" -lm -o amalgamated
    "$1" -I. source/tests/embedding/bits.c deem.o "${CJSON[@]}" -lm -o bits
    ./bits | diff "$WORK/bits.expected" -
    play "amalgamation, $*, same bits" ./amalgamated
}

# embed_from ORIGIN OPTION_OF_CONFIGURE...
embed_from() {
    origin=$1 here=$WORK/$1 example=$WORK/$1/source/examples/troll-and-goblin
    mkdir "$here"
    cd "$here"
    "fetch_$origin"
    install_deem "${@:2}"
    use_pkg_config
}

use_moved_tree() {
    mv prefix "moved prefix"
    "moved prefix/bin/deem" check "$example/near.json" >/dev/null
    use_moved_pkg_config
    use_cmake shared 1
    use_cmake static 0 -Ddeem_USE_STATIC_LIBS=ON
}

# Where the processor can fuse a multiplication with an addition, an optimising GCC does so unless
# it is told not to. Clang does so even when it does not optimise.
embed_from tarball
use_static_pkg_config
use_moved_tree
use_amalgamation gcc
use_amalgamation clang -march=native
embed_from git --disable-static
use_amalgamation gcc -O2 -march=native
