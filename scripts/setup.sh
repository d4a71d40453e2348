# shellcheck shell=bash
# What ./run and .ci/run share: installing packages, configuring, building, and counting tests.
# Both source it from the top of the tree.

JOBS=$(getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
STUDIO_PAGE=tools/studio/page
missing_packages=()

# need PACKAGE PROBE... notes a Debian package as missing unless the probe succeeds. Probing for the
# thing itself lets any other system, or a copy built by hand, serve as well.
need() {
    "${@:2}" >/dev/null 2>&1 || missing_packages+=("$1")
}

need_build_tools() {
    need gcc command -v "${CC:-cc}" gcc
    need libc6-dev "${CC:-cc}" -E -include stdio.h -x c /dev/null
    need make command -v make
    need autoconf command -v autoreconf
    need automake command -v automake
    need libtool command -v libtoolize glibtoolize
    need pkg-config command -v pkg-config
    if [[ ${CONFIGURE_FLAGS:-} != *--with-cjson-source* ]]; then
        need libcjson-dev pkg-config --exists libcjson
    fi
}

need_test_tools() {
    need check pkg-config --exists check
    need g++ command -v c++
    need python3 command -v python3
}

has_civetweb() {
    # shellcheck disable=SC2086  # the flags are several words
    "${CC:-cc}" ${CIVETWEB_CFLAGS:-} -E -include civetweb.h -x c /dev/null >/dev/null 2>&1
}

# After install_missing, call provide_studio_packages too.
need_studio_tools() {
    need libcivetweb-dev has_civetweb
    need nodejs command -v node
    need npm command -v npm
}

install_missing() {
    local packages=${missing_packages[*]:-}
    local -a as_root=(env DEBIAN_FRONTEND=noninteractive)
    [[ -n $packages ]] || return 0
    if ! command -v apt-get >/dev/null; then
        echo "Install these, or what your system calls them, and run this again: $packages" >&2
        return 1
    fi
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "As root, run this, and then try again: apt-get install $packages" >&2
            return 1
        fi
        as_root=(sudo "${as_root[@]}")
    fi
    # Scripts that run side by side take turns, since apt would refuse the second.
    as_root+=(flock /var/lib/apt)
    echo "Installing the missing packages: $packages"
    "${as_root[@]}" apt-get update -qq || echo "Going on with the package lists as they are." >&2
    "${as_root[@]}" apt-get install -qq -y --no-install-recommends "${missing_packages[@]}"
    missing_packages=()
}

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        echo "$output" >&2
        return 1
    }
}

generate_configure() {
    if [[ ! -f configure || ! -f Makefile.in ]]; then
        echo "Generating configure"
        quietly autoreconf -i
    fi
}

list_optional_parts() {
    pkg-config --modversion check 2>/dev/null || true
    command -v node || true
    has_civetweb && echo CivetWeb
    [[ ! -d $STUDIO_PAGE/node_modules ]] || echo page
}

# configure_in FOLDER OPTION... starts the folder afresh if its options have changed, and configures
# it again if Check or a part of the studio has come or gone.
# From then on the Makefile keeps itself up to date.
configure_in() {
    local folder=$1 options parts
    shift
    options="$PWD $* ${CC:-} ${CFLAGS:-}"
    parts=$(list_optional_parts | tr '\n' ' ')
    generate_configure
    if [[ $(head -n 1 "$folder/configured" 2>/dev/null) != "$options" ]]; then
        rm -rf "$folder"
    elif [[ $(tail -n 1 "$folder/configured") == "$parts" ]]; then
        return
    fi
    echo "Configuring $folder"
    mkdir -p "$folder"
    # A relative path, because make cannot work with a space in the name of a folder above.
    (cd "$folder" && quietly ../../configure "$@")
    printf '%s\n' "$options" "$parts" >"$folder/configured"
}

# Where make can, it keeps the lines of jobs that run at once from mixing.
make_in() {
    local sync=
    if make --output-sync=target --version >/dev/null 2>&1; then
        sync=--output-sync=target
    fi
    make --no-print-directory ${sync:+"$sync"} -j"$JOBS" -C "$@"
}

# make_variable FOLDER NAME prints the words of one of the Makefile's variables, a line each.
make_variable() {
    make -s -C "$1" --no-print-directory --eval "words: ; @printf '%s\n' \$($2)" words
}

# Some tests need a locale with a decimal comma, and are skipped where there is none.
provide_german_locale() {
    local locale=build/locales/de_DE.UTF-8
    mkdir -p build/locales
    if [[ -d $locale ]] || localedef -i de_DE -f UTF-8 "$locale" 2>/dev/null; then
        export LOCPATH=$PWD/build/locales
    fi
}

# check_in FOLDER MAKE_ARGUMENT... runs the tests, shows those that fail, and ends with the count.
# A test that does not build counts as a failure. The caller has set pipefail.
check_in() {
    local folder=$1 status=0
    shift
    find "$folder" -name '*.trs' -delete
    provide_german_locale
    echo "Building and running the tests"
    make_in "$folder" -s check "$@" | awk '!/^(PASS: |# |=====|Testsuite |  CC)/' || status=1
    find "$folder" -name '*.trs' -exec cat {} + | awk -v make_failed="$status" '
        $1 != ":test-result:" { next }
        $2 == "PASS" || $2 == "XFAIL" { passed++; next }
        $2 == "SKIP" { skipped++; next }
        { failed++ }
        END {
            if (!failed) failed = make_failed
            printf "%d passed, %d failed", passed, failed
            print skipped ? ", " skipped " skipped" : ""
            exit failed || !passed
        }'
}

# provide_packages FOLDER installs what its package-lock.json names, unless that is up to date.
provide_packages() {
    if [[ ! $1/node_modules/.package-lock.json -nt $1/package-lock.json ]]; then
        echo "Installing the packages of $1/package.json"
        (cd "$1" && quietly npm ci --ignore-scripts)
    fi
}

# What the studio's page is bundled from. Without these, configure leaves the studio out.
provide_studio_packages() {
    provide_packages "$STUDIO_PAGE"
}

# TypeScript, ESLint and playwright-core.
provide_node_tools() {
    provide_packages .
}
