#!/usr/bin/env bash
# Type-checks and lints the studio's page, and runs its tests in Chromium.
# `.ci/studio.sh FOLDER` takes the programs from that build, and not from the one of `./run test`.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/setup.sh
source scripts/setup.sh
build=${1:-build/release}

need_studio_tools
need chromium-headless-shell command -v "${CHROMIUM:-chromium-headless-shell}"
install_missing
provide_studio_packages
provide_node_tools
make_in "$build" -s tools/deem examples/arena/arena examples/colony/colony
npx tsc --strict -p tools/studio/page
npx eslint --max-warnings 0 tools/studio/page tests/studio
node tests/studio/run.mjs "$build"
