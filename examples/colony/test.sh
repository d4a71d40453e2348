#!/usr/bin/env bash
# The program as its user meets it. tests/colony has what must hold of the day itself.
# shellcheck source=tests/support/tap.sh
source "$DEEM_SOURCE_DIR/tests/support/tap.sh"

readonly MODELS=$DEEM_SOURCE_DIR/examples/colony/models

colony() {
    "$DEEM_BUILD_DIR/examples/colony/colony" "$@"
}

# refused STATUS MESSAGE ARGUMENT... requires that status, and that the message is in the errors.
refused() {
    local expected=$1 message=$2 status=0
    shift 2
    colony "$@" >output 2>errors || status=$?
    [[ $status == "$expected" ]] || fail "$*: the status is $status"
    grep -qF -- "$message" errors || fail "$*: $(cat errors)"
}

# edit FILE SCRIPT copies the models here, with one of them put through sed.
edit() {
    cp -f "$MODELS"/*.json .
    rm -f "$1"
    sed "$2" "$MODELS/$1" >"$1"
}

the_seed_picks_the_day_and_recording_does_not_change_it() {
    colony "$MODELS/village.json" --seed 2 >plain
    colony "$MODELS/village.json" --seed 2 --record day.jsonl >recorded
    colony "$MODELS/village.json" --seed 3 >other
    cmp plain recorded
    grep -q '"deem_trace"' day.jsonl
    if cmp -s plain other; then
        fail "seeds 2 and 3 give the same day"
    fi
}

following_a_villager_keeps_just_their_lines_of_the_diary() {
    colony "$MODELS/village.json" | grep '^..:.. Edda ' >expected
    colony "$MODELS/village.json" --follow Edda | grep '^..:.. ' | diff expected -
    grep -q ' cooks on the .* stove$' expected
    grep -q ' chats with .* on the way to the ' expected
}

a_new_thing_is_used_with_no_change_to_the_profile() {
    local built='"name": "bathhouse", "position": [26, 22, 0], "verb": "soaks in", "minutes": 20'
    edit map.json "s/\"amenities\": {\"sequence\": \[/&{\"do\": \"build\", \"args\": {$built, \"dirt\": 90}},/"
    colony village.json >output
    grep -q 'soaks in the bathhouse$' output
}

a_mistake_in_the_village_is_named() {
    edit people.json 's/"home": "barn"/"home": "bran"/'
    refused 1 'Joss: "home" must be the name of a thing on the map' village.json
    edit people.json 's/"profile": "villager"/"profile": "peasant"/'
    refused 1 'peasant' village.json
    edit people.json '/"set_day"/d'
    refused 1 'must do "set_day"' village.json
    edit map.json 's/"thirst": 70/"thirst": "70"/'
    refused 1 'well: "thirst" must be a number' village.json
}

a_mistake_on_the_command_line_is_named() {
    refused 2 'MODEL is missing'
    refused 2 '--seed needs a whole number' "$MODELS/village.json" --seed -1
    refused 2 '--record needs a value' "$MODELS/village.json" --record
    refused 1 'nobody in the village is called Zed' "$MODELS/village.json" --follow Zed
    refused 1 'missing.json' missing.json
}

run_tests \
    the_seed_picks_the_day_and_recording_does_not_change_it \
    following_a_villager_keeps_just_their_lines_of_the_diary \
    a_new_thing_is_used_with_no_change_to_the_profile \
    a_mistake_in_the_village_is_named \
    a_mistake_on_the_command_line_is_named
