# The scene, which the tests of snapshots and their fuzzer play too. cross.sh plays it on other
# targets.
scene_sources = tests/cross/scene.c tests/cross/scene.h tests/cross/scene_callbacks.c

check_PROGRAMS += tests/cross/play
tests_cross_play_SOURCES = $(scene_sources) tests/cross/play.c
tests_cross_play_LDADD = libdeem.la

TESTS += tests/cross/test.sh
EXTRA_DIST += \
	tests/cross/cross.sh \
	tests/cross/jobs.hash \
	tests/cross/jobs.json \
	tests/cross/scene.hash \
	tests/cross/scene.json \
	tests/cross/test.sh \
	tests/cross/wasi.js
