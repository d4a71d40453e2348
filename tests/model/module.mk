check_PROGRAMS += tests/model/test_model
TESTS += tests/model/test_model
tests_model_test_model_SOURCES = \
	tests/model/building.c \
	tests/model/cases.h \
	tests/model/certainty.c \
	tests/model/describing.c \
	tests/model/faults.c \
	tests/model/linking.c \
	tests/model/misuse.c \
	tests/model/profiles.c \
	tests/model/programs.c \
	tests/model/registering.c \
	tests/model/sizes.c \
	tests/model/suites.c \
	tests/model/suites.h \
	tests/model/warnings.c
tests_model_test_model_CPPFLAGS = $(test_cppflags)
tests_model_test_model_CFLAGS = $(test_cflags)
tests_model_test_model_LDADD = $(test_ldadd)
