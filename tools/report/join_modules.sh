#!/bin/sh
# join_modules.sh FILE... prints the page's modules as one script, with no need of Node. It drops
# their imports and exports, so no two may declare one name, and each must follow those it imports.
set -eu
awk '/^import / { importing = 1 }
     importing { importing = !/;$/; next }
     /^export [{][}];$/ { next }
     { sub(/^export /, ""); print }' "$@"
