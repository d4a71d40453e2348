# shellcheck shell=bash
# Makes Unity's package: the C# as source, the libraries as plug-ins, and a sample.

# plugin_settings TARGET OS CPU offers a library to one kind of player, and to the editor there.
plugin_settings() {
    cat <<END
PluginImporter:
  serializedVersion: 2
  isOverridable: 1
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: $3
        DefaultValueInitialized: true
        OS: $2
  - first:
      Standalone: $1
    second:
      enabled: 1
      settings:
        CPU: $3
END
}

# Unity ignores a file of an installed package that has no .meta. Each id follows from the file's
# path, so that a game's references outlive an upgrade.
meta_of() {
    echo "fileFormatVersion: 2"
    echo "guid: $(echo "deem/$1" | md5sum | cut -c 1-32)"
    [[ ! -d $1 ]] || echo "folderAsset: yes"
    case $1 in
    Plugins/linux-x64/*) plugin_settings Linux64 Linux x86_64 ;;
    Plugins/win-x64/*) plugin_settings Win64 Windows x86_64 ;;
    Plugins/osx-x64/*) plugin_settings OSXUniversal OSX x86_64 ;;
    Plugins/osx-arm64/*) plugin_settings OSXUniversal OSX ARM64 ;;
    esac
}

# assemble_unity_package FOLDER CARRIED VERSION
assemble_unity_package() (
    local here=$PWD/bindings/csharp system path
    rm -rf "$1"
    mkdir -p "$1/Plugins"
    cd "$1" || exit
    cp -R "$here/src" Runtime
    rm Runtime/Deem.csproj
    cp "$here/unity/Deem.asmdef" Runtime
    cp -R "$here/unity/Samples" Samples~
    cp "$2"/*.md .
    sed "s/@VERSION@/$3/" "$here/unity/package.json.in" >package.json
    for system in linux-x64 win-x64 osx-x64 osx-arm64; do
        [[ ! -d $2/runtimes/$system ]] || cp -R "$2/runtimes/$system/native" "Plugins/$system"
    done
    find . -mindepth 1 ! -name Samples~ ! -name '*.meta' | while read -r path; do
        meta_of "${path#./}" >"$path.meta"
    done
)
