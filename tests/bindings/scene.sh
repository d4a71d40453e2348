#!/usr/bin/env bash
# shellcheck source=tests/support/tap.sh
source "$DEEM_SOURCE_DIR/tests/support/tap.sh"

readonly SCENE=$DEEM_SOURCE_DIR/tests/bindings/scene

the_scene_gives_the_hash_that_the_bindings_are_held_to() {
    "$DEEM_BUILD_DIR/tests/bindings/scene" "$SCENE.json" | diff "$SCENE.hash" -
}

the_hash_notices_a_small_change_to_a_curve() {
    sed 's/"exponent": 1.7/"exponent": 1.7001/' "$SCENE.json" >changed.json
    "$DEEM_BUILD_DIR/tests/bindings/scene" changed.json >changed.hash
    ! cmp -s "$SCENE.hash" changed.hash || fail "The hash is the same."
}

run_tests the_scene_gives_the_hash_that_the_bindings_are_held_to \
    the_hash_notices_a_small_change_to_a_curve
