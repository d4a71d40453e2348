core_sources += \
	lib/describe/describe.c \
	lib/describe/describe.h
