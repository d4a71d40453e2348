# libFuzzer targets. They need a build with CC=clang, --disable-shared and, in CFLAGS,
# -fsanitize=address,undefined,fuzzer-no-link. Each NAME has NAME.dict and a folder NAME_seeds.
# `make fuzz-smoke` runs each briefly from a fixed seed; for longer, give it, say,
# FUZZ_FLAGS=-max_total_time=600.
fuzz_targets = tests/fuzz/formula tests/fuzz/load tests/fuzz/snapshot
FUZZ_FLAGS = -seed=1 -runs=10000

EXTRA_PROGRAMS += tests/fuzz/formula
tests_fuzz_formula_SOURCES = tests/fuzz/formula.c
tests_fuzz_formula_CPPFLAGS = $(test_cppflags)
tests_fuzz_formula_CFLAGS = $(AM_CFLAGS) -fsanitize=fuzzer
tests_fuzz_formula_LDADD = libcore.la
EXTRA_DIST += tests/fuzz/formula.dict tests/fuzz/formula_seeds

EXTRA_PROGRAMS += tests/fuzz/load
tests_fuzz_load_SOURCES = tests/files/game.c tests/files/game.h tests/fuzz/load.c
tests_fuzz_load_CPPFLAGS = $(test_cppflags)
tests_fuzz_load_CFLAGS = $(AM_CFLAGS) -fsanitize=fuzzer
tests_fuzz_load_LDADD = libcore.la
EXTRA_DIST += tests/fuzz/load.dict tests/fuzz/load_seeds

EXTRA_PROGRAMS += tests/fuzz/snapshot
tests_fuzz_snapshot_SOURCES = $(scene_sources) tests/fuzz/snapshot.c
tests_fuzz_snapshot_CPPFLAGS = $(test_cppflags) -DSOURCE_FOLDER='"$(abs_srcdir)"'
tests_fuzz_snapshot_CFLAGS = $(AM_CFLAGS) -fsanitize=fuzzer
tests_fuzz_snapshot_LDADD = libcore.la
EXTRA_DIST += tests/fuzz/snapshot.dict tests/fuzz/snapshot_seeds

CLEANFILES += $(fuzz_targets) $(fuzz_targets:=.log)

.PHONY: fuzz-smoke
fuzz-smoke: $(fuzz_targets)
	@for target in $(fuzz_targets); do \
	    found=$$(mktemp -d) || exit 1; \
	    $$target -max_len=4096 -timeout=20 -artifact_prefix=$$target- $(FUZZ_FLAGS) \
	        -dict='$(srcdir)'/$$target.dict "$$found" '$(srcdir)'/$${target}_seeds \
	        >$$target.log 2>&1; \
	    status=$$?; \
	    rm -rf "$$found"; \
	    test $$status = 0 || { tail -n 60 $$target.log; exit 1; }; \
	    echo "$$target: $$(tail -n 1 $$target.log)"; \
	done
