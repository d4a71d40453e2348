#!/usr/bin/env bash
# Builds deem as games do that have no autotools: with CMake from the last commit, and as a Windows
# DLL from the amalgamation. `.ci/build-systems.sh CHECK...` runs only those checks.
# shellcheck disable=SC2317  # checks are called by name
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=bindings/shared.sh
source bindings/shared.sh
# shellcheck source=tests/bindings/library.sh
source tests/bindings/library.sh

readonly CHECKS=(release debug subdirectory no_cjson dll msvc)
readonly CHECKOUT=$PWD MINGW=x86_64-w64-mingw32
readonly WARNINGS=(-Wall -Wextra -Wpedantic -Werror)
readonly FROM_GIT=("-DURL=file://$CHECKOUT" "-DTAG=$(git rev-parse HEAD)")
WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT

hide_autotools() {
    local program
    mkdir "$WORK/bin"
    for program in aclocal autoconf automake autoreconf awk libtool libtoolize m4 pkg-config; do
        ln -s "$(type -P false)" "$WORK/bin/$program"
    done
    PATH=$WORK/bin:$PATH
}

configure_game() {
    cp "$CHECKOUT/tests/embedding/cmake/CMakeLists.txt" .
    cmake -Werror=dev -S . -B build -DGAME_SOURCE="$SCENE.c" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "$@"
}

play_game() {
    quietly configure_game "$@"
    quietly cmake --build build --parallel "$JOBS"
    require_the_scenes_hash build/game
}

# Prints the last level of optimisation that one of deem's files was given.
level_of_optimisation() {
    grep '"command".*lib/simd/sse2\.c' build/compile_commands.json | sed -n 's/.* \(-O.\) .*/\1/p'
}

# The game's flags would change the scene's hash, or stop the build, if they reached deem.
check_release() {
    play_game "${FROM_GIT[@]}" -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_COMPILER=clang \
        -DCMAKE_C_FLAGS="${WARNINGS[*]} -march=native -ffast-math"
}

check_debug() {
    play_game "${FROM_GIT[@]}" -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS="${WARNINGS[*]}"
    [[ $(level_of_optimisation) == -O2 ]]
}

check_subdirectory() {
    git clone -q "file://$CHECKOUT" deem
    play_game -DCMAKE_BUILD_TYPE=Debug -Ddeem_OPTIMIZE=OFF -DBUILD_SHARED_LIBS=ON \
        -Ddeem_CJSON_SOURCE="$NATIVE"
    [[ -z $(level_of_optimisation) ]]
    require_just_the_public_functions build/deem/libdeem.so
}

check_no_cjson() {
    git clone -q "file://$CHECKOUT" deem
    (! configure_game -DCMAKE_FIND_ROOT_PATH="$PWD" -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY) &>said
    grep -q 'deem needs cJSON' said
    (! configure_game -Ddeem_CJSON_SOURCE="$PWD") &>said
    grep -q 'deem_CJSON_SOURCE must be' said
}

# It takes a compiler with deem.c or its object.
play_dll() {
    "$@" "${WARNINGS[@]}" -shared -static-libgcc -DCJSON_HIDE_SYMBOLS "$NATIVE/cJSON.c" -o deem.dll
    require_just_the_public_functions deem.dll
    "$MINGW-gcc" -I"$CHECKOUT/include" "$SCENE.c" deem.dll -o scene.exe
    require_the_scenes_hash wine scene.exe
}

check_dll() {
    play_dll "$MINGW-gcc" "$NATIVE/deem.c"
}

# Clang knows no `#pragma fp_contract`, but has nothing to fuse with here. MinGW's library has
# another name for the function that grows the stack, and its linker cannot read MSVC's exports.
check_msvc() {
    clang --target=x86_64-pc-windows-msvc -std=c11 "${WARNINGS[@]}" -Wvla -Wmicrosoft \
        -Wno-unknown-pragmas -Wno-unused-function -fgnuc-version=12 -isystem "/usr/$MINGW/include" \
        -include "$CHECKOUT/tests/embedding/as_msvc.h" -c "$NATIVE/deem.c" -o deem.o
    llvm-objcopy --redefine-sym __chkstk=___chkstk_ms deem.o
    play_dll clang --target="$MINGW" -fuse-ld=lld \
        -L"$(dirname "$("$MINGW-gcc" -print-libgcc-file-name)")" deem.o
}

for program in clang cmake git lld; do
    need "$program" command -v "$program"
done
need_build_tools
need_library_checks
need_windows_tools
install_missing
provide_sources
prepare_wine
hide_autotools
(($#)) || set -- "${CHECKS[@]}"
for check; do
    mkdir "$WORK/$check game"
    cd "$WORK/$check game"
    "check_$check"
    echo "ok: $check"
done
