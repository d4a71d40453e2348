base_sources += \
	lib/base/arena.c \
	lib/base/arena.h \
	lib/base/compiler.h \
	lib/base/escape.c \
	lib/base/faults.c \
	lib/base/faults.h \
	lib/base/hash.c \
	lib/base/hash.h \
	lib/base/heap.c \
	lib/base/heap.h \
	lib/base/json_writer.c \
	lib/base/json_writer.h \
	lib/base/map.c \
	lib/base/map.h \
	lib/base/memory.c \
	lib/base/memory.h \
	lib/base/nearest.c \
	lib/base/nearest.h \
	lib/base/platform.h \
	lib/base/pool.c \
	lib/base/pool.h \
	lib/base/results.c \
	lib/base/span.h \
	lib/base/text.c \
	lib/base/text.h \
	lib/base/threads.c \
	lib/base/threads.h
