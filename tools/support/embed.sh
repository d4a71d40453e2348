#!/bin/sh
# embed.sh NAME FILE... prints a C array that holds the files, end to end, and then a zero.
# With no file, it holds standard input.
# Numbers, unlike a string literal, may be as many as they like.
set -eu
name=$1
shift
bytes=$(od -A n -v -t u1 "$@")
echo "const unsigned char ${name}[] = {"
echo "$bytes" | sed 's/[0-9][0-9]*/&,/g; s/ //g'
echo "0};"
