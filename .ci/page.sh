#!/usr/bin/env bash
# Lints and type-checks the modules of the report's page, and lints the runner of WebAssembly.
set -euo pipefail
cd "$(dirname "$0")/../tools/report/page"

# Where Debian keeps its modules, for a Node that is not Debian's.
export NODE_PATH=${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs

# The default format needs a colour library that Debian only recommends.
lint() {
    eslint --format unix --max-warnings 0 "$@"
}

lint ./*.js
lint --stdin --stdin-filename wasi.js <../../../tests/cross/wasi.js
tsc --noEmit --allowJs --checkJs --strict --target es2020 --lib es2020,dom --typeRoots . ./*.js
