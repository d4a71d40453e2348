core_sources += \
	lib/input/context_table.c \
	lib/input/context_table.h \
	lib/input/contexts.c \
	lib/input/frame.c \
	lib/input/frame.h
