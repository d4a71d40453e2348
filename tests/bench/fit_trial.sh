#!/usr/bin/env bash
# shellcheck source=tests/support/tap.sh
source "$DEEM_SOURCE_DIR/tests/support/tap.sh"

fit_meets_every_mark_in_one_trial_on_the_arena() {
    "$PYTHON" "$DEEM_SOURCE_DIR/tests/bench/fitting.py" "$DEEM_BUILD_DIR" --game=arena --trials=1 \
        --matches=2 --long=0 --no-learn >figures
    grep 'fit-arena-met 1 of 1' figures || fail "$(<figures)"
}

run_tests fit_meets_every_mark_in_one_trial_on_the_arena
