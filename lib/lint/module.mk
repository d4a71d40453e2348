core_sources += \
	lib/lint/curve_extent.c \
	lib/lint/curve_extent.h \
	lib/lint/gates.c \
	lib/lint/names.c \
	lib/lint/options.c \
	lib/lint/review.h \
	lib/lint/trees.c \
	lib/lint/warnings.c \
	lib/lint/warnings.h
