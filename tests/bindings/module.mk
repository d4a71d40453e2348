check_PROGRAMS += tests/bindings/scene
tests_bindings_scene_SOURCES = tests/bindings/scene.c
tests_bindings_scene_LDADD = libcore.la

TESTS += tests/bindings/coverage.sh tests/bindings/scene.sh
EXTRA_DIST += \
	tests/bindings/coverage.sh \
	tests/bindings/library.sh \
	tests/bindings/scene.hash \
	tests/bindings/scene.json \
	tests/bindings/scene.sh \
	tests/bindings/write_models.c
