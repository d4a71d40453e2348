#!/usr/bin/env bash
# Runs clang-tidy on C files, named from the top of the tree. Generated files are taken from the
# build folder BUILD, which is build/release unless you set it.
set -euo pipefail
cd "$(dirname "$0")/.."

read -ra packages <<<"$(pkg-config --cflags libcjson check lua5.4)"
clang-tidy --quiet "$@" -- -std=c11 -fno-caret-diagnostics -Iinclude -Ilib -Itests -Itools -Iexamples -I"${BUILD:-build/release}" \
    -D_XOPEN_SOURCE=700 -DSOURCE_FOLDER='"."' -DPACKAGE_VERSION='""' \
    "${packages[@]/#-I/-isystem}"
