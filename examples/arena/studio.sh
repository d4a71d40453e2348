#!/usr/bin/env bash
# studio.sh BUILD FOLDER [OPTION...] plays the arena on a copy of its models in FOLDER, with the
# studio on the same copy and on the game's trace. The options go to deem studio.
set -euo pipefail
build=$1 folder=$2
shift 2
model=$folder/arena.json
trace=$folder/playtest.jsonl
studio='' arena=''

stop() {
    local process
    for process in $studio $arena; do
        kill "$process" 2>/dev/null || true
    done
    wait
}
trap stop EXIT

# The models are the designer's work, and stay from one run to the next. A trace is not, and its
# marks would name other decisions in the next one.
mkdir -p "$folder"
for shipped in "$(dirname "$0")"/models/*.json; do
    [[ -e $folder/${shipped##*/} ]] || cat "$shipped" >"$folder/${shipped##*/}"
done
if [[ -s $folder/playtest.marks.jsonl && -s $trace ]]; then
    earlier=$(mktemp -d "$folder/playtest-XXXX")
    mv "$trace" "$folder/playtest.marks.jsonl" "$earlier"
    echo "The last trace and its marks are now in $earlier." >&2
fi
rm -f "$trace"

exec 3< <(exec "$build/tools/deem" studio "$model" "$trace" "$@")
studio=$!
read -r address <&3
echo "The studio is at $address"
echo "It edits the copy of the arena's models in $folder. Save, and the game follows. Ctrl-C ends both."

play=("$build/examples/arena/arena" "$model" --live --endless --record "$trace" --sample 4)
if [[ -t 0 && -t 1 && " $* " != *" --no-open "* &&
    (-n ${DISPLAY:-}${WAYLAND_DISPLAY:-} || $OSTYPE == darwin*) ]]; then
    "${play[@]}" <&0 &
else
    # No browser has opened, so the game must leave the address in sight.
    TERM=dumb "${play[@]}" &
fi
arena=$!
if ! wait "$arena"; then
    echo "The game has stopped. The studio runs on, so you can mend the model and then start again."
    read -r <&3 || true
fi
