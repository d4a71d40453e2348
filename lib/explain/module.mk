core_sources += \
	lib/explain/breakdown.c \
	lib/explain/breakdown.h \
	lib/explain/explanation.c \
	lib/explain/explanation.h \
	lib/explain/flip_search.c \
	lib/explain/flip_text.c \
	lib/explain/flips.c \
	lib/explain/flips.h \
	lib/explain/judge.c \
	lib/explain/operands.c \
	lib/explain/ranking_table.c
