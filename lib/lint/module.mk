core_sources += \
	lib/lint/arguments.c \
	lib/lint/gates.c \
	lib/lint/lint.h \
	lib/lint/names.c \
	lib/lint/options.c \
	lib/lint/trees.c \
	lib/lint/warnings.c \
	lib/lint/warnings.h \
	lib/lint/written.c
