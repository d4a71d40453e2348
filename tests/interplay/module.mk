check_PROGRAMS += tests/interplay/test_interplay
TESTS += tests/interplay/test_interplay
tests_interplay_test_interplay_SOURCES = \
	tests/interplay/game.c \
	tests/interplay/game.h \
	tests/interplay/moves.c \
	tests/interplay/random_model.c \
	tests/interplay/random_model.h
tests_interplay_test_interplay_CPPFLAGS = $(test_cppflags)
tests_interplay_test_interplay_CFLAGS = $(test_cflags)
tests_interplay_test_interplay_LDADD = $(test_ldadd)
