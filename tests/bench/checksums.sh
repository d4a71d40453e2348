#!/usr/bin/env bash
# One benchmark of each workload, for its checksum alone.
# shellcheck source=tests/support/tap.sh
source "$DEEM_SOURCE_DIR/tests/support/tap.sh"

require_result() {
    local output
    output=$("$DEEM_BUILD_DIR/tests/bench/bench" --rounds 1 "$@")
    [[ $output == "$1 "* ]] || fail "$1 printed: $output"
}

skirmish_runs_the_known_instances() {
    require_result skirmish --profile
    require_result skirmish-formulas --profile
}

skirmish_at_intervals_decides_as_its_baseline_does() {
    require_result skirmish-13
    require_result skirmish-13-decisions
}

targets_chooses_the_known_winners() {
    require_result targets-bulk --profile
}

needs_chooses_the_known_winners() {
    require_result needs-columns --profile
    require_result needs-moving --profile
}

cover_chooses_as_its_baseline_does() {
    require_result cover
}

squad_runs_the_known_leaves() {
    require_result squad
}

run_tests skirmish_runs_the_known_instances skirmish_at_intervals_decides_as_its_baseline_does \
    targets_chooses_the_known_winners needs_chooses_the_known_winners \
    cover_chooses_as_its_baseline_does squad_runs_the_known_leaves
