check_PROGRAMS += tests/explain/test_explain
TESTS += tests/explain/test_explain
tests_explain_test_explain_SOURCES = \
	tests/explain/agreement.c \
	tests/explain/buffer.c \
	tests/explain/flips.c \
	tests/explain/foresight.c \
	tests/explain/game.c \
	tests/explain/game.h \
	tests/explain/memory.c \
	tests/explain/playtests.c \
	tests/explain/queries.c \
	tests/explain/random_model.c \
	tests/explain/replay.c \
	tests/explain/sparing.c \
	tests/explain/suites.c \
	tests/explain/suites.h \
	tests/explain/traces.c
tests_explain_test_explain_CPPFLAGS = $(test_cppflags)
tests_explain_test_explain_CFLAGS = $(test_cflags)
tests_explain_test_explain_LDADD = $(test_ldadd)
EXTRA_DIST += tests/explain/version1/model.json tests/explain/version1/trace.jsonl
EXTRA_DIST += tests/explain/version1_nested/model.json tests/explain/version1_nested/trace.jsonl
