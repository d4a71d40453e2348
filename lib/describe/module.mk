core_sources += \
	lib/describe/curves.c \
	lib/describe/describe.c \
	lib/describe/describe.h \
	lib/describe/scribe.c \
	lib/describe/scribe.h \
	lib/describe/trees.c
