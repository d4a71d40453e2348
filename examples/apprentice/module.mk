noinst_PROGRAMS += examples/apprentice/apprentice
examples_apprentice_apprentice_SOURCES = examples/apprentice/apprentice.c
examples_apprentice_apprentice_LDADD = libdeem.la

TESTS += examples/apprentice/test.sh
EXTRA_DIST += examples/apprentice/apprentice.json examples/apprentice/test.sh
