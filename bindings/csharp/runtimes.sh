# shellcheck shell=bash
# Building and running C#, on .NET and on Mono. Source bindings/shared.sh first.

readonly MONO_IMAGES=$PWD/build/bindings/csharp/mono

# Provides a dotnet that keeps its files in the folder given, uses no network, and leaves no server.
provide_private_dotnet() {
    provide_dotnet
    mkdir -p "$1"
    export DOTNET_CLI_HOME=$1 DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 \
        DOTNET_SKIP_FIRST_TIME_EXPERIENCE=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false \
        DOTNET_ADD_GLOBAL_TOOLS_TO_PATH=false DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=true \
        DOTNET_SKIP_WORKLOAD_INTEGRITY_CHECK=true MSBuildEnableWorkloadResolver=false \
        DOTNET_CLI_USE_MSBUILD_SERVER=0 MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false \
        DOTNET_EnableDiagnostics=0 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 NuGetAudit=false
}

# Runs a tool of the SDK, which ends too soon to repay being profiled and compiled again.
sdk() {
    DOTNET_TieredPGO=0 DOTNET_TC_BackgroundWorkerTimeoutMs=0 DOTNET_TC_CallCountThreshold=10000 \
        DOTNET_gcServer=0 DOTNET_GCgen0size=4000000 quietly dotnet "$@"
}

# Leaves out the analyzers, which the linter runs.
build_release() {
    sdk msbuild -restore -nologo -v:quiet -p:Configuration=Release -p:RunAnalyzers=false "$@"
}

# run_on_dotnet PROGRAM ARGUMENT... runs a program that was built for netstandard2.1.
run_on_dotnet() {
    echo '{"runtimeOptions": {"rollForward": "Major",
           "framework": {"name": "Microsoft.NETCore.App", "version": "8.0.0"}}}' \
        >"${1%.dll}.runtimeconfig.json"
    dotnet "$@"
}

provide_mono() {
    need mono-devel test -f /usr/lib/mono/4.5/Facades/netstandard.dll
    need binutils command -v as
    install_missing
}

# compile_ahead_of_time MODE ASSEMBLY...
compile_ahead_of_time() {
    MONO_PATH=$MONO_IMAGES quietly mono --aot="$1,nodebug" "${@:2}"
}

# Compiles copies of Mono's own assemblies, once for each version of Mono.
provide_mono_images() {
    local -a run=({mscorlib,System,System.Core,System.Numerics}.dll)
    local -a only_loaded=({Mono.Security,System.Configuration,System.Security,System.Xml}.dll)
    provide_mono
    ! mono --version | cmp -s - "$MONO_IMAGES/version" || return 0
    echo "Compiling Mono's assemblies ahead of time"
    rm -rf "$MONO_IMAGES"
    mkdir -p "$MONO_IMAGES"
    (cd /usr/lib/mono/4.5 && cp -L "${run[@]}" "${only_loaded[@]}" Facades/netstandard.dll "$MONO_IMAGES")
    (cd "$MONO_IMAGES" && compile_ahead_of_time full "${run[@]}" netstandard.dll &&
        compile_ahead_of_time full,metadata-only "${only_loaded[@]}")
    mono --version >"$MONO_IMAGES/version"
}

# run_ahead_of_time PROGRAM ARGUMENT... runs it on Mono with no JIT, which is IL2CPP's condition too.
run_ahead_of_time() {
    compile_ahead_of_time full "${1%/*}"/*.dll
    MONO_PATH=$MONO_IMAGES mono --full-aot "$@"
}
