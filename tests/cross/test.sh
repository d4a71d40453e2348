#!/usr/bin/env bash
# shellcheck source=tests/support/tap.sh
source "$DEEM_SOURCE_DIR/tests/support/tap.sh"

# require_hash MODEL
require_hash() {
    local model=$DEEM_SOURCE_DIR/tests/cross/$1 hash
    "$DEEM_BUILD_DIR/tests/cross/play" "$model.json" once >output
    read -r hash _ <output
    [[ $hash == "$(<"$model.hash")" ]] ||
        fail "The hash is now $hash. If the scene or deem's bits were meant to change, write it" \
            "into tests/cross/$1.hash, and run ./run cross."
}

the_scene_ends_with_the_hash_that_every_target_gives() {
    require_hash scene
}

so_does_the_scene_with_formulas_and_inner_decisions() {
    require_hash jobs
}

run_tests the_scene_ends_with_the_hash_that_every_target_gives \
    so_does_the_scene_with_formulas_and_inner_decisions
