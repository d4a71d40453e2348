# shellcheck shell=bash
# The tools that build and run programs for other systems. Source setup.sh first.

need_wasm_tools() {
    need clang command -v clang
    need lld command -v ld.lld
    need wasi-libc test -d /usr/include/wasm32-wasi
    need libclang-rt-dev-wasm32 test -f \
        "$(clang --target=wasm32-wasi -print-libgcc-file-name 2>/dev/null)"
    need nodejs command -v node
}

need_wine() {
    need wine command -v wine
    need wine64 compgen -G '/usr/*/wine/wine64'
}

need_windows_tools() {
    need gcc-mingw-w64-x86-64-win32 command -v x86_64-w64-mingw32-gcc
    need_wine
}

need_aarch64_emulator() {
    need libc6-dev-arm64-cross test -f /usr/aarch64-linux-gnu/include/stdio.h
    need qemu-user command -v qemu-aarch64
}

# Makes Wine silent, and has it keep its files in build/wine.
prepare_wine() {
    export WINEPREFIX=$PWD/build/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
    mkdir -p build
    [[ -d $WINEPREFIX ]] || wine wineboot --init >/dev/null 2>&1
}
