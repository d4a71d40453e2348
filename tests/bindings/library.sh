# shellcheck shell=bash
# Checks of a library that was built for some system. Source it from the top of the tree.

readonly SCENE=$PWD/tests/bindings/scene
readonly EXPORTS=$PWD/packaging/exports.txt

need_library_checks() {
    need llvm command -v llvm-nm
}

exported_names() {
    case $1 in
    *.dll) llvm-readobj --coff-exports "$1" | sed -n 's/^ *Name: //p' ;;
    *.dylib) llvm-objdump --macho --exports-trie "$1" | sed -n 's/^0x[0-9A-F]* *_//p' ;;
    *) llvm-nm --dynamic --defined-only --just-symbol-name "$1" ;;
    esac
}

# A name that begins with an underscore is the linker's own.
require_just_the_public_functions() {
    exported_names "$1" | grep '^[^_]' | LC_ALL=C sort | diff <(LC_ALL=C sort "$EXPORTS") -
}

# It takes the command that runs a build of scene.c.
require_the_scenes_hash() {
    "$@" "$SCENE.json" | tr -d '\r' | diff "$SCENE.hash" -
}
