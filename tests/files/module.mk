check_PROGRAMS += tests/files/test_files
TESTS += tests/files/test_files tests/files/locale.sh tests/files/schemas.py tests/files/pages.py
tests_files_test_files_SOURCES = \
	tests/files/bad_files.c \
	tests/files/documents.c \
	tests/files/game.c \
	tests/files/game.h \
	tests/files/includes.c \
	tests/files/limits.c \
	tests/files/many.c \
	tests/files/memory.c \
	tests/files/reading.c \
	tests/files/reload.c \
	tests/files/spans.c \
	tests/files/suites.c \
	tests/files/suites.h \
	tests/files/version1.c \
	tests/files/watching.c
tests_files_test_files_CPPFLAGS = $(test_cppflags)
tests_files_test_files_CFLAGS = $(test_cflags) $(THREAD_FLAGS)
tests_files_test_files_LDADD = $(test_ldadd)

EXTRA_DIST += \
	tests/files/bad \
	tests/files/every_key \
	tests/files/locale.sh \
	tests/files/measure.py \
	tests/files/pages.py \
	tests/files/schemas.py \
	tests/files/version1/curves.json \
	tests/files/version1/model.json \
	tests/files/version1/scenario.json \
	tests/files/version1/tree_scenario.json

.PHONY: bench-load
bench-load: tools/deem$(EXEEXT)
	@$(PYTHON) '$(srcdir)/tests/files/measure.py' tools/deem$(EXEEXT)
