#!/usr/bin/env bash
# shellcheck source=tests/support/tap.sh
source "$DEEM_SOURCE_DIR/tests/support/tap.sh"

# A binding that uses every function but deem_tick, which only its comments and tests name.
write_binding() {
    mkdir -p binding/tests
    grep -vx deem_tick "$DEEM_SOURCE_DIR/packaging/exports.txt" >binding/native.c
    printf '/* deem_tick */ // deem_tick\n' >>binding/native.c
    echo '-- deem_tick' >binding/deem.lua
    echo deem_tick >binding/tests/tick.c
}

check_binding() {
    python3 -B "$DEEM_SOURCE_DIR/bindings/coverage.py" binding
}

require_fault() {
    ! check_binding 2>faults || fail "This was let through: $1"
    grep -F "$1" faults
}

a_function_must_be_used_or_left_out_with_a_reason() {
    write_binding
    require_fault 'deem_tick is not used'
    echo deem_tick >binding/left-out.txt
    require_fault 'deem_tick needs a reason'
    printf '# A note\n\ndeem_tick  Its two halves are called instead.\n' >binding/left-out.txt
    check_binding
}

the_list_may_not_go_stale() {
    write_binding
    printf 'deem_tick Why.\ndeem_act Why.\ndeem_tock Why.\n' >binding/left-out.txt
    require_fault 'deem_act is used'
    require_fault 'deem_tock is in left-out.txt, but is no public function'
}

run_tests a_function_must_be_used_or_left_out_with_a_reason the_list_may_not_go_stale
