# shellcheck shell=bash
# What the bindings' scripts share. Source it from the top of the tree, with `set -euo pipefail`.
# Each provide_... function does nothing if what it makes is up to date.
# shellcheck source=scripts/setup.sh
source scripts/setup.sh
# shellcheck source=scripts/cjson.sh
source scripts/cjson.sh
# shellcheck source=scripts/targets.sh
source scripts/targets.sh

readonly NATIVE=$PWD/build/bindings/native
readonly MODELS=$PWD/build/bindings/models
# ./run package puts a folder here for each of SYSTEMS, which are named as .NET names them. It holds
# libdeem.so, deem.dll or libdeem.dylib, and the deem.o and cJSON.o that this was linked from. The
# file NOTICES beside the folders must go wherever a library does.
readonly PREBUILT=$PWD/build/bindings/prebuilt
# shellcheck disable=SC2034  # for the bindings
readonly SYSTEMS=(linux-x64 linux-arm64 win-x64 osx-x64 osx-arm64)

# Puts deem.c, deem.h, cJSON.c and cJSON.h in $NATIVE. A file that is the same keeps its time, and
# one that has changed takes the libraries with it, so that no package carries an old one.
provide_sources() {
    local fresh file
    provide_cjson_source
    mkdir -p "$NATIVE"
    fresh=$(mktemp -d)
    sh packaging/amalgamate.sh "$fresh"
    cp "$CJSON_SOURCE"/cJSON.[ch] "$fresh"
    for file in "$fresh"/*; do
        if ! cmp -s "$file" "$NATIVE/${file##*/}"; then
            rm -rf "$PREBUILT"
            cp "$file" "$NATIVE"
        fi
    done
    rm -rf "$fresh"
}

cjson_notice() {
    echo "deem is built with cJSON, which has this licence:"
    sed '/\*\//q' "$NATIVE/cJSON.h"
}

# Also makes $NATIVE/deem.o, which holds deem and cJSON for a shared library, and exports only deem.
# Link it with -lm -pthread.
provide_object() {
    local -a compiler
    need gcc command -v "${CC:-cc}" gcc
    need libc6-dev test -f /usr/include/stdio.h -o ! -f /etc/debian_version
    install_missing
    provide_sources
    if [[ ! -f $NATIVE/deem.o || -n $(find "$NATIVE" -name '*.[ch]' -newer "$NATIVE/deem.o") ]]; then
        echo "Compiling deem"
        read -ra compiler <<<"${CC:-cc}"
        "${compiler[@]}" -O2 -fPIC -fvisibility=hidden -r -nostdlib "$NATIVE"/{deem,cJSON}.c \
            -o "$NATIVE/deem.part"
        mv "$NATIVE/deem.part" "$NATIVE/deem.o"
    fi
}

# Exports DEEM as the path of a deem command, which is built unless DEEM names one already.
provide_command() {
    if [[ -z ${DEEM:-} ]]; then
        need_build_tools
        install_missing
        configure_in build/command --disable-shared CFLAGS=-O0
        quietly make_in build/command tools/deem
        DEEM=build/command/tools/deem
    fi
    DEEM=$(realpath "$(command -v "$DEEM")")
    export DEEM
}

# Writes the benchmarks' models to $MODELS as strict JSON, each with a file of its checksum.
provide_benchmark_models() {
    local -a compiler
    read -ra compiler <<<"${CC:-cc}"
    provide_object
    mkdir -p "$MODELS"
    "${compiler[@]}" -Iinclude -Itests tests/bindings/write_models.c \
        tests/bench/{contest,setup,skirmish*,targets*}.c "$NATIVE/deem.o" -lm -pthread \
        -o "$MODELS/write"
    (cd "$MODELS" && ./write)
}

# provide_from_conda PROGRAM PACKAGE FOLDER puts a program on the path. If it is not there, and
# micromamba is, the package comes from conda-forge, and has the program in that folder of its own.
provide_from_conda() {
    local prefix=$PWD/build/conda/$1
    ! command -v "$1" >/dev/null || return 0
    if [[ ! -x $prefix/$3/$1 ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "Install $2, so that $1 is on the path, and run this again." >&2
            return 1
        fi
        echo "Installing $2 in build/conda"
        quietly micromamba create -y -p "$prefix" --override-channels -c conda-forge "$2"
    fi
    PATH=$prefix/$3:$PATH
}

provide_dotnet() {
    provide_from_conda dotnet dotnet-sdk=8 lib/dotnet
}

provide_zig() {
    provide_from_conda zig zig=0.15.2 bin
}

# cross_cc SYSTEM ARGUMENT... compiles or links for one of SYSTEMS. Call provide_zig first.
cross_cc() {
    local target
    case $1 in
    linux-x64) target=x86_64-linux-gnu.2.17 ;;
    linux-arm64) target=aarch64-linux-gnu.2.17 ;;
    win-x64) target=x86_64-windows-gnu ;;
    osx-x64) target=x86_64-macos.11.0 ;;
    osx-arm64) target=aarch64-macos.11.0 ;;
    esac
    ZIG_GLOBAL_CACHE_DIR=$NATIVE/../zig ZIG_LOCAL_CACHE_DIR=$NATIVE/../zig \
        zig cc -target "$target" "${@:2}"
}
