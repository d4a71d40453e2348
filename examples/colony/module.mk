# The village is an archive, so that the tests and the benchmarks can play it too.
noinst_LTLIBRARIES += examples/colony/libvillage.la
examples_colony_libvillage_la_SOURCES = \
	examples/colony/blueprints.c \
	examples/colony/blueprints.h \
	examples/colony/founding.c \
	examples/colony/founding.h \
	examples/colony/leaves.c \
	examples/colony/leaves.h \
	examples/colony/village.c \
	examples/colony/village.h \
	examples/colony/world.c \
	examples/colony/world.h
examples_colony_libvillage_la_LDFLAGS = -static
examples_colony_libvillage_la_LIBADD = $(LIBM)

noinst_PROGRAMS += examples/colony/colony
examples_colony_colony_SOURCES = \
	examples/colony/chart.c \
	examples/colony/chart.h \
	examples/colony/main.c
examples_colony_colony_LDADD = examples/colony/libvillage.la libdeem.la

TESTS += examples/colony/test.sh
EXTRA_DIST += examples/colony/models examples/colony/test.sh
