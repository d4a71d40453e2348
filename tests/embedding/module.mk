embedding_tests = \
	tests/embedding/abi.py \
	tests/embedding/amalgamation.sh \
	tests/embedding/conventions.py \
	tests/embedding/interface.sh \
	tests/embedding/layers.py
TESTS += $(embedding_tests)
EXTRA_DIST += $(embedding_tests)
EXTRA_DIST += \
	tests/embedding/abi.c \
	tests/embedding/as_msvc.h \
	tests/embedding/bits.c \
	tests/embedding/cmake/CMakeLists.txt

check_PROGRAMS += tests/embedding/test_process
TESTS += tests/embedding/test_process
tests_embedding_test_process_SOURCES = \
	$(scene_sources) \
	tests/embedding/dropping.c \
	tests/embedding/failing.c \
	tests/embedding/float_mode.c \
	tests/embedding/listing.c \
	tests/embedding/stack.c \
	tests/embedding/suites.c \
	tests/embedding/suites.h \
	tests/embedding/workers.c
tests_embedding_test_process_CPPFLAGS = $(test_cppflags)
tests_embedding_test_process_CFLAGS = $(test_cflags)
tests_embedding_test_process_LDADD = $(test_ldadd)

# It puts a function of its own before the shared cJSON's.
if !CJSON_FROM_SOURCE
check_PROGRAMS += tests/embedding/test_old_cjson
TESTS += tests/embedding/test_old_cjson
tests_embedding_test_old_cjson_SOURCES = tests/embedding/old_cjson.c
tests_embedding_test_old_cjson_CPPFLAGS = $(test_cppflags)
tests_embedding_test_old_cjson_CFLAGS = $(test_cflags)
tests_embedding_test_old_cjson_LDADD = $(test_ldadd)
endif
