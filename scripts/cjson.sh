# shellcheck shell=bash
# cJSON's source, for builds that cannot use the system's library. Source setup.sh first.

# The system's package lists may have no sources, so apt is given lists and a cache of its own.
download_debian_cjson() {
    local apt=$1 list
    local -a options=(-qq -o "Dir::Etc::SourceList=/dev/null" -o "Dir::Etc::SourceParts=$apt/sources"
        -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt/cache")
    mkdir -p "$apt"/{sources,lists/partial,cache}
    for list in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
        [[ -f $list ]] || continue
        sed -e '/^deb-src /d' -e 's/^deb /deb-src /' -e 's/^Types:.*/Types: deb-src/' "$list" \
            >"$apt/sources/${list##*/}"
    done
    quietly apt-get "${options[@]}" update || echo "Going on with the lists that could be had." >&2
    (cd "$apt" && quietly apt-get "${options[@]}" source --download-only cjson)
}

# Unpacks it in a new folder with Debian's patches, which mend flaws that a file could exploit.
fetch_cjson() {
    local work=$PWD/$1.part patch
    if ! command -v apt-get >/dev/null; then
        echo "Set CJSON_SOURCE to a folder that holds cJSON.c and cJSON.h, and run this again." >&2
        return 1
    fi
    need patch command -v patch
    need xz-utils command -v xz
    install_missing
    echo "Fetching cJSON's source"
    rm -rf "$1" "$work"
    download_debian_cjson "$work"
    mkdir "$work/source"
    tar -xf "$work"/cjson_*.orig.tar.* -C "$work/source" --strip-components=1
    tar -xf "$work"/cjson_*.debian.tar.* -C "$work/source"
    while read -r patch; do
        patch -s -p1 -d "$work/source" -i "debian/patches/$patch"
    done < <(grep -so '^[^# ]*' "$work/source/debian/patches/series")
    mv "$work/source" "$1"
    rm -rf "$work"
}

# Sets CJSON_SOURCE to a folder with cJSON.c and cJSON.h, unless the user has.
provide_cjson_source() {
    if [[ -z ${CJSON_SOURCE:-} ]]; then
        [[ -d build/cjson/debian ]] || fetch_cjson build/cjson
        CJSON_SOURCE=$PWD/build/cjson
    fi
}
