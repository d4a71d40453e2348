#!/usr/bin/env bash
# What the library shows to a game: its headers, its symbols, and what it asks of the C library.
# shellcheck source=tests/support/tap.sh
source "$DEEM_SOURCE_DIR/tests/support/tap.sh"
set -o pipefail

readonly EXPORTS=$DEEM_SOURCE_DIR/packaging/exports.txt
readonly SHARED=$DEEM_BUILD_DIR/.libs/libdeem.so
readonly ARCHIVE=$DEEM_BUILD_DIR/.libs/libcore.a

# symbols FILE NM_OPTION...
symbols() {
    [[ -f $1 ]] || skip "there is no ${1##*/}" >&2
    $NM -P "${@:2}" "$1" | awk 'NF > 1 { sub(/@.*/, "", $1); print $1 }' | LC_ALL=C sort -u
}

the_export_list_is_what_the_headers_declare() {
    sh "$DEEM_SOURCE_DIR/packaging/exports.sh" "$DEEM_SOURCE_DIR" | diff "$EXPORTS" - ||
        fail "If the change is meant, run: make update-exports"
}

the_shared_library_exports_the_list_and_nothing_else() {
    symbols "$SHARED" -D --defined-only >exported
    grep -v '^_' exported | diff "$EXPORTS" -
}

# Names that begin with an underscore are the compiler's.
every_global_name_in_the_static_library_begins_with_deem() {
    symbols "$ARCHIVE" -g --defined-only >defined
    grep -q deem_version defined
    ! grep -Ev '^(deem_|_|cJSON_)' defined
}

the_library_never_prints_exits_reads_a_clock_or_uses_inexact_libm() {
    local host='v?f?printf|f?puts|putchar|perror|exit|abort|assert_fail|time|clock|clock_gettime'
    local state='s?rand|random|setlocale|strtok|getenv'
    local inexact='(exp|exp2|expm1|log|log2|log10|log1p|pow|sin|cos|sincos|tan|tanh|cbrt)f?'
    local allocating='qsort(_r|_s)?|strn?dup|v?asprintf|getline' # behind the game's allocator
    symbols "$ARCHIVE" -u >used
    grep -q malloc used
    ! grep -E "^_*($host|$state|$inexact|$allocating)(_chk)?\$" used
}

# compile_each_header LANGUAGE COMPILER...
compile_each_header() {
    local header
    for header in "$DEEM_SOURCE_DIR"/include/deem/*.h; do
        printf '#include <deem/%s>\n' "${header##*/}" "${header##*/}" >"${header##*/}.$1"
    done
    "${@:2}" -Wall -Wextra -Wpedantic -Werror -I"$DEEM_SOURCE_DIR/include" -fsyntax-only ./*."$1"
}

each_header_stands_alone_as_c99() {
    # shellcheck disable=SC2086  # CC may hold options
    compile_each_header c $CC -std=c99
}

each_header_stands_alone_as_cpp11() {
    command -v c++ >/dev/null || skip "there is no C++ compiler"
    compile_each_header cpp c++ -std=c++11
}

every_function_has_c_linkage_in_cpp() {
    command -v c++ >/dev/null || skip "there is no C++ compiler"
    {
        echo '#include <deem/deem.h>'
        sed 's/.*/extern "C" decltype(&) &;/' "$EXPORTS"
    } >linkage.cpp
    c++ -std=c++11 -I"$DEEM_SOURCE_DIR/include" -fsyntax-only linkage.cpp
}

run_tests \
    the_export_list_is_what_the_headers_declare \
    the_shared_library_exports_the_list_and_nothing_else \
    every_global_name_in_the_static_library_begins_with_deem \
    the_library_never_prints_exits_reads_a_clock_or_uses_inexact_libm \
    each_header_stands_alone_as_c99 \
    each_header_stands_alone_as_cpp11 \
    every_function_has_c_linkage_in_cpp
