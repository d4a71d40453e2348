core_sources += \
	lib/input/block.c \
	lib/input/block.h \
	lib/input/context_table.c \
	lib/input/context_table.h \
	lib/input/contexts.c \
	lib/input/formula_columns.c \
	lib/input/frame.c \
	lib/input/frame.h \
	lib/input/kept_row.c \
	lib/input/kept_row.h \
	lib/input/prefetch.c \
	lib/input/read.c \
	lib/input/read.h
