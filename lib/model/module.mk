core_sources += \
	lib/model/input.h \
	lib/model/model.c \
	lib/model/model.h \
	lib/model/registry.c \
	lib/model/registry.h \
	lib/model/tree.h
