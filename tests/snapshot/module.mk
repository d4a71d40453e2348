check_PROGRAMS += tests/snapshot/test_snapshot
TESTS += tests/snapshot/test_snapshot
tests_snapshot_test_snapshot_SOURCES = \
	$(scene_sources) \
	tests/snapshot/binding.c \
	tests/snapshot/calls.c \
	tests/snapshot/damage.c \
	tests/snapshot/edits.c \
	tests/snapshot/forgeries.c \
	tests/snapshot/hash.c \
	tests/snapshot/moves.c \
	tests/snapshot/nesting.c \
	tests/snapshot/properties.c \
	tests/snapshot/rollback.c \
	tests/snapshot/stage.c \
	tests/snapshot/stage.h \
	tests/snapshot/version_1.c
tests_snapshot_test_snapshot_CPPFLAGS = $(test_cppflags)
tests_snapshot_test_snapshot_CFLAGS = $(test_cflags)
tests_snapshot_test_snapshot_LDADD = $(test_ldadd)
EXTRA_DIST += \
	tests/snapshot/version_1_agent.snapshot \
	tests/snapshot/version_1_nested.snapshot \
	tests/snapshot/version_1_reasoner.snapshot
