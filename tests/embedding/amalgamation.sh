#!/usr/bin/env bash
# shellcheck source=tests/support/tap.sh
source "$DEEM_SOURCE_DIR/tests/support/tap.sh"

write_amalgamation() {
    MAKEFLAGS='' make -s -C "$DEEM_BUILD_DIR" amalgamation
    cp "$DEEM_BUILD_DIR"/amalgamation/deem.[ch] .
}

compile_amalgamation() {
    # shellcheck disable=SC2086  # each may hold several words
    (here=$PWD && cd "$DEEM_BUILD_DIR" && $CC $CJSON_CFLAGS "$@" -fsyntax-only "$here/deem.c")
}

the_amalgamation_compiles_with_no_warnings_but_not_with_fast_math() {
    write_amalgamation
    compile_amalgamation -Wall -Wextra -Wshadow -Werror
    compile_amalgamation -ffast-math 2>&1 | grep -q 'add -fno-fast-math'
}

# Clang is asked whatever CC is, since it needs refusals of its own.
flags_that_would_change_the_bits_are_refused() {
    local header=$DEEM_SOURCE_DIR/lib/base/arithmetic.h flags
    command -v clang >/dev/null || skip "there is no clang"
    refused() {
        clang --target=x86_64-linux-gnu "$@" -fsyntax-only -x c "$header" 2>&1 | grep -q 'add -'
    }
    for flags in -ffinite-math-only '-ffast-math -fno-finite-math-only -mfma' '-m32 -mno-sse2'; do
        # shellcheck disable=SC2086  # several flags
        refused $flags || fail "This was let through: $flags"
    done
    for flags in '-fno-math-errno -mfma' '-funsafe-math-optimizations -mfma' '-m32 -msse2'; do
        # shellcheck disable=SC2086
        ! refused $flags || fail "This was refused: $flags"
    done
}

a_name_that_two_files_define_is_refused() {
    local definition
    mkdir out lib
    cp -R "$DEEM_SOURCE_DIR"/{LICENSE,include,packaging} .
    chmod -R u+w .
    for definition in 'static int twice;' 'static const char *twice(void) {\n}' '#define twice 1' \
        'enum {\n    twice = 1\n};' 'typedef struct {\n} twice;' 'typedef void (*twice)(void);'; do
        printf '%b\n' "$definition" | tee lib/a.c >lib/b.c
        if $AWK -v top=. -v out=out -f packaging/amalgamate.awk lib/a.c lib/b.c 2>message; then
            fail "This was let through: $definition"
        fi
        grep 'lib/a.c and lib/b.c both define twice;' message
        [[ ! -e out/deem.c ]]
    done
}

run_tests \
    the_amalgamation_compiles_with_no_warnings_but_not_with_fast_math \
    flags_that_would_change_the_bits_are_refused \
    a_name_that_two_files_define_is_refused
