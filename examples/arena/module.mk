# The game is an archive, so that the tests and the benchmarks can play it too.
noinst_LTLIBRARIES += examples/arena/libgame.la
examples_arena_libgame_la_SOURCES = \
	examples/arena/blueprints.c \
	examples/arena/blueprints.h \
	examples/arena/canvas.c \
	examples/arena/canvas.h \
	examples/arena/draw.c \
	examples/arena/draw.h \
	examples/arena/draw_field.c \
	examples/arena/draw_scores.c \
	examples/arena/game.c \
	examples/arena/game.h \
	examples/arena/keys.c \
	examples/arena/keys.h \
	examples/arena/leaves.c \
	examples/arena/leaves.h \
	examples/arena/map.c \
	examples/arena/map.h \
	examples/arena/perception.c \
	examples/arena/perception.h \
	examples/arena/rules.c \
	examples/arena/rules.h \
	examples/arena/settings.c \
	examples/arena/settings.h \
	examples/arena/show.c \
	examples/arena/show.h \
	examples/arena/tally.c \
	examples/arena/tally.h \
	examples/arena/terminal.c \
	examples/arena/terminal.h \
	examples/arena/tournament.c \
	examples/arena/tournament.h \
	examples/arena/world.c \
	examples/arena/world.h
examples_arena_libgame_la_LDFLAGS = -static
examples_arena_libgame_la_LIBADD = $(LIBM)

noinst_PROGRAMS += examples/arena/arena
examples_arena_arena_SOURCES = examples/arena/main.c
examples_arena_arena_LDADD = examples/arena/libgame.la libdeem.la

arena_model = $(abs_srcdir)/examples/arena/models/arena.json
EXTRA_DIST += examples/arena/models examples/arena/picture.py examples/arena/studio.sh
CLEANFILES += arena.jsonl arena.html

.PHONY: demo
demo: demo-troll-and-goblin examples/arena/arena$(EXEEXT) tools/deem$(EXEEXT)
	@echo 'The arena:'
	@examples/arena/arena$(EXEEXT) '$(arena_model)' --record arena.jsonl
	@tools/deem$(EXEEXT) report '$(arena_model)' arena.jsonl -o arena.html >/dev/null
	@echo 'To see what each soldier did and why, open $(abs_builddir)/arena.html'

# ARENA='OPTION...' gives it others.
ARENA = --endless
.PHONY: arena
arena: examples/arena/arena$(EXEEXT)
	@examples/arena/arena$(EXEEXT) '$(arena_model)' $(ARENA)

.PHONY: arena-picture
arena-picture: examples/arena/arena$(EXEEXT)
	$(PYTHON) '$(srcdir)/examples/arena/picture.py' '$(srcdir)/docs/arena.svg' \
		examples/arena/arena$(EXEEXT) '$(arena_model)' --seed 1 --frame 177 --watch Bravo
