core_sources += \
	lib/tree/compile.c \
	lib/tree/compiled.h \
	lib/tree/decide.c \
	lib/tree/executor.c \
	lib/tree/executor.h \
	lib/tree/nodes.c \
	lib/tree/state.c \
	lib/tree/steps.h \
	lib/tree/tick.h \
	lib/tree/timers.c \
	lib/tree/values.c
