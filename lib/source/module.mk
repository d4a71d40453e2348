core_sources += \
	lib/source/builder.c \
	lib/source/builder.h \
	lib/source/checks.h \
	lib/source/complete.c \
	lib/source/includes.c \
	lib/source/includes.h \
	lib/source/origin.c \
	lib/source/origin.h \
	lib/source/path.c \
	lib/source/path.h \
	lib/source/reader.c \
	lib/source/reader.h \
	lib/source/source.c \
	lib/source/source.h \
	lib/source/values.c
