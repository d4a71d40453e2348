core_sources += \
	lib/score/by_rows.c \
	lib/score/columns.c \
	lib/score/own.c \
	lib/score/own_plan.c \
	lib/score/plan.c \
	lib/score/plan.h \
	lib/score/program.h \
	lib/score/single.c
