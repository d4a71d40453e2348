#!/bin/sh
# Writes the library as two files, deem.c and deem.h, in the given folder. It needs only awk.
set -eu
if [ $# -ne 1 ]; then
    echo "usage: sh packaging/amalgamate.sh FOLDER" >&2
    exit 2
fi
top=$(dirname "$0")/..
version=$(sed -n 's/^#define DEEM_VERSION "\([^"]*\)".*/\1/p' "$top/include/deem/base.h")
sources=$(sed -n 's|^[[:space:]]*\(lib/[a-z0-9_/]*\.[ch]\).*|\1|p' "$top"/lib/*/module.mk |
    LC_ALL=C sort)
mkdir -p "$1"
rm -f "$1/deem.c" "$1/deem.h"
# shellcheck disable=SC2086  # a word for each file
"${AWK:-awk}" -v top="$top" -v version="$version" -v out="$1" -f "$top/packaging/amalgamate.awk" \
    $sources
