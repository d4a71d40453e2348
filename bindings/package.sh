#!/usr/bin/env bash
# Builds deem for Linux, Windows and macOS, checks each library as far as this machine can, and then
# builds and tests the packages with them: ./run package [LANGUAGE...]
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=bindings/shared.sh
source bindings/shared.sh
# shellcheck source=tests/bindings/library.sh
source tests/bindings/library.sh

# It becomes $PREBUILT once every library in it has passed.
readonly UNFINISHED=$PREBUILT.part

# build_library SYSTEM FILE OPTION_FOR_LINKING...
build_library() {
    local folder=$UNFINISHED/$1 name
    echo "Compiling deem for $1"
    mkdir -p "$folder"
    for name in deem cJSON; do
        cross_cc "$1" -O2 -g0 -fPIC -fvisibility=hidden -DCJSON_HIDE_SYMBOLS -DENABLE_LOCALES \
            -c "$NATIVE/$name.c" -o "$folder/$name.o"
    done
    cross_cc "$1" -O2 -s -shared "$folder"/{deem,cJSON}.o "${@:3}" -o "$folder/$2"
    require_just_the_public_functions "$folder/$2"
}

# play_scene SYSTEM RUNNER...
play_scene() {
    local folder=$UNFINISHED/$1
    cross_cc "$1" -O2 -s -Iinclude "$SCENE.c" -L"$folder" -ldeem -o "$folder/scene.exe"
    LD_LIBRARY_PATH=$folder require_the_scenes_hash "${@:2}" "$folder/scene.exe"
    rm "$folder/scene.exe"
    echo "ok: $1 gives the scene's hash"
}

provide_libraries() {
    local system
    provide_sources
    [[ ! -d $PREBUILT ]] || return 0
    need_library_checks
    install_missing
    provide_zig
    rm -rf "$UNFINISHED"
    for system in "${SYSTEMS[@]}"; do
        case $system in
        linux-*) build_library "$system" libdeem.so -Wl,-soname,libdeem.so ;;
        win-*) build_library "$system" deem.dll ;;
        osx-*) build_library "$system" libdeem.dylib -Wl,-install_name,@rpath/libdeem.dylib ;;
        esac
    done
    if [[ $(uname -sm) == "Linux x86_64" ]]; then
        need_aarch64_emulator
        need_wine
        install_missing
        prepare_wine
        play_scene linux-x64 env
        play_scene linux-arm64 qemu-aarch64 -L /usr/aarch64-linux-gnu
        play_scene win-x64 wine
    fi
    cjson_notice >"$UNFINISHED/NOTICES"
    mv "$UNFINISHED" "$PREBUILT"
}

provide_libraries
echo "The libraries are in ${PREBUILT#"$PWD"/}."
bash bindings/run.sh package test "$@"
