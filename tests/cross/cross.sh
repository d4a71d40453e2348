#!/usr/bin/env bash
# Builds the scene for each leg and plays it under every setting; then each leg restores the
# snapshots of all. The scene has two models, and every run must end with the hash in the model's
# .hash file.
#
#     cross.sh [LEG...]      a leg is a target and a level, such as aarch64-O3; the default is all
#
# CROSS_SETTINGS=some plays a third of the settings, among them every instruction set.
# CJSON_SOURCE names a folder with cJSON.c and cJSON.h; without it they come from `apt-get source`.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=scripts/setup.sh
source scripts/setup.sh
# shellcheck source=scripts/cjson.sh
source scripts/cjson.sh
# shellcheck source=scripts/targets.sh
source scripts/targets.sh

readonly ALL_LEGS=({gcc,clang,aarch64,windows,wasm}-{O3,O0} i686-{O3,O1} {gcc,clang}-unsafe)
readonly MODELS=(scene jobs)
readonly WORK=build/cross

need_target() {
    case $1 in
    clang) need clang command -v clang ;;
    aarch64)
        need gcc-aarch64-linux-gnu command -v aarch64-linux-gnu-gcc
        need_aarch64_emulator
        ;;
    i686)
        need gcc-i686-linux-gnu command -v i686-linux-gnu-gcc
        need libc6-dev-i386-cross test -f /usr/i686-linux-gnu/include/stdio.h
        ;;
    windows) need_windows_tools ;;
    wasm)
        need_wasm_tools
        need llvm command -v llvm-ar
        ;;
    esac
}

# Sets `compiler`, `optimising`, `runner` and, for a target that is not this machine, `host`.
# `steadying` is what the scene's own arithmetic needs to give the same bits; deem is not given it.
describe_target() {
    optimising=(-O3 -march=native) runner=(env) host='' steadying=(-ffp-contract=off)
    case $1 in
    gcc | clang) compiler=("$1") ;;
    aarch64)
        host=aarch64-linux-gnu
        compiler=("$host-gcc") optimising=(-O3) runner=(qemu-aarch64 -L "/usr/$host")
        ;;
    i686)
        compiler=(i686-linux-gnu-gcc) optimising=(-O3)
        steadying=(-msse2 -mfpmath=sse -static)
        ;;
    windows)
        host=x86_64-w64-mingw32
        compiler=("$host-gcc") runner=(wine)
        ;;
    wasm)
        host=wasm32-wasi
        compiler=(clang "--target=$host") optimising=(-O3 -msimd128)
        runner=(node --no-warnings --experimental-wasi-unstable-preview1 tests/cross/wasi.js)
        ;;
    esac
}

# With no flags but the level, as a game might build it.
build_amalgamated() {
    quietly "${compiler[@]}" "${@:2}" -Wall -Wextra -Werror -I"$WORK/amalgamation" \
        -I"$CJSON_SOURCE" -c "$WORK/amalgamation/deem.c" -o "$WORK/$1.o"
    quietly "${compiler[@]}" "${@:2}" "${steadying[@]}" -Iinclude tests/cross/*.c "$WORK/$1.o" \
        "$CJSON_SOURCE/cJSON.c" -lm -o "$WORK/$1.exe"
}

# For Windows this makes a DLL, which the program finds beside itself. It is not a strict build,
# because MinGW's own isnan() draws a warning.
build_configured() {
    local folder=$WORK-$1 suffix=
    local -a options=("--host=$host" "--build=$(gcc -dumpmachine)" "CC=${compiler[*]}" CFLAGS=-O0
        "--with-cjson-source=$(realpath "$CJSON_SOURCE")")
    case $1 in
    windows-*) options+=(--disable-static) suffix=.exe ;;
    wasm-*) options+=(--enable-strict --disable-shared AR=llvm-ar RANLIB=llvm-ranlib) ;;
    *) options+=(--enable-strict --disable-shared) ;;
    esac
    configure_in "$folder" "${options[@]}" >/dev/null
    quietly make -s -C "$folder" "tests/cross/play$suffix"
    if [[ $1 == windows-* ]]; then
        cp "$folder"/.libs/libdeem-*.dll "$WORK"
        cp "$folder/tests/cross/.libs/play.exe" "$WORK/$1.exe"
    else
        cp "$folder/tests/cross/play" "$WORK/$1.exe"
    fi
}

# play LEG MODEL WHAT ARGUMENT... requires that each line of the program's has the expected hash.
play() {
    local leg=$1 model=tests/cross/$2 what=$3 output
    output=$("${runner[@]}" "$WORK/$leg.exe" "$model.json" "${@:4}" | tr -d '\r')
    if grep -v "^$(<"$model.hash") " <<<"$output" >&2; then
        echo "$leg: the runs above did not end with $(<"$model.hash")" >&2
        return 1
    fi
    printf '%-12s %-5s %2d %s\n' "$leg" "$2" "$(wc -l <<<"$output")" "$what"
}

play_settings() {
    describe_target "${1%-*}"
    if [[ $1 == *-O3 ]]; then
        build_amalgamated "$1" "${optimising[@]}"
    elif [[ $1 == *-O1 ]]; then
        build_amalgamated "$1" -O1
    elif [[ $1 == *-unsafe ]]; then
        steadying+=(-fno-fast-math -fno-unsafe-math-optimizations)
        build_amalgamated "$1" -O2 -ffast-math -fno-finite-math-only
    elif [[ -n $host ]]; then
        build_configured "$1"
    else
        build_amalgamated "$1" -O0
    fi
    local model
    for model in "${MODELS[@]}"; do
        play "$1" "$model" "settings give the same hash" \
            "${CROSS_SETTINGS:-every}" "$WORK/$1.$model.snapshot"
    done
}

play_snapshots() {
    describe_target "${1%-*}"
    local model
    for model in "${MODELS[@]}"; do
        play "$1" "$model" "legs' snapshots restore, and give the same hash" \
            restore "$WORK"/*."$model".snapshot
    done
}

# for_each_leg FUNCTION runs it for JOBS legs at a time, and fails if any does.
for_each_leg() {
    local leg running=0 status=0
    for leg in "${legs[@]}"; do
        if ((running++ >= JOBS)); then
            wait -n || status=1
            running=$((running - 1))
        fi
        "$1" "$leg" &
    done
    while ((running-- > 0)); do
        wait -n || status=1
    done
    return "$status"
}

prepare() {
    local leg
    need_build_tools
    for leg in "${legs[@]}"; do
        if [[ " ${ALL_LEGS[*]} " != *" $leg "* ]]; then
            echo "There is no leg \"$leg\". The legs are: ${ALL_LEGS[*]}" >&2
            exit 2
        fi
        need_target "${leg%-*}"
    done
    install_missing
    provide_cjson_source
    sh packaging/amalgamate.sh "$WORK/amalgamation"
    rm -f "$WORK"/*.snapshot
    if [[ ${legs[*]} == *windows* ]]; then
        prepare_wine
    fi
}

(($#)) || set -- "${ALL_LEGS[@]}"
legs=("$@")
prepare
for_each_leg play_settings
for_each_leg play_snapshots
echo "Every run ended with its model's hash."
