check_PROGRAMS += tests/tree/test_tree
TESTS += tests/tree/test_tree tests/tree/examples.sh
EXTRA_DIST += tests/tree/examples.sh
tests_tree_test_tree_SOURCES = \
	tests/tree/callbacks.c \
	tests/tree/chaos.c \
	tests/tree/checks.c \
	tests/tree/composites.c \
	tests/tree/decide.c \
	tests/tree/drawing.c \
	tests/tree/inspection.c \
	tests/tree/lasting.c \
	tests/tree/leaves.c \
	tests/tree/orders.c \
	tests/tree/property.c \
	tests/tree/reference.c \
	tests/tree/reference.h \
	tests/tree/sketch.c \
	tests/tree/sketch.h \
	tests/tree/stage.c \
	tests/tree/stage.h \
	tests/tree/state.c \
	tests/tree/suites.c \
	tests/tree/suites.h \
	tests/tree/timers.c \
	tests/tree/values.c
tests_tree_test_tree_CPPFLAGS = $(test_cppflags)
tests_tree_test_tree_CFLAGS = $(test_cflags)
tests_tree_test_tree_LDADD = $(test_ldadd)
