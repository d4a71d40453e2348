core_sources += \
	lib/model/curve_extent.c \
	lib/model/curve_extent.h \
	lib/model/formula.h \
	lib/model/input.h \
	lib/model/limits.h \
	lib/model/model.c \
	lib/model/model.h \
	lib/model/registry.c \
	lib/model/registry.h \
	lib/model/tree.h
