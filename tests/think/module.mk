check_PROGRAMS += tests/think/test_think
TESTS += tests/think/test_think
tests_think_test_think_SOURCES = \
	tests/think/best.c \
	tests/think/chains.c \
	tests/think/claims.c \
	tests/think/commit.c \
	tests/think/context_keys.c \
	tests/think/contexts.c \
	tests/think/duplicates.c \
	tests/think/extremes.c \
	tests/think/factors.c \
	tests/think/footprint.c \
	tests/think/inputs.c \
	tests/think/instances.c \
	tests/think/legality.c \
	tests/think/neighbours.c \
	tests/think/parents.c \
	tests/think/properties.c \
	tests/think/rests.c \
	tests/think/schedule.c \
	tests/think/shortage.c \
	tests/think/suites.c \
	tests/think/suites.h \
	tests/think/suspension.c \
	tests/think/weighted.c
tests_think_test_think_CPPFLAGS = $(test_cppflags)
tests_think_test_think_CFLAGS = $(test_cflags)
tests_think_test_think_LDADD = $(test_ldadd)
