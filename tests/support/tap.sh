# shellcheck shell=bash
# TAP for test scripts. Source this file, define a function for each test, and end with
#     run_tests FUNCTION...
# Each runs under `set -e` in an empty folder of its own, and its output is shown if it fails.
# `make check` sets DEEM_SOURCE_DIR, DEEM_BUILD_DIR, CC, CJSON_CFLAGS, NM, AWK and PYTHON.

readonly SKIPPED=77

# Ends the test that calls it as skipped, for the reason given.
skip() {
    echo "$*"
    exit "$SKIPPED"
}

# Ends the test that calls it as failed, for the reason given.
fail() {
    echo "$*" >&2
    exit 1
}

run_tests() {
    local test folder output status number=0
    set +e
    echo "1..$#"
    for test in "$@"; do
        number=$((number + 1))
        folder=$(mktemp -d)
        output=$(
            exec 2>&1
            set -e
            cd "$folder" || exit
            "$test"
        )
        status=$?
        rm -rf "$folder"
        case $status in
        0) echo "ok $number - $test" ;;
        "$SKIPPED") echo "ok $number - $test # SKIP ${output##*$'\n'}" ;;
        *) printf '%s\n' "not ok $number - $test" "# ${output//$'\n'/$'\n'# }" ;;
        esac
    done
}
