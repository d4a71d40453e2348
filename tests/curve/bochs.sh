#!/usr/bin/env bash
# Runs columns.c on processors that Bochs emulates, so that the machine code for AVX-512, and the
# choice of it, are tested on any x86-64 Linux.
#
#     bochs.sh BUILD_FOLDER      whose library has been built, with no sanitizer
set -euo pipefail
build=$(realpath "$1")
cd "$(dirname "$0")/../.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cc -O2 -static -Iinclude -Ilib tests/curve/columns.c "$build/.libs/libcore.a" -lm -o "$work/columns"
entry=$(objdump -f "$work/columns" | awk '/^start address/ { print $3 }')
read -r address offset < <(objdump -h "$work/columns" | awk '$1 == "0" { print "0x" $4, "0x" $6 }')
# The C library reads the program's headers, which lie before its first section.
objcopy -O binary "$work/columns" "$work/sections"
head -c $((offset)) "$work/columns" | cat - "$work/sections" >"$work/image"
cc -c -DIMAGE="\"$work/image\"" -DADDRESS=$((address - offset)) -DENTRY="$entry" \
    tests/curve/bochs_rom.S -o "$work/rom.o"
objcopy -O binary -j .text "$work/rom.o" "$work/rom"
head -c 512 /dev/zero >"$work/vga"
echo continue >"$work/commands"

# emulate MODEL DEFAULT LINE requires that default instruction set, and a line that ends so.
emulate() {
    cat >"$work/config" <<-END
		cpu: model=$1, reset_on_triple_fault=0
		megs: 64
		romimage: file=$work/rom
		vgaromimage: file=$work/vga
		port_e9_hack: enabled=1
		display_library: term
		speaker: enabled=0
		sound: driver=dummy
		log: $work/log
		panic: action=fatal
	END
    # Shutting down counts as a panic, so the status says nothing.
    TERM=dumb timeout 300 bochs -q -f "$work/config" -rc "$work/commands" </dev/null \
        >"$work/output" 2>&1 || true
    if grep -q '^not ok' "$work/output" || ! grep -q '^ok 6 ' "$work/output" ||
        ! grep -qx "# the default is $2" "$work/output" || ! grep -q "^ok .*$3\$" "$work/output"; then
        tail -n 30 "$work/output" "$work/log" >&2
        echo "On $1, the default should be $2, and a line should end: $3" >&2
        exit 1
    fi
    echo "$1: the default is $2; $3"
}

emulate corei7_haswell_4770 AVX2 'AVX-512 gives the bits of single values # SKIP this machine or build lacks it'
emulate corei7_skylake_x AVX2 'AVX-512 gives the bits of single values'
emulate tigerlake AVX-512 'AVX-512 gives the bits of single values'
