#!/usr/bin/env bash
# Runs the examples, by their own tests, as games meet the library.
#
#     examples.sh debug       unoptimised, on a small stack, and then with floating-point traps too
#     examples.sh released    those of the release: its binaries on today's shared library, and
#                             then its sources built against today's headers
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/setup.sh
source scripts/setup.sh

readonly RELEASED_COMMIT=fd79d0d
readonly STACK_KIB=128
readonly CHECKOUT=$PWD
WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT

# examples_of BUILD lists the examples' programs.
examples_of() {
    make_variable "$1" noinst_PROGRAMS | grep '^examples/'
}

# play SOURCE BUILD SETTING runs the tests with each program behind a script that first does
# SETTING. A program that no test ran is a failure, so that a new example cannot be passed over.
play() {
    local source=$1 build=$2 program test
    rm -rf "${WORK:?}"/*.ran "$WORK/programs"
    for program in $(examples_of "$build"); do
        mkdir -p "$WORK/programs/${program%/*}"
        printf '#!/usr/bin/env bash\n: >%q\n%s\nexec %q "$@"\n' \
            "$WORK/${program//\//-}.ran" "$3" "$build/$program" >"$WORK/programs/$program"
        chmod +x "$WORK/programs/$program"
    done
    ln -s "$CHECKOUT/build/release/tools" "$WORK/programs/tools"
    for test in "$source"/examples/*/test.sh "$source/tests/tree/examples.sh"; do
        DEEM_SOURCE_DIR=$source DEEM_BUILD_DIR=$WORK/programs bash "$test" >"$WORK/output"
        if grep -q '^not ok' "$WORK/output" || ! grep -q '^ok' "$WORK/output"; then
            cat "$WORK/output"
            return 1
        fi
    done
    local -a arena=("$WORK/programs/examples/arena/arena" "$source/examples/arena/models/arena.json")
    "${arena[@]}" --frame 300 >"$WORK/frame"
    "${arena[@]}" --record "$WORK/arena.jsonl" >"$WORK/match"
    for program in $(examples_of "$build"); do
        if [[ ! -f $WORK/${program//\//-}.ran ]]; then
            echo "No test runs $program; give its folder a test.sh." >&2
            return 1
        fi
    done
}

# Some examples' tests run the command, and the release's programs need the shared library.
build_command_and_library() {
    if [[ ! -f build/release/Makefile ]]; then
        configure_in build/release --disable-static
    fi
    quietly make_in build/release libdeem.la tools/deem
}

play_debug_build() {
    local build=$CHECKOUT/build/debug
    local -a programs
    build_command_and_library
    configure_in build/debug --disable-shared CFLAGS=-O0
    mapfile -t programs < <(examples_of "$build")
    quietly make_in "$build" "${programs[@]}" tests/embedding/test_process
    quietly "$build/tests/embedding/test_process"
    play "$CHECKOUT" "$build" "ulimit -s $STACK_KIB"
    echo "ok: at -O0, in $STACK_KIB KiB of stack"
    gcc -shared -fPIC .ci/traps.c -lm -o "$WORK/traps.so"
    play "$CHECKOUT" "$build" "ulimit -s $STACK_KIB; export LD_PRELOAD='$WORK/traps.so'"
    echo "ok: the same with floating-point traps"
}

play_release() {
    local old=$WORK/released
    local -a programs
    if ! git cat-file -e "$RELEASED_COMMIT^{commit}" 2>/dev/null; then
        echo "Skipped: there is no git history here that has the release, $RELEASED_COMMIT."
        return
    fi
    build_command_and_library
    mkdir "$old"
    git archive "$RELEASED_COMMIT" | tar -x -C "$old"
    (cd "$old" && quietly autoreconf -i &&
        quietly ./configure --disable-static --disable-dependency-tracking --enable-strict CFLAGS=-O0)
    mapfile -t programs < <(examples_of "$old")
    quietly make_in "$old" "${programs[@]}" tools/deem

    # The old programs look for the library in this folder, by the name that the release gave it.
    rm "$old"/.libs/libdeem.so*
    cp -P build/release/.libs/libdeem.so* "$old/.libs"
    play "$old" "$old" :
    quietly "$old/tools/deem" run "$old"/tests/files/version1/{model,scenario,tree_scenario}.json
    quietly "$old/tools/deem" report "$old/examples/arena/models/arena.json" "$WORK/arena.jsonl" \
        -o "$WORK/arena.html"
    echo "ok: the release's binaries run on today's library"

    find "$old/examples" \( -name '*.o' -o -name '*.lo' \) -delete
    quietly make_in "$old" -o libdeem.la AM_CPPFLAGS="-I'$CHECKOUT/include'" "${programs[@]}"
    play "$old" "$old" :
    echo "ok: the release's examples build against today's headers, with no warning, and run"
}

case ${1:-} in
debug) play_debug_build ;;
released) play_release ;;
*)
    echo "usage: $0 debug | released" >&2
    exit 2
    ;;
esac
