core_sources += \
	lib/tree/check.c \
	lib/tree/compile.c \
	lib/tree/compiled.h \
	lib/tree/composites.c \
	lib/tree/executor.c \
	lib/tree/executor.h \
	lib/tree/paths.c \
	lib/tree/state.h \
	lib/tree/steps.h \
	lib/tree/stop.c \
	lib/tree/timers.c \
	lib/tree/validate.c
