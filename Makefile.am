# One build for the whole tree. Each folder lists its own files in a module.mk, included below.

ACLOCAL_AMFLAGS = -I m4
AM_CPPFLAGS = -I$(srcdir)/include
AM_CFLAGS = $(LANGUAGE_CFLAGS) $(WARNING_CFLAGS)

bin_PROGRAMS =
check_PROGRAMS =
noinst_PROGRAMS =
EXTRA_PROGRAMS =
check_LTLIBRARIES =
noinst_LTLIBRARIES =
dist_man_MANS =
dist_pkgdata_DATA =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = LICENSE docs run scripts/cjson.sh scripts/setup.sh eslint.config.mjs package.json package-lock.json
TESTS =

# The library's sources and private headers.
base_sources =
core_sources = $(base_sources)
core_cppflags = $(AM_CPPFLAGS) -I$(srcdir)/lib $(CJSON_CFLAGS)

# Tests link this archive, in which the hidden symbols can still be reached.
noinst_LTLIBRARIES += libcore.la
libcore_la_SOURCES = $(core_sources)
libcore_la_CPPFLAGS = $(core_cppflags) -DDEEM_BUILDING -include $(srcdir)/lib/base/arithmetic.h
libcore_la_CFLAGS = $(AM_CFLAGS) $(VISIBILITY_CFLAGS) $(THREAD_FLAGS)
libcore_la_LIBADD = $(CJSON_LIBS) $(LIBM) $(THREAD_FLAGS)

lib_LTLIBRARIES = libdeem.la
libdeem_la_SOURCES =
libdeem_la_LIBADD = libcore.la
libdeem_la_LDFLAGS = -no-undefined -version-info 1:0:0 $(RUNTIME_LDFLAGS)

if CJSON_FROM_SOURCE
noinst_LTLIBRARIES += cjson/libcjson.la
nodist_cjson_libcjson_la_SOURCES = cjson/cJSON.c
cjson_libcjson_la_CPPFLAGS = $(CJSON_CFLAGS) -DENABLE_LOCALES
cjson_libcjson_la_CFLAGS = $(VISIBILITY_CFLAGS)
EXTRA_libcore_la_DEPENDENCIES = cjson/libcjson.la
endif

pkginclude_HEADERS = \
	include/deem/agent.h \
	include/deem/base.h \
	include/deem/behavior.h \
	include/deem/blackboard.h \
	include/deem/blueprint.h \
	include/deem/call.h \
	include/deem/deem.h \
	include/deem/input.h \
	include/deem/model.h \
	include/deem/query.h \
	include/deem/reasoner.h \
	include/deem/snapshot.h \
	include/deem/source.h \
	include/deem/trace.h

include bindings/module.mk
include curves/module.mk
include docs/module.mk
include packaging/module.mk

include lib/agent/module.mk
include lib/base/module.mk
include lib/blackboard/module.mk
include lib/curve/module.mk
include lib/describe/module.mk
include lib/explain/module.mk
include lib/formula/module.mk
include lib/input/module.mk
include lib/json/module.mk
include lib/link/module.mk
include lib/lint/module.mk
include lib/model/module.mk
include lib/reasoner/module.mk
include lib/schema/module.mk
include lib/score/module.mk
include lib/select/module.mk
include lib/simd/module.mk
include lib/snapshot/module.mk
include lib/source/module.mk
include lib/trace/module.mk
include lib/tree/module.mk

include tools/studio/page/module.mk
include tools/module.mk
include tools/studio/module.mk

include examples/apprentice/module.mk
include examples/arena/module.mk
include examples/built-in-c/module.mk
include examples/colony/module.mk
include examples/cover-and-target/module.mk
include examples/guard/module.mk
include examples/missile/module.mk
include examples/quick-start/module.mk
include examples/rollback/module.mk
include examples/soldier/module.mk
include examples/troll-and-goblin/module.mk
include examples/tuning/module.mk

include tests/arena/module.mk
include tests/base/module.mk
include tests/bench/module.mk
include tests/bindings/module.mk
include tests/blackboard/module.mk
include tests/colony/module.mk
include tests/command/module.mk
include tests/cross/module.mk
include tests/curve/module.mk
include tests/docs/module.mk
include tests/embedding/module.mk
include tests/explain/module.mk
include tests/files/module.mk
include tests/formula/module.mk
include tests/fuzz/module.mk
include tests/interplay/module.mk
include tests/model/module.mk
include tests/snapshot/module.mk
include tests/support/module.mk
include tests/think/module.mk
include tests/threads/module.mk
include tests/tree/module.mk
