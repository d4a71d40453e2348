check_PROGRAMS += tests/curve/test_curve
TESTS += tests/curve/test_curve
tests_curve_test_curve_SOURCES = \
	tests/curve/curves.c \
	tests/curve/curves.h \
	tests/curve/decisions.c \
	tests/curve/exact.c \
	tests/curve/scores.c \
	tests/curve/shapes.c \
	tests/curve/stock.c \
	tests/curve/suites.c \
	tests/curve/suites.h
tests_curve_test_curve_CPPFLAGS = $(test_cppflags)
tests_curve_test_curve_CFLAGS = $(test_cflags)
tests_curve_test_curve_LDADD = $(test_ldadd)

check_PROGRAMS += tests/curve/columns
TESTS += tests/curve/columns
tests_curve_columns_SOURCES = tests/curve/columns.c
tests_curve_columns_CPPFLAGS = $(core_cppflags)
tests_curve_columns_LDADD = libcore.la
EXTRA_DIST += tests/curve/bochs.sh tests/curve/bochs_rom.S
