#!/usr/bin/env bash
# One step of the C# binding: build.sh package|test|lint|bench
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=bindings/shared.sh
source bindings/shared.sh
# shellcheck source=bindings/csharp/runtimes.sh
source bindings/csharp/runtimes.sh
# shellcheck source=bindings/csharp/unity/assemble.sh
source bindings/csharp/unity/assemble.sh

readonly HERE=$PWD/bindings/csharp
readonly OUT=$PWD/build/bindings/csharp
readonly CARRIED=$OUT/carried
readonly UNITY_PACKAGE=$OUT/com.deem.ai
VERSION=$(sed -n 's/^#define DEEM_VERSION "\(.*\)"/\1/p' include/deem/base.h)
case $(uname -sm) in
'Linux x86_64') HOST=linux-x64 ;;
'Linux aarch64') HOST=linux-arm64 ;;
*) echo "Build the C# packages on Linux, where ./run package serves every system." >&2 && exit 1 ;;
esac
readonly VERSION HOST
readonly HOST_LIBRARY=$CARRIED/runtimes/$HOST/native/libdeem_native.so

# Gathers what both packages carry beside the C#: a library for each system, and the licences.
gather_carried_files() {
    local library folder name
    local -a compiler
    provide_sources
    rm -rf "$CARRIED"
    for library in "$PREBUILT"/*/{libdeem.so,libdeem.dylib,deem.dll}; do
        [[ -f $library ]] || continue
        folder=$CARRIED/runtimes/$(basename "$(dirname "$library")")/native
        name=${library##*/}
        mkdir -p "$folder"
        cp "$library" "$folder/${name/deem/deem_native}"
    done
    if [[ ! -f $HOST_LIBRARY ]]; then
        provide_object
        read -ra compiler <<<"${CC:-cc}"
        mkdir -p "${HOST_LIBRARY%/*}"
        "${compiler[@]}" -shared "$NATIVE/deem.o" -lm -pthread -o "$HOST_LIBRARY"
    fi
    cp LICENSE "$CARRIED/LICENSE.md"
    cp "$HERE/README.md" "$CARRIED"
    cjson_notice >"$CARRIED/Third Party Notices.md"
}

step_package() {
    gather_carried_files
    rm -f "$OUT"/*.nupkg
    build_release "$HERE/src" -t:Pack -p:Version="$VERSION" -p:Carried="$CARRIED" \
        -p:PackageOutputPath="$OUT"
    assemble_unity_package "$UNITY_PACKAGE" "$CARRIED" "$VERSION"
    echo "Made build/bindings/csharp/Deem.$VERSION.nupkg and ${UNITY_PACKAGE#"$PWD/"}"
}

# Builds the first program as a user would, with none of this folder's settings, and the tests of each
# package with them.
build_on_the_packages() {
    mkdir own
    cp "$HERE"/{nuget.config,Installed.proj} .
    cp -R "$HERE/example" first
    sdk add first package Deem --source "$OUT"
    cp -R "$HERE"/{Directory.Build.props,tests} own
    cp -R "$HERE/unity/tests" own/player
    cp -R "$UNITY_PACKAGE" own/player/package
    build_release Installed.proj -p:RestoreSources="$OUT"
}

# test_first_program MODEL
test_first_program() {
    dotnet first/out/TrollAndGoblin.dll "$1" | diff first/expected.txt -
    echo "The first program prints what it should."
}

# test_binding TOP_OF_THE_TREE
test_binding() {
    local run
    cp "$NUGET_PACKAGES/deem/$VERSION/runtimes/$HOST/native"/* own/tests/out
    for run in run_on_dotnet run_ahead_of_time; do
        "$run" own/tests/out/Deem.Tests.dll "$1"
    done
}

test_unity_package() {
    cp "own/player/package/Plugins/$HOST"/*.so own/player/out
    run_ahead_of_time own/player/out/Player.dll own/player/package/Samples~/Sentry/sentry.json
}

step_test() {
    local top=$PWD
    [[ -f $OUT/Deem.$VERSION.nupkg ]] || step_package
    provide_command
    provide_mono_images
    OUTSIDE=$(mktemp -d)
    trap 'rm -rf "$OUTSIDE"' EXIT
    cd "$OUTSIDE"
    export NUGET_PACKAGES=$OUTSIDE/packages
    build_on_the_packages
    test_first_program "$top/examples/troll-and-goblin/near.json"
    test_binding "$top"
    # Unity has no desktop player for Linux on ARM.
    [[ $HOST != linux-x64 ]] || test_unity_package
}

# The analyzers and the rules of style run in the compiler, so format need only see to the layout.
step_lint() {
    if grep -rnE --include='*.cs' '^.{121}' "$HERE"; then
        echo "Those lines are longer than .editorconfig allows." >&2
        return 1
    fi
    sdk format whitespace "$HERE" --folder --verify-no-changes
    sdk msbuild "$HERE/lint" -restore -nologo -v:quiet -warnAsError
}

step_bench() {
    provide_benchmark_models
    provide_mono
    gather_carried_files
    build_release "$HERE/bench" -p:OutDir="$OUT/bench/"
    cp "$HOST_LIBRARY" "$OUT/bench"
    run_on_dotnet "$OUT/bench/Deem.Bench.dll" "$MODELS"
    mono "$OUT/bench/Deem.Bench.dll" "$MODELS"
}

case ${1:-} in
package | test | lint | bench)
    provide_private_dotnet "$OUT/home"
    "step_$1"
    ;;
*) echo "usage: $0 package|test|lint|bench" >&2 && exit 2 ;;
esac
