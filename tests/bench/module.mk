# `make bench` runs every benchmark; BENCH='NAME...' picks some, and BENCH=--help lists them.
check_PROGRAMS += tests/bench/bench
TESTS += tests/bench/checksums.sh
EXTRA_DIST += tests/bench/checksums.sh tests/bench/command_costs.py tests/bench/older.c
EXTRA_DIST += tests/bench/wasm.c tests/bench/wasm.sh
tests_bench_bench_SOURCES = \
	tests/bench/arena.c \
	tests/bench/bench.h \
	tests/bench/contest.c \
	tests/bench/costs.c \
	tests/bench/cover.c \
	tests/bench/main.c \
	tests/bench/needs.c \
	tests/bench/needs.h \
	tests/bench/scaling.c \
	tests/bench/setup.c \
	tests/bench/skirmish.c \
	tests/bench/skirmish.h \
	tests/bench/skirmish_baseline.c \
	tests/bench/skirmish_world.c \
	tests/bench/snapshot.c \
	tests/bench/squad.c \
	tests/bench/squad.h \
	tests/bench/targets.c \
	tests/bench/targets.h
tests_bench_bench_CPPFLAGS = $(AM_CPPFLAGS) -D_XOPEN_SOURCE=700 -I$(srcdir)/examples \
	-DSOURCE_FOLDER='"$(abs_srcdir)"'
tests_bench_bench_LDFLAGS = -static
tests_bench_bench_LDADD = $(bench_baselines) examples/arena/libgame.la libdeem.la $(LIBM) $(THREAD_FLAGS)
EXTRA_tests_bench_bench_DEPENDENCIES = $(bench_baselines)

# These baselines get -O3. Automake would put that flag before CFLAGS, where -O2 overrides it, so
# they have a rule of their own.
bench_baselines = \
	tests/bench/needs_baseline.o3 \
	tests/bench/squad_baseline.o3 \
	tests/bench/targets_baseline.o3
EXTRA_DIST += $(bench_baselines:.o3=.c)
CLEANFILES += $(bench_baselines)
$(bench_baselines): $(tests_bench_bench_SOURCES)
.c.o3:
	@$(MKDIR_P) tests/bench
	$(AM_V_CC)$(COMPILE) -O3 -c -o $@ $<

.PHONY: bench bench-command bench-fit bench-studio bench-wasm
bench: tests/bench/bench$(EXEEXT)
	@tests/bench/bench$(EXEEXT) $(BENCH)
	@test -n '$(BENCH)' || $(MAKE) $(AM_MAKEFLAGS) bench-command
	@test -n '$(BENCH)' || $(MAKE) $(AM_MAKEFLAGS) bench-fit
	@test -n '$(BENCH)' || $(MAKE) $(AM_MAKEFLAGS) bench-studio
	@test -n '$(BENCH)' || $(MAKE) $(AM_MAKEFLAGS) bench-wasm

# FIT='--seed 2' hides other edits, and FIT=--help lists what else can be set.
TESTS += tests/bench/fit_trial.sh
EXTRA_DIST += tests/bench/fitting.py tests/bench/fit_trial.sh
bench-fit: tools/deem$(EXEEXT) examples/arena/arena$(EXEEXT) examples/colony/colony$(EXEEXT)
	@$(PYTHON) '$(srcdir)/tests/bench/fitting.py' . $(FIT)

EXTRA_DIST += tests/bench/dragging.py tests/studio/time-drag.ts
bench-studio: tools/deem$(EXEEXT) examples/arena/arena$(EXEEXT) examples/colony/colony$(EXEEXT) \
		tests/command/playtest$(EXEEXT)
	@PYTHONPATH='$(srcdir)/tests/support:$(srcdir)/tests/command' \
		$(PYTHON) -B '$(srcdir)/tests/bench/dragging.py' $(DRAG)

bench-wasm: amalgamation
	@bash '$(srcdir)/tests/bench/wasm.sh'

bench-command: tools/deem$(EXEEXT)
	@$(PYTHON) '$(srcdir)/tests/bench/command_costs.py' tools/deem$(EXEEXT)

# `make bench-other OTHER=path/to/libcore.a` links the same objects against another build of the
# library, as tests/bench/bench-other. older.c comes after that library, to supply only what it lacks.
CLEANFILES += tests/bench/bench-other$(EXEEXT)
.PHONY: bench-other
bench-other: $(tests_bench_bench_OBJECTS) $(bench_baselines) examples/arena/libgame.la
	@test -f '$(OTHER)' || { echo 'Set OTHER to the .libs/libcore.a of another build.' >&2; exit 2; }
	$(AM_V_CCLD)$(COMPILE) $(LDFLAGS) -o tests/bench/bench-other$(EXEEXT) \
		$(tests_bench_bench_OBJECTS) $(bench_baselines) examples/arena/.libs/libgame.a '$(OTHER)' \
		'$(srcdir)/tests/bench/older.c' $(CJSON_LIBS) $(LIBM) $(THREAD_FLAGS)
