#!/usr/bin/env bash
# shellcheck source=tests/support/tap.sh
source "$DEEM_SOURCE_DIR/tests/support/tap.sh"

agreements() {
    "$DEEM_BUILD_DIR/examples/apprentice/apprentice" model.json "$@" | cut -d ' ' -f 4
}

the_profile_learns_the_chain_of_ifs() {
    cat "$DEEM_SOURCE_DIR/examples/apprentice/apprentice.json" >model.json
    test "$(agreements lessons.jsonl)" -lt 400
    "$DEEM_BUILD_DIR/tools/deem" fit model.json lessons.jsonl --all --write
    test "$(agreements)" -ge 950
}

run_tests the_profile_learns_the_chain_of_ifs
