#!/usr/bin/env bash
# Runs the steps of each binding's build.sh: ./run bindings [STEP...] [LANGUAGE...]
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=bindings/shared.sh
source bindings/shared.sh

usage() {
    cat <<'END'
usage: ./run bindings [STEP...] [csharp] [typescript] [lua]

  package   build the package
  test      install it outside the checkout, and run its tests and its first program there
  lint      run its linter and type checker, and look for C functions that it has missed
  bench     time targets and skirmish beside a loop written in that language

The default is package and test, for every language.
END
}

steps=() languages=()
for word; do
    case $word in
    package | test | lint | bench) steps+=("$word") ;;
    csharp | typescript | lua) languages+=("$word") ;;
    help | -h | --help) usage && exit ;;
    *) usage >&2 && exit 2 ;;
    esac
done
((${#steps[@]})) || steps=(package test)
((${#languages[@]})) || languages=(csharp typescript lua)

if [[ ${steps[*]} == *lint* ]]; then
    need python3 command -v python3
    install_missing
    python3 bindings/coverage.py "${languages[@]/#/bindings/}"
fi
if [[ ${steps[*]} == *package* ]]; then
    provide_sources
fi
if [[ ${steps[*]} == *test* ]]; then
    provide_command
fi
for language in "${languages[@]}"; do
    for step in "${steps[@]}"; do
        echo "== $language: $step"
        bash "bindings/$language/build.sh" "$step"
    done
done
echo "Done: ${steps[*]} for ${languages[*]}."
