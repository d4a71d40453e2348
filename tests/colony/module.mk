check_PROGRAMS += tests/colony/test_colony
TESTS += tests/colony/test_colony
tests_colony_test_colony_SOURCES = tests/colony/days.c
tests_colony_test_colony_CPPFLAGS = $(test_cppflags) -I$(srcdir)/examples
tests_colony_test_colony_CFLAGS = $(test_cflags)
tests_colony_test_colony_LDADD = examples/colony/libvillage.la $(test_ldadd)
