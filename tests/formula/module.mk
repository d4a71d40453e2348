check_PROGRAMS += tests/formula/test_formula
TESTS += tests/formula/test_formula
tests_formula_test_formula_SOURCES = \
	tests/formula/explaining.c \
	tests/formula/faults.c \
	tests/formula/inputs.c \
	tests/formula/memory.c \
	tests/formula/properties.c \
	tests/formula/reference.c \
	tests/formula/reference.h \
	tests/formula/suites.c \
	tests/formula/suites.h \
	tests/formula/values.c
tests_formula_test_formula_CPPFLAGS = $(test_cppflags)
tests_formula_test_formula_CFLAGS = $(test_cflags)
tests_formula_test_formula_LDADD = $(test_ldadd)
